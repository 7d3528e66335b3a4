"""Wraps the tools of the operator's MCP servers as the bot's own."""

import logging
import re
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from config.plugins import PluginEntry, read_plugins
from domain.clock import Deadline
from domain.dialogue import ToolSpec, compact_json
from domain.results import BadArguments, NotAllowed, PlainResult, ToolResult
from providers.base import Providers
from tools.context import ToolContext
from tools.plugins.results import NoAnswer, RemoteTool
from tools.plugins.service import Plugins
from tools.tool import Arguments, Tool, always, never

START_SECONDS = 5.0
# With the bot's own, this stays within the 128 that a model accepts.
MAX_TOOLS = 100
MAX_NAME_LENGTH = 64
MAX_DESCRIPTION_LENGTH = 1000
MAX_SCHEMA_LENGTH = 8000
# OpenAI refuses the whole request over one of these at the top of a schema.
_UNSENT_AT_TOP = {"anyOf", "oneOf", "allOf", "not", "enum", "$schema", "title"}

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
            for tool in _usable_tools(plugin, entries[plugin], remote_tools):
                if tool.spec.name in tools or len(tools) >= MAX_TOOLS:
                    _leave_out(plugin, tool.spec.name, f"a name in use, or over {MAX_TOOLS} tools")
                else:
                    tools[tool.spec.name] = tool
            if is_late and on_late:
                on_late(list(tools.values())[known:])

    providers[Plugins].connect(entries, register, Deadline.after(START_SECONDS))
    with lock:
        is_late = True
        # Sorted, so that the prompt's prefix can be cached.
        return [tools[name] for name in sorted(tools)]


def _leave_out(plugin: str, tool: str, cause: str) -> None:
    log.warning("plugin tool left out", extra={"plugin": plugin, "tool": tool, "cause": cause})


def _usable_tools(plugin: str, entry: PluginEntry, tools: Sequence[RemoteTool]) -> list[Tool]:
    if entry.user_argument and not any(_takes(tool, entry.user_argument) for tool in tools):
        # A misspelt userArgument would leave the real argument for the model to fill in.
        _leave_out(plugin, "all", "no tool has the argument that userArgument names")
        return []
    for missing in sorted(set(entry.tools or ()) - {tool.name for tool in tools}):
        _leave_out(plugin, missing, "the plugin has no such tool")
    usable = []
    for tool in tools:
        if entry.tools is None or tool.name in entry.tools:
            try:
                usable.append(_as_tool(plugin, tool, entry.user_argument))
            except ValueError as error:
                _leave_out(plugin, tool.name, str(error))
    return usable


def _takes(tool: RemoteTool, argument: str | None) -> bool:
    return argument in (tool.schema.get("properties") or {})


def _as_tool(plugin: str, remote: RemoteTool, user_argument: str | None) -> Tool:
    check = _make_validator(remote.schema, user_argument)

    def run(context: ToolContext, arguments: Arguments) -> ToolResult:
        given, chat = dict(arguments), context.chat
        if user_argument and _takes(remote, user_argument):
            if not (chat.is_private and chat.user_id):
                raise NotAllowed("This is personal, so it works only in a private chat.")
            given[user_argument] = chat.user_id
        try:
            return context.providers[Plugins].call(plugin, remote.name, given, context.deadline)
        except NoAnswer:
            if remote.is_read_only:
                raise
            return PlainResult({"status": "no answer; it may have been done, so do not repeat it"})

    # None of the bot's own names has a double underscore, so none can be shadowed.
    name = re.sub(r"[^A-Za-z0-9_-]", "_", f"{plugin}__{remote.name}")[:MAX_NAME_LENGTH]
    description = " ".join(remote.description.split())[:MAX_DESCRIPTION_LENGTH]
    schema = _without(remote.schema, user_argument)
    sent = {key: value for key, value in schema.items() if key not in _UNSENT_AT_TOP}
    return Tool(
        ToolSpec(name, description, _with_items(sent), is_strict=False),
        check,
        run,
        changes=never if remote.is_read_only else always,
        needs_tap=always if remote.is_destructive else never,
        has_outside_text=True,
        needs_chat=True,
    )


def _make_validator(
    schema: Mapping[str, Any], user_argument: str | None
) -> Callable[[Arguments], Arguments]:
    # These come with the MCP SDK, which is optional.
    from jsonschema import Draft202012Validator, SchemaError, validators
    from referencing import Registry

    if len(compact_json(schema)) > MAX_SCHEMA_LENGTH:
        raise ValueError(f"its schema is over {MAX_SCHEMA_LENGTH} characters")
    kind = validators.validator_for(schema, default=Draft202012Validator)
    try:
        kind.check_schema(dict(schema))
    except (SchemaError, RecursionError):
        raise ValueError("its schema is not valid") from None
    visible = _without(schema, user_argument)
    # With an empty registry, a $ref to a URL is never fetched.
    validator = kind(visible, registry=Registry())

    def check(given: Arguments) -> Arguments:
        # Nulls were dropped in parsing, but a plugin may require an argument that can be null.
        given = dict.fromkeys(visible["required"]) | dict(given)
        arguments = {name: value for name, value in given.items() if name != user_argument}
        for fault in validator.iter_errors(arguments):
            raise BadArguments(f"{fault.json_path}: {fault.message}"[:300])
        return arguments

    return check


def _without(schema: Mapping[str, Any], argument: str | None) -> dict[str, Any]:
    """Return the schema without `argument`."""
    properties = schema.get("properties", {})
    return dict(schema) | {
        "type": "object",
        "properties": {name: field for name, field in properties.items() if name != argument},
        "required": [name for name in schema.get("required", ()) if name != argument],
    }


def _with_items(schema: Any) -> Any:
    """Give every array in the schema an `items`, without which OpenAI refuses it."""
    if isinstance(schema, list):
        return [_with_items(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    default: dict[str, Any] = {"items": {}} if schema.get("type") == "array" else {}
    return default | {key: _with_items(value) for key, value in schema.items()}
