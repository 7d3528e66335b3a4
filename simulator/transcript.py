"""Everything the chat page shows, in order, so that a reload or a second tab sees it all."""

import threading
from collections import deque
from dataclasses import asdict
from typing import Any

from domain.report import TurnReport
from simulator.gestures import CHATS, Gesture
from simulator.standins.line import InvalidLineCall, Loading, Sent
from simulator.webhooks import Event

MAX_ENTRIES = 2000

_CHAT_NAMES = {chat_id: name for name, chat_id in CHATS.items()}


class Transcript:
    def __init__(self) -> None:
        self._entries: deque[dict[str, Any]] = deque(maxlen=MAX_ENTRIES)
        self._count = 0
        self._changed = threading.Condition()

    def after(self, number: int, timeout: float) -> list[dict[str, Any]]:
        """Return the entries after `number`, waiting up to `timeout` if there are none yet."""
        with self._changed:
            self._changed.wait_for(lambda: self._count > number, timeout)
            return [entry for entry in self._entries if entry["number"] > number]

    def add_gesture(self, gesture: Gesture, event: Event) -> None:
        self._add(
            "gesture",
            **gesture.model_dump(mode="json"),
            event_id=event["webhookEventId"],
            reply_token=event.get("replyToken"),
            message_id=event.get("message", {}).get("id"),
        )

    def add_call(self, call: Sent | Loading | InvalidLineCall) -> None:
        """Record a call that the bot made to LINE. `chat` is None for a chat not on the page."""
        match call:
            case Sent():
                self._add(
                    call.kind,
                    chat=_CHAT_NAMES.get(call.chat_id),
                    messages=call.messages,
                    message_ids=call.message_ids,
                    reply_token=call.reply_token,
                )
            case Loading():
                self._add("loading", chat=_CHAT_NAMES.get(call.chat_id), seconds=call.seconds)
            case InvalidLineCall():
                self._add("refusal", endpoint=call.endpoint, reasons=call.reasons)

    def add_report(self, event_id: str, report: TurnReport) -> None:
        calls = [
            {
                "name": outcome.call.name,
                "arguments": outcome.call.arguments,
                "status": outcome.status,
                "seconds": outcome.seconds,
                "facts": outcome.result.facts(),
            }
            for outcome in report.outcomes
        ]
        problems = [
            report.fault and f"Model: {report.fault.replace('_', ' ')}",
            report.undelivered and f"Not delivered: {report.undelivered}",
            report.has_crashed and "The handler crashed; see the log in the terminal.",
        ]
        self._add(
            "report",
            event_id=event_id,
            route=report.route,
            seconds=report.seconds,
            usage=asdict(report.usage),
            calls=calls,
            problems=list(filter(None, problems)),
        )

    def _add(self, kind: str, **fields: Any) -> None:
        with self._changed:
            self._count += 1
            self._entries.append({"kind": kind, "number": self._count, **fields})
            self._changed.notify_all()
