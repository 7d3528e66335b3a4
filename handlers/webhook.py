"""`POST /callback`: check the signature, store the events, answer 200."""

import json
import logging
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from flask import Blueprint, request
from linebot.v3 import SignatureValidator

from domain.events import Event
from handlers.admission import Admission
from handlers.parsing import Received, parse_event
from store.database import DATABASE_FAULTS
from store.pool import with_priority

MAX_BODY_BYTES = 1_000_000

log = logging.getLogger(__name__)


def webhook(
    channel_secret: str, admission: Admission, enqueue: Callable[[Sequence[Event]], None]
) -> Blueprint:
    blueprint = Blueprint("webhook", __name__)
    validator = SignatureValidator(channel_secret)

    @blueprint.post("/callback")
    def callback() -> tuple[str, int]:
        request.max_content_length = MAX_BODY_BYTES + 1
        raw = request.get_data()
        if len(raw) > MAX_BODY_BYTES:  # A chunked body is cut at the limit, not refused.
            return "Too large", 413
        body = raw.decode(errors="replace")
        if not validator.validate(body, request.headers.get("X-Line-Signature", "")):
            cure = "if LINE sent it, LINE_CHANNEL_SECRET is not this channel's secret"
            log.warning("webhook signature refused", extra={"cure": cure})
            return "Bad signature", 400
        try:
            batch = list(json.loads(body)["events"])
        except (ValueError, KeyError, TypeError, RecursionError):
            return "Not a LINE webhook", 400
        try:
            with with_priority():  # LINE waits only two seconds.
                if events := list(filter(None, map(admission.admit, _readable(batch)))):
                    enqueue(events)
        except DATABASE_FAULTS as error:
            details = {"cause": type(error).__name__, "cure": "check DATABASE_URL and the database"}
            log.error("events not stored", extra=details)
            return "Not stored", 503
        return "OK", 200

    return blueprint


def _readable(batch: list[Any]) -> Iterator[Received]:
    for raw in batch:
        try:
            if received := parse_event(raw):
                yield received
        except (ValueError, RecursionError):
            log.warning("malformed event skipped")
