"""Processes one stored event: answers it once, saves the turn, and drops the event's text."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace

from config.settings import Settings
from domain.clock import Clock, Deadline
from domain.events import Event, Outbox
from domain.report import TurnReport
from handlers.delivery import Delivery
from handlers.dispatch import Dispatcher
from handlers.exchange import Exchange
from handlers.history import remember
from handlers.response import BotResponse
from language.detection import detect_language
from providers.line_sender import Undelivered
from store.database import DATABASE_DOWN, retry_while_down
from store.inbox import Attempt, Superseded
from store.store import Store
from views.failures import apology
from views.messages import offers_location_button, pack
from views.wording import Words

REPLY_TOKEN_SECONDS = 60
_SENDING_MARGIN_SECONDS = 8
# Each attempt after the first follows a crash, which the event itself may be causing.
MAX_ATTEMPTS = 3

Observer = Callable[[str, TurnReport], None]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Job:
    settings: Settings
    clock: Clock
    store: Store
    load_exchange: Callable[[Event, Deadline], Exchange]
    dispatcher: Dispatcher
    delivery: Delivery
    observer: Observer

    def __call__(self, event_id: str) -> None:
        if (attempt := retry_while_down(lambda: self.store.inbox.begin(event_id))) is None:
            return
        if attempt.outbox is None:
            response = retry_while_down(lambda: self._respond(attempt))
        else:
            response = BotResponse(attempt.outbox)
        try:
            sent, report = self._send(attempt, response)
            retry_while_down(lambda: self._finish(attempt, response.outbox, sent))
        except Superseded:
            log.warning("another instance took this event over")
            return
        except Exception:  # The event must still end, or its text would stay stored.
            log.exception("delivery crashed")
            retry_while_down(lambda: self._finish(attempt, Outbox(leaves_no_trace=True), []))
            report = replace(response.report, has_crashed=True)
        if response.outbox.messages:
            self.observer(event_id, report)

    def _respond(self, attempt: Attempt) -> BotResponse:
        event = attempt.event
        if attempt.number > MAX_ATTEMPTS and event.kind not in ("farewell", "unsend"):
            log.error("event given up after repeated crashes")
            return self._apologise(event)
        try:
            if event.is_edit and event.message_id and attempt.number == 1:
                self.store.erasure.erase_message(event.chat_id, event.message_id, is_edit=True)
            exchange = self.load_exchange(event, self._deadline(attempt))
            response = self.dispatcher.handle(exchange)
            exchange.loading.settle()
        except DATABASE_DOWN:
            raise
        except Exception:
            log.exception("event crashed")
            return self._apologise(event)
        return response

    def _age(self, attempt: Attempt) -> float:
        return self.clock().timestamp() - attempt.received_at

    def _deadline(self, attempt: Attempt) -> Deadline:
        """Return a deadline within the reply token's life, or a full turn if it has expired."""
        deadline = Deadline.after(self.settings.turn_seconds)
        token_life = REPLY_TOKEN_SECONDS - self._age(attempt)
        if token_life <= 1:
            return deadline
        return deadline.within(max(token_life - _SENDING_MARGIN_SECONDS, min(2, token_life / 4)))

    def _apologise(self, event: Event) -> BotResponse:
        """Build an apology without reading the database, which may be what is broken."""
        typed = event.text if event.kind == "text" else ""
        language = detect_language(typed) or self.settings.default_language
        view = apology(Words(language, self.clock()))
        messages = pack([view.summary], [view]) if event.reply_token else []
        return BotResponse(Outbox(tuple(messages)), TurnReport("fixed", has_crashed=True))

    def _send(self, attempt: Attempt, response: BotResponse) -> tuple[list[str], TurnReport]:
        report, sent = response.report, []
        if response.outbox.messages:
            try:
                sent = self.delivery.send(attempt, response.outbox)
            except Undelivered as error:
                level = logging.WARNING if error.cause == "unconfirmed" else logging.ERROR
                log.log(level, "delivery failed", extra={"cause": error.cause, "cure": error.cure})
                report = replace(report, undelivered=error.cause)
        return sent, replace(report, seconds=self._age(attempt))

    def _finish(self, attempt: Attempt, outbox: Outbox, sent: list[str]) -> None:
        event, store = attempt.event, self.store
        if not event.is_private and not outbox.leaves_no_trace:
            store.short_lived.add(event.chat_id, "sent_message", sent)
            if offers_location_button(outbox.messages):
                store.short_lived.add(event.chat_id, "pin_wanted", [event.user_id or ""])
        remember(store, event, outbox, lambda connection: store.inbox.finish(connection, attempt))
