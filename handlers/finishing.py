"""Records how an event ended, and keeps trying if the database will not take it."""

import logging
import math
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Literal

from domain.chat import MissedAnswer
from domain.events import Outbox
from handlers.history import remember
from store.database import DATABASE_FAULTS, retry_while_down
from store.inbox import Attempt, Superseded
from store.store import Store
from views.messages import offers_location_button

MISSED_ANSWER_LIFETIME = timedelta(hours=6)
_FAULT_COUNTS_FOR_SECONDS = 30

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Ending:
    attempt: Attempt
    outbox: Outbox
    sent: Sequence[str] = ()
    """The ids that LINE gave the messages."""
    delivery: Literal["done", "unconfirmed", "lost"] = "done"
    """`unconfirmed` if LINE may have taken them, and `lost` if it certainly did not."""


class Finisher:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._unrecorded: dict[str, Ending] = {}
        self._last_fault = -math.inf

    def has(self, event_id: str) -> bool:
        """Whether this event was dealt with here, though the database does not know it yet."""
        return event_id in self._unrecorded

    def note_fault(self, error: Exception) -> None:
        self._last_fault = time.monotonic()
        cure = "check that the database can be written, has space, and has this version's schema"
        log.error("database error", extra={"cause": type(error).__name__, "cure": cure})

    def fault(self) -> str | None:
        is_recent = time.monotonic() - self._last_fault < _FAULT_COUNTS_FOR_SECONDS
        return "database errors" if is_recent else None

    def finish(self, ending: Ending) -> bool:
        """Mark the event done and save its turn. Return False if the turn had to be dropped."""
        try:
            retry_while_down(lambda: self._record(ending))
        except DATABASE_FAULTS as error:
            self.note_fault(error)
        except Exception:
            log.exception("saving the turn crashed")
        else:
            return True
        self._unrecorded[ending.attempt.event.id] = ending
        self.finish_leftovers()
        return False

    def finish_leftovers(self) -> None:
        """Try again to mark events as done, without their turns if those cannot be saved."""
        for event_id, ending in list(self._unrecorded.items()):
            for version in (ending, Ending(ending.attempt, Outbox(leaves_no_trace=True))):
                with suppress(Exception):  # `finish` has logged the cause.
                    self._record(version)
                    self._unrecorded.pop(event_id, None)
                    break

    def _record(self, ending: Ending) -> None:
        store, event, outbox = self._store, ending.attempt.event, ending.outbox
        turn = outbox.turn
        # An emergency runs beside its chat's other events, so its unsend may have come first.
        if turn and turn.calls_awaiting_pin and store.inbox.was_unsent(event):
            outbox = Outbox(leaves_no_trace=True)
        if ending.delivery != "done":
            self._keep_missed(replace(ending, outbox=outbox))
        if ending.delivery == "lost":
            outbox = replace(outbox, turn=None)
        elif not event.is_private and not outbox.leaves_no_trace:
            store.short_lived.add(event.chat_id, "sent_message", ending.sent)
            if offers_location_button(outbox.messages):
                store.short_lived.add(event.chat_id, "pin_wanted", [event.user_id or ""])
        with suppress(Superseded):
            remember(store, event, outbox, lambda link: store.inbox.finish(link, ending.attempt))
        if outbox.leaves_no_trace or event.is_edit or event.kind in ("farewell", "unsend"):
            store.erasure.scrub()

    def _keep_missed(self, ending: Ending) -> None:
        event, outbox, chats = ending.attempt.event, ending.outbox, self._store.chats
        is_worth_offering = outbox.turn or event.kind == "scheduled"
        if is_worth_offering and outbox.may_be_stored:
            missed = MissedAnswer(outbox.messages, chats.clock())
            lifetime = min(MISSED_ANSWER_LIFETIME, chats.retention)
            chats.remember(event.chat_id, event.message_id, lifetime=lifetime, missed_answer=missed)
