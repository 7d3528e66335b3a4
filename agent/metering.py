"""Enforces the per-user allowances and the monthly spend ceiling on model calls."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from agent.models import ModelClient
from config.settings import Settings
from domain.chat import Chat
from domain.clock import Deadline
from domain.dialogue import Media, ModelError, ModelFault, ModelReply, OnText, Prompt
from domain.events import pseudonym
from store.counters import SPEND, Charge, Counters, Period

_REFUSALS: dict[Period, tuple[ModelFault, str]] = {
    "minute": ("user_rate", "none needed; USER_TURNS_PER_MINUTE sets the limit"),
    "day": ("user_allowance", "none needed; USER_TURNS_PER_DAY sets the limit"),
    "month": ("spend_ceiling", "raise MONTHLY_SPEND_USD, or wait for next month"),
}
# After these the provider may bill for work whose usage we never saw.
_MAY_BE_BILLED = ("timeout", "empty", "filtered")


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
        self._settings = settings
        self._counters = counters
        asker = f"turns:{pseudonym(chat.user_id or chat.id)}"
        per_minute = Charge(asker, "minute", settings.user_turns_per_minute)
        per_day = Charge(asker, "day", settings.user_turns_per_day)
        self._turn_charges = [] if is_counted else [per_minute, per_day]

    def complete(
        self, prompt: Prompt, deadline: Deadline, on_text: OnText | None = None
    ) -> ModelReply:
        with self._spending(self._model.most_it_can_cost(prompt)) as bill:
            reply = self._model.complete(prompt, deadline, on_text)
            bill.usd = reply.usage.cost_usd
        return reply

    def transcribe(self, audio: Media, seconds: float, language: str, deadline: Deadline) -> str:
        with self._spending(self._model.transcription_cost(seconds)) as bill:
            heard, bill.usd = self._model.transcribe(audio, language, deadline)
        return heard

    @contextmanager
    def _spending(self, at_most_usd: float) -> Iterator[_Bill]:
        """Reserve the worst-case cost first, so that parallel calls cannot pass the ceiling."""
        reserved_at = self._counters.clock()
        spend = Charge(SPEND, "month", self._settings.monthly_spend_usd, at_most_usd)
        if refused := self._counters.take(*self._turn_charges, spend):
            raise ModelError(*_REFUSALS[refused.period])
        self._turn_charges = []
        bill = _Bill(at_most_usd)
        try:
            yield bill
        except ModelError as error:
            bill.usd = at_most_usd if error.fault in _MAY_BE_BILLED else 0
            raise
        finally:
            self._counters.add_later(SPEND, "month", bill.usd - at_most_usd, reserved_at)
