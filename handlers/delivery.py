"""Gets an answer to LINE once: by reply, and by push only when the reply cannot have landed."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace

from domain.clock import Deadline
from domain.events import Outbox, Stage
from providers.line_sender import RETRY_SECONDS, LineSender, TokenExpired, Undelivered
from store.database import DATABASE_FAULTS, retry_while_down
from store.inbox import Attempt, Inbox

SCHEDULED_RETRY_SECONDS = 1800.0

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Delivery:
    sender: LineSender
    inbox: Inbox
    chat_share: float
    promised_pushes: Callable[[], int]
    """The pushes that this month's reminders and briefings still need."""

    def send(self, attempt: Attempt, outbox: Outbox, patience: Deadline) -> list[str]:
        """Send the answer, and return the ids that LINE gave its messages. Raises Undelivered.

        Each stage is recorded first, so that after a crash we know what may have landed. If the
        database is still failing at `patience`, the answer goes out unrecorded.
        """
        event, cost = attempt.event, 0

        def record(stage: Stage) -> None:
            try:
                retry_while_down(
                    lambda: self.inbox.record(attempt, stage, outbox), patience.remaining
                )
            except DATABASE_FAULTS as error:
                log.error("sending unrecorded", extra={"cause": type(error).__name__})

        if attempt.stage != "pushing":
            if event.reply_token:
                record("replying")
                may_have_landed = attempt.stage == "replying"
                try:
                    return self.sender.reply(event.reply_token, outbox.messages, may_have_landed)
                except TokenExpired as expired:
                    outbox = replace(outbox, messages=expired.messages)
            cost = self._charge(attempt)
            record("pushing")
        seconds = SCHEDULED_RETRY_SECONDS if event.kind == "scheduled" else RETRY_SECONDS
        try:
            return self.sender.push(event.chat_id, outbox.messages, event.id, seconds)
        except Undelivered:
            self.sender.refund(event.chat_id, cost)
            raise

    def _charge(self, attempt: Attempt) -> int:
        chat_id = attempt.event.chat_id
        if attempt.event.is_promised:  # Its share was checked when it was promised.
            return self.sender.charge(chat_id)
        return self.sender.charge(chat_id, retry_while_down(self.promised_pushes), self.chat_share)
