"""An event as it is queued, and the answer as it is stored before it is sent."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from domain.chat import Turn
from domain.language import Language
from domain.place import Point

EventKind = Literal[
    "text",
    "pin",
    "audio",
    "image",
    "unsupported",
    "tap",
    "greeting",
    "farewell",
    "unsend",
    "overheard",
    "scheduled",
]
Stage = Literal["queued", "replying", "pushing", "done"]
LineMessage = dict[str, Any]
PROMISED_PREFIX = "due-"


def pseudonym(line_id: str) -> str:
    """Hash a chat or user ID, for use where the ID itself is not needed."""
    return hashlib.sha256(line_id.encode()).hexdigest()[:24]


def unsend_id(message_id: str | None) -> str:
    """Return the event ID of a message's unsend, by which a late redelivery is dropped."""
    return f"unsend-{message_id}"


@dataclass(frozen=True)
class Event:
    id: str
    kind: EventKind
    chat_id: str
    is_private: bool
    timestamp: int
    """When it happened, in milliseconds."""
    user_id: str | None = None
    reply_token: str | None = None
    message_id: str | None = None
    text: str = ""
    """A message's text, a pin's title, a tap's data, or a schedule."""
    quoted_message_id: str | None = None
    quoted_text: str = ""
    """The map link, or the title of the pin, that the message replies to."""
    point: Point | None = None
    """A pin's position, or that of the pin that the message replies to."""
    seconds: float | None = None
    is_edit: bool = False

    @property
    def is_promised(self) -> bool:
        """Whether it is a reminder or briefing, for which a push was set aside."""
        return self.id.startswith(PROMISED_PREFIX)


@dataclass(frozen=True)
class Outbox:
    """The messages to send, and what to store once they are sent."""

    messages: tuple[LineMessage, ...] = ()
    turn: Turn | None = None
    new_language: Language | None = None
    leaves_no_trace: bool = False
    may_be_stored: bool = True
    """False when a source's terms forbid keeping the messages once they are dealt with."""


def without_cards(messages: Sequence[LineMessage]) -> list[LineMessage]:
    """Return the messages as plain text, each card replaced by its summary."""
    said = [message["text"] for message in messages if message["type"] == "text"]
    for message in messages:
        if message["type"] == "flex" and not any(message["altText"] in text for text in said):
            said.append(message["altText"])
    return [{"type": "text", "text": text} for text in said]
