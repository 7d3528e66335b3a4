"""Wraps the tools of the operator's MCP servers as the bot's own."""

import logging
import threading
from collections.abc import Callable, Sequence

from config.plugins import read_plugins
from domain.clock import Deadline
from domain.dialogue import ToolSpec, compact_json
from domain.results import NotAllowed, ToolResult
from providers.base import Providers
from tools.context import ToolContext
from tools.plugins import card  # noqa: F401 - registers the views
from tools.plugins.offer import LeftOut, offer_of
from tools.plugins.results import NoAnswer, RemoteTool, UncertainChange
from tools.plugins.schemas import for_model, validator_of
from tools.plugins.service import Plugins
from tools.tool import Arguments, Tool, always, never

START_SECONDS = 5.0
# With the bot's own, this stays within the 128 that a model accepts.
MAX_TOOLS = 100
MAX_DESCRIPTION_LENGTH = 1000

log = logging.getLogger(__name__)


def plugin_tools(
    providers: Providers, on_late: Callable[[list[Tool]], None] | None = None
) -> list[Tool]:
    """Return the tools of plugins that answer in START_SECONDS. Later ones go to `on_late`."""
    path = providers.settings.plugins_file
    if path is None or not (entries := read_plugins(path)):
        return []
    tools: dict[str, Tool] = {}
    lock = threading.Lock()
    is_late = False

    def register(plugin: str, remote_tools: Sequence[RemoteTool]) -> None:
        with lock:
            known = len(tools)
            offer = offer_of(plugin, entries[plugin], remote_tools)
            for name, remote in offer.tools.items():
                if name in tools or len(tools) >= MAX_TOOLS:
                    offer.left_out.append(
                        LeftOut(name, f"a name in use, or over {MAX_TOOLS} tools")
                    )
                else:
                    tools[name] = _as_tool(plugin, name, remote, entries[plugin].user_arguments)
            for each in offer.left_out:
                log.warning("plugin tool left out", extra={"plugin": plugin, **vars(each)})
            if is_late and on_late:
                on_late(list(tools.values())[known:])

    providers[Plugins].connect(entries, register, Deadline.after(START_SECONDS))
    with lock:
        is_late = True
        # Sorted, so that the prompt's prefix can be cached.
        return [tools[name] for name in sorted(tools)]


def _as_tool(plugin: str, name: str, remote: RemoteTool, user_arguments: Sequence[str]) -> Tool:
    personal = [each for each in user_arguments if each in remote.schema.get("properties", ())]

    def identity(context: ToolContext) -> dict[str, str | None]:
        if personal and not (context.chat.is_private and context.chat.user_id):
            raise NotAllowed("This is personal, so it works only in a private chat.")
        return dict.fromkeys(personal, context.chat.user_id)

    def describe(context: ToolContext, arguments: Arguments) -> list[str]:
        identity(context)  # Refused now, and not after the tap.
        return [
            f"{key}: {value if isinstance(value, str) else compact_json(value)}"
            for key, value in arguments.items()
        ]

    def run(context: ToolContext, arguments: Arguments) -> ToolResult:
        given = {**arguments, **identity(context)}
        try:
            return context.providers[Plugins].call(plugin, remote.name, given, context.deadline)
        except NoAnswer:
            if remote.is_read_only:
                raise
            return UncertainChange(plugin)

    description = " ".join(remote.description.split())[:MAX_DESCRIPTION_LENGTH]
    return Tool(
        ToolSpec(name, description, for_model(remote.schema, user_arguments)),
        validator_of(remote.schema, user_arguments),
        run,
        changes=never if remote.is_read_only else always,
        needs_tap=always if remote.is_destructive else never,
        # A title is a format string.
        confirm_title=f"{plugin}: {remote.name}".replace("{", "{{").replace("}", "}}"),
        describe=describe,
        has_outside_text=True,
        needs_chat=True,
    )
