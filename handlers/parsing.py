"""Parses LINE's webhook JSON into our events.

The SDK's parser is not used: one odd event makes it raise for the whole batch, and a missing
optional field makes it drop the reply token.
"""

import json
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from domain.events import Event, EventKind, pseudonym, unsend_id
from domain.place import Point

MAX_TEXT_LENGTH = 10_000

_Id = Annotated[str, Field(pattern=r"^[!-~]{1,200}$")]


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


class _Span(_Part):
    index: int = Field(ge=0)
    length: int = Field(ge=0)
    is_self: bool = False


class _Mention(_Part):
    mentionees: list[_Span] = []


class _Typed(_Part):
    type: str = "line"


class _Message(_Part):
    type: str
    id: _Id
    text: str = ""
    mention: _Mention = _Mention()
    emojis: list[_Span] = []
    quoted_message_id: _Id | None = None
    latitude: float | None = Field(None, ge=-90, le=90)
    longitude: float | None = Field(None, ge=-180, le=180)
    title: str | None = None
    duration: float | None = None
    content_provider: _Typed = _Typed()


class _Source(_Part):
    type: str
    user_id: _Id | None = None
    group_id: _Id | None = None
    room_id: _Id | None = None


class _Detail(_Part):
    data: str = ""
    message_id: _Id | None = None
    is_redelivery: bool = False


class _Event(_Part):
    type: str
    source: _Source
    mode: str = "active"
    timestamp: int = Field(0, ge=0, lt=10**15)
    webhook_event_id: _Id | None = None
    reply_token: _Id | None = None
    message: _Message | None = None
    postback: _Detail = _Detail()
    unsend: _Detail = _Detail()
    delivery_context: _Detail = _Detail()


_KINDS: dict[str, EventKind] = {
    "postback": "tap",
    "follow": "greeting",
    "join": "greeting",
    "unfollow": "farewell",
    "leave": "farewell",
    "unsend": "unsend",
}


@dataclass(frozen=True)
class Received:
    event: Event
    mentions_bot: bool
    is_standby: bool
    is_redelivery: bool


def parse_event(raw: Any) -> Received | None:
    """Parse one event, or return None for a kind that we ignore. Raises ValueError if malformed."""
    # The round trip replaces half surrogate pairs, which no database or model accepts.
    encoded = json.dumps(raw, ensure_ascii=False).encode(errors="replace")
    wire = _Event.model_validate_json(encoded)
    source, message = wire.source, wire.message
    is_private = source.type == "user"
    chat_id = source.user_id if is_private else source.group_id or source.room_id
    if wire.type in ("message", "messageEdited") and message:
        content = _message_content(message)
    elif kind := _KINDS.get(wire.type):
        content = {"kind": kind, "text": wire.postback.data, "message_id": wire.unsend.message_id}
    else:
        return None
    if not chat_id:
        raise ValueError("no chat")
    content["text"] = content["text"].replace("\0", "").strip()[:MAX_TEXT_LENGTH]
    identity = f"{wire.type} {chat_id} {wire.timestamp} {wire.reply_token} {content['message_id']}"
    event_id = wire.webhook_event_id or pseudonym(identity)
    event = Event(
        id=unsend_id(content["message_id"]) if wire.type == "unsend" else event_id,
        chat_id=chat_id,
        is_private=is_private,
        timestamp=wire.timestamp,
        user_id=source.user_id,
        reply_token=wire.reply_token,
        is_edit=wire.type == "messageEdited",
        **content,
    )
    mentions_bot = bool(message and any(each.is_self for each in message.mention.mentionees))
    is_standby = wire.mode == "standby"
    return Received(event, mentions_bot, is_standby, wire.delivery_context.is_redelivery)


def _message_content(message: _Message) -> dict[str, Any]:
    content: dict[str, Any] = {"kind": "unsupported", "message_id": message.id, "text": ""}
    match message.type:
        case "text":
            quoted = message.quoted_message_id
            content |= {"kind": "text", "text": _plain_text(message), "quoted_message_id": quoted}
        case "location" if message.latitude is not None and message.longitude is not None:
            point = Point(message.latitude, message.longitude)
            content |= {"kind": "pin", "point": point, "text": message.title or ""}
        case "audio" | "image" if message.content_provider.type == "line":
            seconds = message.duration / 1000 if message.duration else None
            content |= {"kind": message.type, "seconds": seconds}
    return content


def _plain_text(message: _Message) -> str:
    """Return the text without the bot's mention or LINE's emoji. Offsets count UTF-16 units."""
    units = bytearray(message.text.encode("utf-16-le"))
    spans = [each for each in message.mention.mentionees if each.is_self] + message.emojis
    for span in sorted(spans, key=lambda each: -each.index):
        start = span.index * 2
        units[start : start + span.length * 2] = " ".encode("utf-16-le")
    return units.decode("utf-16-le", errors="ignore")
