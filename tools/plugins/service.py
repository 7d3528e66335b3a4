"""The operator's MCP servers, kept connected on a thread of their own."""

import asyncio
import importlib.util
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from config.plugins import PluginEntry
from config.settings import SettingsError
from domain.clock import Deadline
from providers.base import Provider, Providers
from tools.plugins.results import PluginAnswer, RemoteTool

if TYPE_CHECKING:
    from tools.plugins.connection import PluginConnection

_STOP_SECONDS = 8


def require_mcp_sdk(purpose: str) -> None:
    if importlib.util.find_spec("mcp") is None:
        command = f"{sys.executable} -m pip install 'mcp>=2.4,<3'"
        raise SettingsError(f"{purpose} needs the MCP SDK. Run: {command}")


class Plugins(Provider):
    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._connections: dict[str, PluginConnection] = {}
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="plugins", daemon=True)

    def connect(
        self,
        entries: Mapping[str, PluginEntry],
        on_tools: Callable[[str, Sequence[RemoteTool]], None],
        deadline: Deadline,
    ) -> None:
        """Connect the plugins. Each passes its tools to `on_tools` once, later if it is slow."""
        require_mcp_sdk("PLUGINS_FILE")
        from tools.plugins.connection import PluginConnection

        self._connections = {
            name: PluginConnection(name, entry, on_tools, self._loop)
            for name, entry in entries.items()
        }
        self._thread.start()
        for connection in self._connections.values():
            connection.was_tried.wait(deadline.remaining)

    def call(
        self, plugin: str, tool: str, arguments: dict[str, Any], deadline: Deadline
    ) -> PluginAnswer:
        call = self._connections[plugin].call(tool, arguments, deadline)
        return asyncio.run_coroutine_threadsafe(call, self._loop).result(deadline.remaining + 1)

    def close(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join(_STOP_SECONDS)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        tasks = [asyncio.create_task(each.stay_connected()) for each in self._connections.values()]
        await self._stopping.wait()
        for task in tasks:
            task.cancel()  # Each then stops its child process.
        await asyncio.gather(*tasks, return_exceptions=True)
