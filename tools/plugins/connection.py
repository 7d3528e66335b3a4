"""One plugin's connection, reopened whenever it breaks. Importing this loads the MCP SDK."""

import asyncio
import logging
import os
import sys
import threading
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import httpx2
from mcp import Client, ConnectionClosedError, MCPError, StdioServerParameters, types
from mcp.client.streamable_http import streamable_http_client
from tenacity import AsyncRetrying, retry_if_exception_type

from config.plugins import PluginEntry
from domain.clock import Deadline
from domain.dialogue import compact_json
from domain.results import Unavailable
from domain.retries import backoff
from tools.plugins.results import NoAnswer, PluginAnswer, PluginFailed, RemoteTool

# Long enough for `npx` to fetch a server, or a sleeping host to wake.
CONNECT_SECONDS = 90
HUNG_SECONDS = 20
FIRST_PAUSE_SECONDS = 0.5
LONGEST_PAUSE_SECONDS = 30
# Well below the bot's tool threads, which a slow plugin would otherwise fill.
MAX_CALLS_AT_ONCE = 16
MAX_TOOL_PAGES = 10

log = logging.getLogger(__name__)


class PluginConnection:
    def __init__(
        self,
        name: str,
        entry: PluginEntry,
        on_tools: Callable[[str, Sequence[RemoteTool]], None],
        loop: asyncio.AbstractEventLoop,
    ) -> None:
        self.was_tried = threading.Event()
        self._name = name
        self._entry = entry
        self._on_tools = on_tools
        self._loop = loop
        self._has_listed = False
        # Pending while connecting; None while the plugin is down, so that calls fail at once.
        self._client: asyncio.Future[Client | None] = loop.create_future()
        self._is_broken = asyncio.Event()
        self._slots = asyncio.Semaphore(MAX_CALLS_AT_ONCE)

    async def stay_connected(self) -> None:
        """Reconnect with back-off whenever the plugin goes down, until cancelled."""
        pauses = backoff(FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS)
        retry = retry_if_exception_type(Exception)
        while True:
            await AsyncRetrying(retry=retry, wait=pauses)(self._serve_until_broken)

    async def _serve_until_broken(self) -> None:
        try:
            async with asyncio.timeout(CONNECT_SECONDS) as limit, _open(self._entry) as client:
                if not self._has_listed:
                    self._on_tools(self._name, await _list_tools(client))
                    self._has_listed = True
                limit.reschedule(None)
                self._is_broken.clear()
                self._publish(client)
                await self._is_broken.wait()
        except Exception as error:
            log.warning("plugin is down", extra={"plugin": self._name, "cause": _error_name(error)})
            self._publish(None)
            raise

    async def call(self, tool: str, arguments: dict[str, Any], deadline: Deadline) -> PluginAnswer:
        service = f"plugin {self._name}"
        if self._slots.locked():
            raise Unavailable(service, "too many calls at once")
        client = None
        try:
            async with self._slots, asyncio.timeout(deadline.remaining):
                # Shielded, so that a hung plugin is found out even if this caller gives up.
                if client := await asyncio.shield(self._working_client()):
                    result = await client.call_tool(tool, arguments)
        except (TimeoutError, ConnectionClosedError) as error:
            raise (NoAnswer if client else Unavailable)(service, _error_name(error)) from None
        except MCPError as error:
            raise PluginFailed(self._name, error.message) from None
        except Exception as error:  # noqa: BLE001 - its text may hold the user's data
            raise NoAnswer(service, _error_name(error)) from None
        if client is None:
            raise Unavailable(service, "not connected")
        if result.is_error:
            raise PluginFailed(self._name, _text_of(result))
        return PluginAnswer(self._name, _text_of(result))

    async def _working_client(self) -> Client | None:
        """Return a client that just answered, since a call that fails midway cannot be resent."""
        for _ in range(2):
            current = self._client
            if (client := await current) is None:
                break
            try:
                async with asyncio.timeout(HUNG_SECONDS):
                    await client.list_tools()
            except Exception:  # noqa: BLE001 - whatever broke, the cure is to connect again
                if self._client is current:
                    self._client = self._loop.create_future()
                    self._is_broken.set()
            else:
                return client
        return None

    def _publish(self, client: Client | None) -> None:
        if self._client.done():
            self._client = self._loop.create_future()
        self._client.set_result(client)
        self.was_tried.set()


@asynccontextmanager
async def _open(entry: PluginEntry) -> AsyncIterator[Client]:
    async with AsyncExitStack() as stack:
        server: Any
        if entry.url:
            http = httpx2.AsyncClient(headers=entry.headers, timeout=CONNECT_SECONDS)
            await stack.enter_async_context(http)
            server = streamable_http_client(
                entry.url, http_client=http, keep_open_on_network_error=True
            )
        else:
            # The SDK adds only HOME, USER and the like. `python` then means the bot's own.
            path = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
            server = StdioServerParameters(
                command=entry.command,
                args=entry.args,
                env={"PATH": path} | entry.env,
                cwd=entry.cwd,
            )
        yield await stack.enter_async_context(
            Client(server, cache=None, validate_tool_results=False)
        )


async def _list_tools(client: Client) -> list[RemoteTool]:
    tools: list[RemoteTool] = []
    cursor = None
    for _ in range(MAX_TOOL_PAGES):
        page = await client.list_tools(cursor=cursor)
        for tool in page.tools:
            hints = tool.annotations or types.ToolAnnotations()
            traits = bool(hints.read_only_hint), bool(hints.destructive_hint)
            tools.append(RemoteTool(tool.name, tool.description or "", tool.input_schema, *traits))
        if not (cursor := page.next_cursor):
            break
    return tools


def _text_of(result: types.CallToolResult) -> str:
    parts = [_part_as_text(part) for part in result.content]
    has_text = any(isinstance(part, types.TextContent) and part.text for part in result.content)
    if not has_text and result.structured_content is not None:
        parts.insert(0, compact_json(result.structured_content))
    return "\n".join(filter(None, parts))


def _part_as_text(part: types.ContentBlock) -> str:
    match part:
        case types.TextContent(text=text):
            return text
        case types.EmbeddedResource(resource=types.TextResourceContents(text=text)):
            return text
        case types.EmbeddedResource(resource=resource):
            return _link(resource.uri, resource.mime_type)
        case types.ResourceLink():
            return _link(part.uri, part.title or part.name, part.description)
        case _:
            return f"({part.mime_type}, which cannot be shown)"


def _link(uri: str, *labels: str | None) -> str:
    # A data address is the whole file.
    return " · ".join(filter(None, (*labels, "" if uri.startswith("data:") else uri)))


def _error_name(error: BaseException) -> str:
    """Return only the error's type name, since its text may hold a URL with a key in it."""
    return (
        _error_name(error.exceptions[0])
        if isinstance(error, ExceptionGroup)
        else type(error).__name__
    )
