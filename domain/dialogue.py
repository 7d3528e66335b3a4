"""What passes between the bot and a model, whichever API carries it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, Protocol

from pydantic import TypeAdapter

from domain.clock import Deadline

CARD_IS_ENOUGH = "card_is_enough"
"""The argument by which the model says that a call needs no summary from it."""

_OBJECT = TypeAdapter(dict[str, Any])


def _without_nulls(value: Any) -> Any:
    """Drop null fields at any depth. Some models write null for what they omit."""
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return [_without_nulls(item) for item in value] if isinstance(value, list) else value


def compact_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    parameters: Mapping[str, Any]
    """Plain JSON Schema: an optional argument is left out of `required`."""

    @cached_property
    def size(self) -> int:
        """Its length in bytes, as JSON."""
        fields = {"name": self.name, "description": self.description, "parameters": self.parameters}
        return len(compact_json(fields).encode(errors="replace"))


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: str = "{}"
    """JSON as the model wrote it, so possibly malformed."""
    id: str = field(default="", compare=False)

    @classmethod
    def of(cls, name: str, /, **arguments: Any) -> "ToolCall":
        given = {key: value for key, value in arguments.items() if value is not None}
        return cls(name, compact_json(given))

    @property
    def values(self) -> dict[str, Any]:
        """The arguments that are not null. Empty if they are not a JSON object."""
        try:
            return self.parse()
        except ValueError:
            return {}

    def parse(self) -> dict[str, Any]:
        """Return the arguments that are not null. Raises ValueError if they are malformed."""
        return dict(_without_nulls(_OBJECT.validate_json(self.arguments.strip() or "{}")))

    def with_values(self, **changes: Any) -> "ToolCall":
        """Return this call with some arguments changed. None removes one."""
        return ToolCall.of(self.name, **self.values | changes)

    def replacing(self, text: str, new_text: str) -> "ToolCall":
        """Return this call with `new_text` in every argument that was `text`."""

        def swap(value: Any) -> Any:
            if isinstance(value, dict):
                return {key: swap(item) for key, item in value.items()}
            if isinstance(value, list):
                return [swap(item) for item in value]
            return new_text if isinstance(value, str) and value.strip() == text.strip() else value

        return ToolCall.of(self.name, **swap(self.values))


@dataclass(frozen=True)
class Media:
    content: bytes = field(repr=False)
    mime_type: str


@dataclass(frozen=True)
class UserMessage:
    text: str
    image: Media | None = None


@dataclass(frozen=True)
class ModelMessage:
    text: str = ""
    calls: tuple[ToolCall, ...] = ()
    raw: Any = None
    """The message as the server sent it; some need their own fields back within a turn."""


@dataclass(frozen=True)
class ToolMessage:
    call: ToolCall
    content: str


Message = UserMessage | ModelMessage | ToolMessage


@dataclass(frozen=True)
class Prompt:
    instructions: str
    """The system prompt. It and `tools` are identical for every chat, so that they are cached."""
    tools: Sequence[ToolSpec]
    messages: Sequence[Message]
    tool_choice: str = "auto"
    """`auto`, `none`, `required`, or a tool's name."""
    user_hash: str = ""


@dataclass(frozen=True)
class Usage:
    calls: int = 0
    input_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float = 0.0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(**{name: value + getattr(other, name) for name, value in vars(self).items()})


@dataclass(frozen=True)
class ModelReply:
    message: ModelMessage
    usage: Usage


ModelFault = Literal[
    "not_configured",
    "bad_key",
    "no_credit",
    "unknown_model",
    "refused_request",
    "rate_limited",
    "server_error",
    "timeout",
    "empty",
    "filtered",
    "unverified",
    "busy",
    "chat_share",
    "spend_ceiling",
    "user_rate",
    "user_allowance",
]


class ModelError(Exception):
    """A failed model call. `cure` tells the operator what to do, with no secret or user text."""

    def __init__(self, fault: ModelFault, cure: str = "") -> None:
        super().__init__(f"{fault}: {cure}")
        self.fault = fault
        self.cure = cure


class Model(Protocol):
    def complete(self, prompt: Prompt, deadline: Deadline) -> ModelReply:
        """Make one model call. Raises only ModelError."""
