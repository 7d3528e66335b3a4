"""Enforces the per-user allowances and the monthly spend ceiling on model calls."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from agent.models import ModelClient
from config.settings import Settings
from domain.chat import Chat
from domain.clock import Deadline
from domain.dialogue import Media, ModelError, ModelReply, Prompt
from domain.events import pseudonym
from store.counters import SPEND, Charge, Counters
from store.database import DATABASE_FAULTS, retry_while_down


@dataclass
class _Bill:
    usd: float


class MeteredModel:
    """The model for one turn, which counts once against the user however many calls it makes."""

    def __init__(
        self,
        model: ModelClient,
        settings: Settings,
        counters: Counters,
        chat: Chat,
        is_counted: bool = False,
    ) -> None:
        self._model = model
        self._counters = counters
        asker = pseudonym(chat.user_id or chat.id)
        per_minute = Charge(f"turns:{asker}", "minute", settings.user_turns_per_minute)
        per_day = Charge(f"turns:{asker}", "day", settings.user_turns_per_day)
        self._turn_charges = [] if is_counted else [per_minute, per_day]
        share = settings.monthly_spend_usd * settings.chat_share
        self._budgets = {SPEND: settings.monthly_spend_usd}
        self._budgets |= {f"{SPEND}:{each}": share for each in (asker, pseudonym(chat.id))}

    def complete(self, prompt: Prompt, deadline: Deadline) -> ModelReply:
        with self._spending(self._model.most_it_can_cost(prompt), deadline) as bill:
            try:
                reply = self._model.complete(prompt, deadline)
            except ModelError as error:
                # After these the provider may bill for work whose usage we never saw.
                if error.fault in ("timeout", "filtered"):
                    bill.usd = self._model.cost_of_a_timeout(prompt)
                raise
            bill.usd = reply.usage.cost_usd
        return reply

    def transcribe(self, audio: Media, seconds: float, language: str, deadline: Deadline) -> str:
        with self._spending(cost := self._model.transcription_cost(seconds), deadline) as bill:
            try:
                heard, bill.usd = self._model.transcribe(audio, language, deadline)
            except ModelError as error:
                bill.usd = cost if error.fault == "timeout" else 0
                raise
        return heard

    @contextmanager
    def _spending(self, at_most_usd: float, deadline: Deadline) -> Iterator[_Bill]:
        """Reserve the worst-case cost first, so that parallel calls cannot pass the ceiling."""
        reserved_at = self._counters.clock()
        spends = [
            Charge(name, "month", limit, at_most_usd) for name, limit in self._budgets.items()
        ]
        charges = [*self._turn_charges, *spends]
        try:
            refused = retry_while_down(
                lambda: self._counters.take(*charges), deadline.remaining / 2
            )
        except DATABASE_FAULTS:
            raise ModelError("busy", "check the database, which must count the spend") from None
        if refused:
            raise _refusal(refused)
        self._turn_charges = []
        bill = _Bill(0)
        try:
            yield bill
        finally:
            for name in self._budgets:
                self._counters.add_later(name, "month", bill.usd - at_most_usd, reserved_at)


def _refusal(charge: Charge) -> ModelError:
    if charge.period == "minute":
        return ModelError("user_rate", "none needed; USER_TURNS_PER_MINUTE sets the limit")
    if charge.period == "day":
        return ModelError("user_allowance", "none needed; USER_TURNS_PER_DAY sets the limit")
    if charge.name == SPEND:
        return ModelError("spend_ceiling", "raise MONTHLY_SPEND_USD, or wait for next month")
    return ModelError("chat_share", "none needed; CHAT_SHARE sets the limit")
