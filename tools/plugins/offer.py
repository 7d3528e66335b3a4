"""Decides which of a plugin's tools the model is offered, and under what names."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from config.plugins import PluginEntry
from tools.plugins.results import RemoteTool
from tools.plugins.schemas import argument_names, is_like_a_user_id, schema_fault, without

MAX_NAME_LENGTH = 64

_CORRECT = "Correct its entry in PLUGINS_FILE."


@dataclass(frozen=True)
class LeftOut:
    tool: str
    """Empty when it is all of them."""
    cause: str
    cure: str = _CORRECT


@dataclass
class PluginOffer:
    tools: dict[str, RemoteTool] = field(default_factory=dict)
    """By the name that the model calls."""
    left_out: list[LeftOut] = field(default_factory=list)


def offer_of(plugin: str, entry: PluginEntry, tools: Sequence[RemoteTool]) -> PluginOffer:
    """Apply the operator's entry to the tools that the plugin lists."""
    taken = {name for tool in tools for name in tool.schema.get("properties") or ()}
    if misspelt := [name for name in entry.user_arguments if name not in taken]:
        # The real argument would be left for the model to fill in.
        return PluginOffer({}, [LeftOut("", f"no tool takes its userArgument {misspelt[0]}")])
    named = {*(entry.tools or ()), *(() if isinstance(entry.read_only, bool) else entry.read_only)}
    missing = sorted(named - {tool.name for tool in tools})
    offer = PluginOffer({}, [LeftOut(name, "the plugin has no such tool") for name in missing])
    plain_names = Counter(_plain_name(plugin, tool.name) for tool in tools)
    for tool in tools:
        if entry.tools is not None and tool.name not in entry.tools:
            continue
        if reason := _reason_to_leave_out(tool, entry):
            offer.left_out.append(reason)
            continue
        name = _plain_name(plugin, tool.name)
        is_changed = name != f"{plugin}__{tool.name}"
        if is_changed and (plain_names[name] > 1 or not tool.name.isascii()):
            name = f"{name[: MAX_NAME_LENGTH - 9].rstrip('_')}__{_digest(tool.name)}"
            tool = replace(tool, description=f"{tool.name}: {tool.description}")
        if entry.is_read_only(tool.name):
            tool = replace(tool, is_read_only=True, is_destructive=False)
        offer.tools[name] = tool
    return offer


def _reason_to_leave_out(tool: RemoteTool, entry: PluginEntry) -> LeftOut | None:
    if fault := schema_fault(tool.schema):
        return LeftOut(tool.name, fault, 'Mend the plugin, or list its other tools in "tools".')
    for name in argument_names(without(tool.schema, entry.user_arguments)):
        if name not in entry.model_arguments and is_like_a_user_id(name, entry.user_arguments):
            return LeftOut(
                tool.name,
                f"the model could put anyone's ID in its argument {name}",
                f'Add {name} to "userArgument", so that the bot fills it with the asker\'s LINE '
                'ID, or to "modelArguments" if any value is safe.',
            )
    return None


def _plain_name(plugin: str, tool: str) -> str:
    # None of the bot's own names has a double underscore, so none can be shadowed.
    return re.sub(r"[^A-Za-z0-9_-]", "_", f"{plugin}__{tool}")[:MAX_NAME_LENGTH]


def _digest(name: str) -> str:
    return hashlib.sha256(name.encode(errors="replace")).hexdigest()[:7]
