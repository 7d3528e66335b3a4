"""Webhook events as LINE writes them, and their signed delivery to a bot on this machine."""

import base64
import hmac
import itertools
import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any
from urllib.parse import urlsplit

import requests

from domain.clock import Clock
from domain.dialogue import compact_json
from simulator.checks import units

Event = dict[str, Any]
Source = dict[str, str]

BOT_USER_ID = "U" + "b0" * 16
WEBHOOK_DEADLINE_SECONDS = 2.0
_CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_message_numbers = itertools.count(600_000_000_000_000_001)


def new_message_id() -> str:
    return str(next(_message_numbers))


def user(user_id: str) -> Source:
    return {"type": "user", "userId": user_id}


def group(group_id: str, user_id: str | None = None) -> Source:
    return _without_none(type="group", groupId=group_id, userId=user_id)


def room(room_id: str, user_id: str | None = None) -> Source:
    return _without_none(type="room", roomId=room_id, userId=user_id)


def chat_id_of(source: Source) -> str:
    return source[source["type"] + "Id"]


def standby(event: Event) -> Event:
    """Return the event as LINE sends it while another module controls the chat."""
    return _without_none(**{**event, "mode": "standby", "replyToken": None})


def redelivered(event: Event) -> Event:
    return {**event, "deliveryContext": {"isRedelivery": True}}


def signed(events: Sequence[Event], secret: str) -> tuple[bytes, dict[str, str]]:
    batch = compact_json({"destination": BOT_USER_ID, "events": events})
    body = batch.encode("utf-8", "backslashreplace")  # A lone surrogate becomes a JSON escape.
    signature = base64.b64encode(hmac.digest(secret.encode(), body, "sha256")).decode()
    return body, {"Content-Type": "application/json; charset=utf-8", "x-line-signature": signature}


def is_loopback(url: str) -> bool:
    parts = urlsplit(url)
    return parts.netloc.partition(":")[0] in ("127.0.0.1", "localhost") and "@" not in parts.netloc


def deliver(
    url: str, events: Sequence[Event], secret: str, timeout: float = WEBHOOK_DEADLINE_SECONDS
) -> int:
    """Post a signed batch and return the HTTP status. Errors from `requests` propagate."""
    if not is_loopback(url):
        raise requests.ConnectionError("the local LINE delivers only to this machine")
    body, headers = signed(events, secret)
    with requests.Session() as session:
        session.trust_env = False
        return session.post(
            url, body, headers=headers, timeout=timeout, allow_redirects=False
        ).status_code


class EventBuilder:
    """Builds webhook events, each later than the last even while the clock stands still."""

    def __init__(self, clock: Clock, issue_reply_token: Callable[[str], str]) -> None:
        self._clock = clock
        self._issue_reply_token = issue_reply_token
        self._lock = threading.Lock()
        self._last_timestamp = 0

    def text(
        self,
        source: Source,
        text: str,
        *,
        mentions: Mapping[str, str | None] | None = None,
        quoting: str | None = None,
        emojis: Sequence[str] = (),
    ) -> Event:
        """Build a text message.

        `mentions` maps parts of `text` to a user ID or "all": `{"@Tabibot": BOT_USER_ID}`.
        `emojis` are the parts that are LINE emoji, such as `(love)`. `quoting` is a message ID.
        """
        mentionees = [_span(text, part) | _mentionee(who) for part, who in (mentions or {}).items()]
        emoji = {"productId": "5ac1bfd5040ab15980c9b435", "emojiId": "001"}
        return self._quotable(
            source,
            "text",
            text=text,
            mention={"mentionees": mentionees} if mentionees else None,
            emojis=[_span(text, part) | emoji for part in emojis] or None,
            quotedMessageId=quoting,
        )

    def location(
        self,
        source: Source,
        latitude: float,
        longitude: float,
        title: str | None = None,
        address: str | None = None,
    ) -> Event:
        return self._message(
            source, "location", latitude=latitude, longitude=longitude, title=title, address=address
        )

    def audio(self, source: Source, duration_ms: int | None = None) -> Event:
        return self._message(source, "audio", duration=duration_ms, contentProvider=_provider())

    def image(self, source: Source, *, external_url: str | None = None) -> Event:
        return self._quotable(source, "image", contentProvider=_provider(external_url))

    def video(self, source: Source) -> Event:
        return self._quotable(source, "video", contentProvider=_provider())

    def sticker(self, source: Source, keywords: Sequence[str] = ()) -> Event:
        return self._quotable(
            source,
            "sticker",
            packageId="446",
            stickerId="1988",
            stickerResourceType="STATIC",
            keywords=list(keywords) or None,
        )

    def file(self, source: Source, size: int = 1000) -> Event:
        return self._message(source, "file", fileName="plan.pdf", fileSize=size)

    def postback(self, source: Source, data: str, params: dict[str, str] | None = None) -> Event:
        return self._answerable(
            "postback", source, postback=_without_none(data=data, params=params)
        )

    def follow(self, source: Source, *, is_unblocked: bool = False) -> Event:
        return self._answerable("follow", source, follow={"isUnblocked": is_unblocked})

    def unfollow(self, source: Source) -> Event:
        return self.event("unfollow", source)

    def join(self, source: Source) -> Event:
        return self._answerable("join", _without_user(source))

    def leave(self, source: Source) -> Event:
        return self.event("leave", _without_user(source))

    def member_joined(self, source: Source, user_id: str) -> Event:
        joined = {"members": [user(user_id)]}
        return self._answerable("memberJoined", _without_user(source), joined=joined)

    def member_left(self, source: Source, user_id: str) -> Event:
        return self.event("memberLeft", _without_user(source), left={"members": [user(user_id)]})

    def unsend(self, source: Source, message_id: str) -> Event:
        return self.event("unsend", source, unsend={"messageId": message_id})

    def edited(self, source: Source, message_id: str, text: str, **details: Any) -> Event:
        """Build a `messageEdited` event with the original's ID. `details` go to `text`."""
        event = self.text(source, text, **details)
        message = _without_none(**{**event["message"], "id": message_id, "markAsReadToken": None})
        return {**event, "type": "messageEdited", "message": message}

    def event(self, kind: str, source: Source, **fields: Any) -> Event:
        """Build an event of any kind, known or not, with no reply token."""
        with self._lock:
            now = int(self._clock().timestamp() * 1000)
            timestamp = self._last_timestamp = max(now, self._last_timestamp + 1)
        return {
            "type": kind,
            "mode": "active",
            "timestamp": timestamp,
            "source": source,
            "webhookEventId": _ulid(timestamp),
            "deliveryContext": {"isRedelivery": False},
            **fields,
        }

    def _answerable(self, kind: str, source: Source, **fields: Any) -> Event:
        token = self._issue_reply_token(chat_id_of(source))
        return self.event(kind, source, replyToken=token, **fields)

    def _message(self, source: Source, kind: str, **fields: Any) -> Event:
        read_token = secrets.token_urlsafe()
        message = _without_none(
            type=kind, id=new_message_id(), markAsReadToken=read_token, **fields
        )
        return self._answerable("message", source, message=message)

    def _quotable(self, source: Source, kind: str, **fields: Any) -> Event:
        return self._message(source, kind, quoteToken=secrets.token_urlsafe(), **fields)


def _without_none(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _without_user(source: Source) -> Source:
    return _without_none(**{**source, "userId": None})


def _span(text: str, part: str) -> dict[str, Any]:
    return {"index": units(text[: text.index(part)]), "length": units(part)}


def _mentionee(who: str | None) -> dict[str, Any]:
    if who == "all":
        return {"type": "all"}
    return _without_none(type="user", userId=who, isSelf=who == BOT_USER_ID)


def _provider(external_url: str | None = None) -> dict[str, str]:
    return _without_none(
        type="external" if external_url else "line", originalContentUrl=external_url
    )


def _ulid(timestamp: int) -> str:
    number = timestamp << 80 | secrets.randbits(80)
    return "".join(_CROCKFORD[number >> shift & 31] for shift in range(125, -1, -5))
