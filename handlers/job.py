"""Processes one stored event: answers it once, saves the turn, and drops the event's text."""

import logging
import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from config.settings import Settings
from domain.clock import Clock, Deadline
from domain.events import Event, Outbox
from domain.report import TurnReport
from handlers.delivery import Delivery
from handlers.dispatch import Dispatcher, emergency_only
from handlers.exchange import Exchange
from handlers.finishing import Ending, Finisher
from handlers.response import BotResponse
from handlers.scheduled import reminder_only
from language.detection import detect_language
from providers.line_sender import Undelivered
from store.database import DATABASE_FAULTS, retry_while_down
from store.inbox import Attempt, Superseded
from store.store import Store
from views.failures import apology
from views.messages import pack
from views.wording import Words

REPLY_TOKEN_SECONDS = 60
# An event's age, in seconds, by which its answer must be ready. One that had to queue may have
# many more behind it in its chat, which need the rest of the minute.
_READY_BY = 52
_READY_BY_IF_QUEUED = 40
_QUEUED_AFTER = 2
# A chat's replies go one at a time, so each that is waiting needs this much of the minute.
_SECONDS_PER_REPLY = 0.4
# With less time than this left, the model is not asked.
_LEAST_MODEL_SECONDS = 5
_HURRIED_SECONDS = 1.0
# Until this age an event waits for a failing database. Then it is answered without one.
_DATABASE_PATIENCE = 30
# Each attempt after the first follows a crash, which the event itself may be causing.
MAX_ATTEMPTS = 3
_ERASING = ("farewell", "unsend")

Observer = Callable[[str, TurnReport], None]
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    settings: Settings
    clock: Clock
    store: Store
    load_exchange: Callable[..., Exchange]
    dispatcher: Dispatcher
    delivery: Delivery
    finisher: Finisher
    observer: Observer

    def __call__(self, event_id: str) -> None:
        if self.finisher.has(event_id) or (attempt := self._begin(event_id)) is None:
            return
        response = BotResponse(attempt.outbox) if attempt.outbox else self._respond(attempt)
        ending, report = Ending(attempt, response.outbox), response.report
        try:
            if response.outbox.messages:
                sent = self.delivery.send(attempt, response.outbox, self._patience(attempt))
                ending = replace(ending, sent=sent)
        except Undelivered as error:
            is_lost = error.cause != "unconfirmed"
            details = {"cause": error.cause, "cure": error.cure}
            log.log(logging.ERROR if is_lost else logging.WARNING, "delivery failed", extra=details)
            ending = replace(ending, delivery="lost" if is_lost else "unconfirmed")
            report = replace(report, undelivered=error.cause)
        except Superseded:
            log.warning("another instance took this event over")
            return
        except Exception:  # The event must still end, or its text would stay stored.
            log.exception("delivery crashed")
            ending, report = replace(ending, delivery="lost"), replace(report, has_crashed=True)
        report = replace(report, seconds=self._age(attempt))
        if not self.finisher.finish(ending):
            report = replace(report, has_crashed=True)
        if response.outbox.messages:
            self.observer(event_id, report)

    def _begin(self, event_id: str) -> Attempt | None:
        """Claim the event. If the database can only be read, go on without the claim."""
        inbox = self.store.inbox
        while True:
            try:
                try:
                    return retry_while_down(lambda: inbox.begin(event_id), _DATABASE_PATIENCE / 2)
                except DATABASE_FAULTS:
                    return inbox.peek(event_id)
            except DATABASE_FAULTS as error:  # Only the database knows whom to answer.
                self.finisher.note_fault(error)
                time.sleep(1)
            except ValueError:
                log.exception("unreadable event dropped")
                inbox.discard(event_id)
                return None

    def _respond(self, attempt: Attempt) -> BotResponse:
        event = attempt.event
        if attempt.number > MAX_ATTEMPTS and event.kind not in _ERASING:
            log.error("event given up after repeated crashes")
            return self._apologise(event)
        try:
            if event.kind in _ERASING or not event.reply_token:
                # These need no model and can be repeated, and nobody could be told of a failure.
                return retry_while_down(lambda: self._handle(attempt), float("inf"))
            return self._handle(attempt)
        except DATABASE_FAULTS as error:
            self.finisher.note_fault(error)
            with suppress(Exception):  # Emergencies and reminders need nothing that is stored.
                blank = self.load_exchange(event, Deadline.after(_HURRIED_SECONDS), is_blank=True)
                if response := emergency_only(blank) or reminder_only(blank):
                    return response
        except Exception:
            log.exception("event crashed")
        return self._apologise(event)

    def _handle(self, attempt: Attempt) -> BotResponse:
        event = attempt.event

        def load() -> Exchange:
            if event.is_edit and event.message_id and attempt.number == 1:
                self.store.erasure.erase_message(
                    event.chat_id, event.message_id, edited_to=event.text
                )
            time_left = self._time_left(attempt)
            exchange = self.load_exchange(event, self._deadline(attempt, time_left))
            is_hurried = time_left < _LEAST_MODEL_SECONDS
            return replace(exchange, context=replace(exchange.context, is_hurried=is_hurried))

        exchange = retry_while_down(load, self._patience(attempt).remaining)
        response = self.dispatcher.handle(exchange)
        exchange.loading.settle()
        return response

    def _age(self, attempt: Attempt) -> float:
        return max(0, self.clock().timestamp() - attempt.received_at)

    def _patience(self, attempt: Attempt) -> Deadline:
        return Deadline.after(max(2, _DATABASE_PATIENCE - self._age(attempt)))

    def _time_left(self, attempt: Attempt) -> float:
        """Return how long the answer may take, to spare its reply token and those behind it."""
        event, age = attempt.event, self._age(attempt)
        if not event.reply_token:
            return math.inf
        if age <= _QUEUED_AFTER:
            return _READY_BY - age
        is_late, behind = age >= REPLY_TOKEN_SECONDS, 0
        if is_late or not event.is_private:
            behind = self.store.inbox.others_waiting(event, REPLY_TOKEN_SECONDS)
        if is_late:
            return 0 if behind else math.inf
        return _READY_BY_IF_QUEUED - age - behind * _SECONDS_PER_REPLY

    def _deadline(self, attempt: Attempt, time_left: float) -> Deadline:
        if time_left < _LEAST_MODEL_SECONDS:
            token_left = REPLY_TOKEN_SECONDS - self._age(attempt)
            time_left = min(_HURRIED_SECONDS, token_left / 4 if token_left > 0 else math.inf)
        return Deadline.after(min(self.settings.turn_seconds, time_left))

    def _apologise(self, event: Event) -> BotResponse:
        """Build an apology without reading the database, which may be what is broken."""
        typed = event.text if event.kind == "text" else ""
        language = detect_language(typed) or self.settings.default_language
        view = apology(Words(language, self.clock()))
        messages = pack([view.summary], [view]) if event.reply_token else []
        return BotResponse(Outbox(tuple(messages)), TurnReport("fixed", has_crashed=True))
