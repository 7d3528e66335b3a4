"""What the three ways of calling a model have in common."""

import base64
import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Protocol

from pydantic import TypeAdapter

from agent.models.catalogue import Tokens
from agent.models.dialect import Dialect
from agent.models.errors import RequestFailed
from domain.dialogue import (
    Media,
    Message,
    ModelMessage,
    Prompt,
    ToolCall,
    UserMessage,
    compact_json,
)

Json = dict[str, Any]

# A request may write four, and the instructions take one.
_HISTORY_BREAKPOINTS = 3
_TOKENS = TypeAdapter(Tokens)
_OBJECT = TypeAdapter(Json)
_NOT_IN_NAMES = re.compile(r"[^A-Za-z0-9_-]")


@dataclass(frozen=True)
class Completion:
    message: ModelMessage
    tokens: Tokens | None
    is_cut_off: bool = False
    is_filtered: bool = False


class Style(Protocol):
    """A module that speaks one API. A reply of the wrong shape raises Python's own errors."""

    PATH: str

    def request(self, prompt: Prompt, dialect: Dialect) -> Json: ...

    def read(self, reply: Json) -> Completion: ...


def parse(data: bytes) -> Json:
    reply = _OBJECT.validate_json(data)
    if reply.get("error"):
        raise RequestFailed(200, reply)
    return reply


def tokens_in(reply: Json, read: str, wrote: str) -> Tokens | None:
    usage = reply.get("usage") or {}
    if not usage.get(f"{read}_tokens"):
        return None
    cache = usage.get(f"{read}_tokens_details") or {}
    total = usage[f"{read}_tokens"]
    counts = {
        "input": total,
        # Gemini counts its reasoning only in the total.
        "output": max(usage.get(f"{wrote}_tokens") or 0, (usage.get("total_tokens") or 0) - total),
        "cached": cache.get("cached_tokens") or 0,
        "written": cache.get("cache_write_tokens") or 0,
    }
    return _TOKENS.validate_python({kind: max(0, count) for kind, count in counts.items()})


def call_from(function: Mapping[str, Any], call_id: Any) -> ToolCall:
    arguments = function.get("arguments") or "{}"
    text = arguments if isinstance(arguments, str) else compact_json(arguments)
    return ToolCall(str(function.get("name") or ""), text, str(call_id or ""))


def replayable(call: ToolCall) -> ToolCall:
    """Repair a malformed call, since servers refuse a conversation that holds one."""
    try:
        call.parse()
    except ValueError:
        call = replace(call, arguments="{}")
    return replace(
        call,
        name=_NOT_IN_NAMES.sub("_", call.name)[:64] or "unnamed",
        arguments=call.arguments.strip() or "{}",
    )


def data_url(image: Media) -> str:
    return f"data:{image.mime_type};base64,{base64.b64encode(image.content).decode()}"


def declarations(prompt: Prompt, dialect: Dialect) -> list[Json]:
    """Return the tool declarations, narrowed to the choice if the server has no `tool_choice`."""
    tools = prompt.tools
    if prompt.tool_choice == "none":
        tools = () if "tool_choice" in dialect.unsent else tools
    elif prompt.tool_choice not in ("auto", "required") and not (
        dialect.can_force and dialect.can_name
    ):
        tools = [tool for tool in tools if tool.name == prompt.tool_choice]
    return [
        dialect.sendable(
            name=tool.name,
            description=tool.description,
            parameters=tool.parameters,
            # In strict mode the model must write a null for every argument that it does not need.
            strict=False if dialect.style == "responses" else None,
        )
        for tool in tools
    ]


def tool_choice(prompt: Prompt, dialect: Dialect, forced: Json) -> str | Json | None:
    if not prompt.tools or prompt.tool_choice == "auto":
        return None
    if prompt.tool_choice == "none":
        return "none"
    if not dialect.can_force:
        return None
    return forced if dialect.can_name and prompt.tool_choice != "required" else "required"


def text_content(text: str, kind: str, is_marked: bool) -> str | list[Json]:
    """Return a message's text, marked if the prompt should be cached as far as its end."""
    if not is_marked:
        return text
    return [{"type": kind, "text": text, "prompt_cache_breakpoint": {"mode": "explicit"}}]


def marked_messages(prompt: Prompt, dialect: Dialect) -> list[tuple[Message, bool]]:
    """Pair each message with whether the prompt should be cached as far as its end.

    The chat's next turn repeats the earlier questions. Most turns take one call, so the rest
    is never read again, and caching it would cost a quarter more.
    """
    asked = [at for at, each in enumerate(prompt.messages) if isinstance(each, UserMessage)]
    marked = asked[:-1][-_HISTORY_BREAKPOINTS:] if dialect.has_breakpoints else ()
    return [(message, at in marked) for at, message in enumerate(prompt.messages)]


def shared_parameters(prompt: Prompt, dialect: Dialect) -> Json:
    return dialect.sendable(
        model=dialect.model,
        store=False,
        safety_identifier=prompt.user_hash[:64] or None,
        prompt_cache_key=hashlib.sha256(prompt.instructions.encode()).hexdigest()[:16],
        prompt_cache_options={"mode": "explicit"} if dialect.has_breakpoints else None,
    )
