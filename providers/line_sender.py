"""Sends replies and pushes with retries, and charges pushes to the monthly budget."""

import logging
import math
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from domain.clock import Deadline
from domain.events import LineMessage, pseudonym, without_cards
from domain.retries import retrying
from providers.line import Line, LineError
from store.counters import PUSHES, Charge, Counters
from store.database import DATABASE_FAULTS, retry_while_down

# Just past the reply token's minute, so that LINE itself gets to say that it has expired.
RETRY_SECONDS = 70.0

_CURES = {
    "unauthorised": "set LINE_CHANNEL_ACCESS_TOKEN to the channel's current token",
    "quota": "LINE's monthly push quota is spent; wait for next month or change the LINE plan",
    "budget": "MONTHLY_PUSHES is spent; raise it if your LINE plan allows",
    "chat_share": "none needed; CHAT_SHARE limits the pushes that one chat can take",
    "database": "check the database, which must count the push",
    "unconfirmed": "none: an earlier attempt probably landed, and a push could answer twice",
}

Value = TypeVar("Value")
Messages = Sequence[LineMessage]
log = logging.getLogger(__name__)


class Undelivered(Exception):
    """LINE did not take the messages, and trying again would not help."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause
        self.cure = _CURES.get(cause, "check LINE's status page")


class TokenExpired(Exception):
    """LINE refused the reply token, and no attempt can have landed, so a push is safe."""

    def __init__(self, messages: Messages) -> None:
        self.messages = tuple(messages)
        """What to push: without its cards, if LINE refused those."""


def retry_key(event_id: str, chat_id: str) -> str:
    """Return the key by which LINE recognises a second copy of one event's push."""
    return str(uuid.uuid5(uuid.NAMESPACE_URL, f"{event_id}/{chat_id}"))


@dataclass(frozen=True)
class LineSender:
    """Sends messages to LINE. Every method raises Undelivered when it gives up."""

    line: Line
    counters: Counters
    monthly_pushes: int

    def reply(self, token: str, messages: Messages, may_have_landed: bool) -> list[str]:
        """Reply, and return the ids sent. May raise TokenExpired."""

        def send(messages: Messages) -> list[str]:
            nonlocal may_have_landed
            try:
                return self.line.reply(token, messages)
            except LineError as error:
                may_have_landed |= error.fault == "unknown"
                if error.fault != "invalid_token":
                    raise
            raise Undelivered("unconfirmed") if may_have_landed else TokenExpired(messages)

        # A token works only once, so a retry cannot answer twice.
        return _send(send, messages, RETRY_SECONDS)

    def charge(self, chat_id: str, reserved: int = 0, share: float = 1) -> int:
        """Take the cost of one push to this chat from the monthly budget, and return it.

        It leaves `reserved` pushes for others, and keeps the chat within its `share` of them all.
        """
        cost = _retried(lambda: self.line.recipients(chat_id), RETRY_SECONDS)
        everyones = Charge(PUSHES, "month", self.monthly_pushes - reserved, cost)
        own = Charge(_own_counter(chat_id), "month", math.ceil(self.monthly_pushes * share), cost)
        try:
            refused = retry_while_down(lambda: self.counters.take(everyones, own))
        except DATABASE_FAULTS:
            raise Undelivered("database") from None
        if refused:
            raise Undelivered("budget" if refused is everyones else "chat_share")
        return cost

    def refund(self, chat_id: str, cost: int) -> None:
        """Give back what `charge` took, for a push that LINE did not accept."""
        for name in (PUSHES, _own_counter(chat_id)):
            self.counters.add_later(name, "month", -cost)

    def push(
        self, chat_id: str, messages: Messages, event_id: str, seconds: float = RETRY_SECONDS
    ) -> list[str]:
        """Push, and return the ids sent. LINE drops a repeat for the same event and chat."""

        def send(messages: Messages) -> list[str]:
            try:
                return self.line.push(chat_id, messages, retry_key(event_id, chat_id))
            except LineError as error:
                if error.fault != "already_accepted":
                    raise
            return []

        return _send(send, messages, seconds)


def _own_counter(chat_id: str) -> str:
    return f"{PUSHES}:{pseudonym(chat_id)}"


def _send(send: Callable[[Messages], Value], messages: Messages, seconds: float) -> Value:
    """Send with retries. If LINE refuses a card, send the text alone."""
    try:
        return _retried(lambda: send(messages), seconds)
    except Undelivered as error:
        if error.cause != "bad_request" or (plain := without_cards(messages)) == list(messages):
            raise
        log.error(
            "LINE refused a card; sending the text alone", extra={"cause": str(error.__cause__)}
        )
        return _retried(lambda: send(plain), seconds)


def _retried(call: Callable[[], Value], seconds: float) -> Value:
    try:
        return retrying(_is_temporary, Deadline.after(seconds))(call)
    except LineError as error:
        raise Undelivered("line_unreachable" if _is_temporary(error) else error.fault) from error


def _is_temporary(error: BaseException) -> bool:
    return isinstance(error, LineError) and error.fault in ("not_sent", "unknown")
