"""Builds LINE action objects. One that LINE would refuse is None, and is left out of cards."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any
from urllib.parse import urlsplit

from requests.utils import requote_uri

from domain.dialogue import ToolCall
from domain.taps import MAX_POSTBACK_UNITS, STORED, encode_tap
from views.text import clip, units

Action = dict[str, Any]

MAX_LABEL_UNITS = 20
MAX_URI_LENGTH = 1000

_long_calls: ContextVar[dict[str, str]] = ContextVar("long_calls")


@contextmanager
def collecting_long_calls() -> Iterator[dict[str, str]]:
    """Let buttons made inside carry a key instead of a call that is too long for LINE.

    It yields those calls by key, for the caller to store.
    """
    token = _long_calls.set({})
    try:
        yield _long_calls.get()
    finally:
        _long_calls.reset(token)


def _action(kind: str, label: str, **fields: str) -> Action:
    return {"type": kind, "label": clip(label, MAX_LABEL_UNITS), **fields}


def tap(label: str, call: ToolCall) -> Action | None:
    """Build a button that runs `call` with no model."""
    data = encode_tap(call)
    if units(data) > MAX_POSTBACK_UNITS:
        if (long_calls := _long_calls.get(None)) is None:
            return None
        key = hashlib.sha256(data.encode()).hexdigest()[:16]
        long_calls[key], data = data, encode_tap(ToolCall.of(STORED, key=key))
    return _action("postback", label, data=data, displayText=clip(label, 300))


def share_location(label: str) -> Action:
    """Build a button that opens the location picker. It works only as a quick reply."""
    return _action("location", label)


def link(label: str, url: str | None) -> Action | None:
    uri = safe_url(url, ("https", "http", "tel"), MAX_URI_LENGTH)
    return _action("uri", label, uri=uri) if uri else None


def safe_url(url: str | None, schemes: tuple[str, ...], max_length: int) -> str | None:
    try:
        encoded = requote_uri((url or "").strip())
        parts = urlsplit(encoded)
    except ValueError:
        return None
    has_target = parts.path if parts.scheme == "tel" else parts.hostname
    is_app_package = parts.path.lower().endswith(".apk")  # LINE refuses these.
    if parts.scheme not in schemes or not has_target or is_app_package:
        return None
    return encoded if len(encoded) <= max_length else None
