"""Gets an answer to LINE once: by reply, and by push only when the reply cannot have landed."""

from dataclasses import dataclass, replace

from domain.events import Outbox, Stage
from providers.line_sender import RETRY_SECONDS, LineSender, TokenExpired
from store.database import retry_while_down
from store.inbox import Attempt, Inbox

SCHEDULED_RETRY_SECONDS = 1800.0


@dataclass(frozen=True)
class Delivery:
    sender: LineSender
    inbox: Inbox

    def send(self, attempt: Attempt, outbox: Outbox) -> list[str]:
        """Send the answer, and return the ids that LINE gave its messages. Raises Undelivered.

        Each stage is recorded first, so that after a crash we know what may have landed.
        """
        event = attempt.event

        def record(stage: Stage) -> None:
            retry_while_down(lambda: self.inbox.record(attempt, stage, outbox))

        if attempt.stage != "pushing":
            if event.reply_token:
                record("replying")
                may_have_landed = attempt.stage == "replying"
                try:
                    return self.sender.reply(event.reply_token, outbox.messages, may_have_landed)
                except TokenExpired as expired:
                    outbox = replace(outbox, messages=expired.messages)
            self.sender.charge(event.chat_id)
            record("pushing")
        seconds = SCHEDULED_RETRY_SECONDS if event.kind == "scheduled" else RETRY_SECONDS
        return self.sender.push(event.chat_id, outbox.messages, event.id, seconds)
