"""Which scheduled messages the monthly push budget covers. Earlier promises come first."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from config.settings import Settings
from domain.events import pseudonym
from store.counters import PUSHES, period_of
from store.store import Store
from tools.schedules.plans import Briefing, Schedule, Watch, recipients_of
from tools.schedules.store import ScheduleBook

_A_MONTH = timedelta(29)


@dataclass(frozen=True)
class Shortfall:
    covered: int
    wanted: int
    chat_limit: int | None = None
    """Set when it is the chat's share that runs out, and not the whole budget."""


def _month_of(day: date) -> tuple[date, date]:
    first = day.replace(day=1)
    return first, (first + timedelta(31)).replace(day=1) - timedelta(1)


def _counter_of(chat_id: str) -> str:
    return f"{PUSHES}:{pseudonym(chat_id)}"


class PushLedger:
    """One UTC month's pushes: those spent, and those that each schedule is promised.

    Without `monthly_pushes`, each schedule is judged by the budget that it was accepted under.
    """

    def __init__(self, store: Store, monthly_pushes: int | None, day: date | None = None) -> None:
        book = store[ScheduleBook]
        now = book.clock().astimezone(UTC)
        first, last = _month_of(day or now.date())
        schedules = book.due_by(datetime.combine(last, time.max, UTC))
        self.queued = 0
        """Pushes that are due, and on their way."""
        self.spent: Counter[str] = Counter()
        if first <= now.date():
            queued = book.queued_events() - {each.event_id for each in schedules}
            self.queued = sum(map(recipients_of, queued))
            totals = store.counters.totals([period_of(now, "month")], PUSHES)
            self.spent.update({name: round(value) for name, value in totals.items()})
        self.promised = Counter({PUSHES: self.queued})
        """By counter: the whole bot's, and each chat's."""
        self.covered: dict[int, int] = {}
        """How many of each schedule's messages can be sent."""
        self.over_share: set[int] = set()
        for schedule in sorted(schedules, key=lambda each: (each.promise.made_at, each.id)):
            budget = schedule.promise.monthly_pushes if monthly_pushes is None else monthly_pushes
            self._promise(schedule, schedule.count_between(first, last, now.date()), budget)

    def _promise(self, schedule: Schedule, wanted: int, budget: int | None) -> None:
        chat, cost = _counter_of(schedule.chat_id), max(1, schedule.recipients)
        if budget is not None:
            in_budget = self._left(PUSHES, budget) // cost
            in_share = self._left(chat, budget * schedule.promise.chat_share) // cost
            if in_share < min(wanted, in_budget):
                self.over_share.add(schedule.id)
            wanted = min(wanted, in_budget, in_share)
        self.covered[schedule.id] = wanted
        self.promised.update({PUSHES: wanted * cost, chat: wanted * cost})

    def _left(self, counter: str, limit: float) -> int:
        return max(0, math.floor(limit) - self.spent[counter] - self.promised[counter])

    def spare(self, chat_id: str, settings: Settings, is_severe: bool = False) -> int:
        """Count the unpromised pushes that a chat can have.

        Within its share, a severe warning comes before the chat's own briefings.
        """
        chat, budget = _counter_of(chat_id), settings.monthly_pushes
        share = budget * settings.chat_share + (self.promised[chat] if is_severe else 0)
        return min(self._left(PUSHES, budget), self._left(chat, share))


def promised_pushes(store: Store) -> int:
    """Count the pushes that this month's pending reminders and briefings were promised."""
    return PushLedger(store, None).promised[PUSHES]


def shortfall_of(
    store: Store, settings: Settings, schedule: Schedule, today: date
) -> Shortfall | None:
    """Say how much of a stored schedule's trip, or else its first month, cannot be sent."""
    plan, budget = schedule.plan, settings.monthly_pushes
    if isinstance(plan, Watch):
        spare = PushLedger(store, budget).spare(schedule.chat_id, settings)
        return Shortfall(0, 1) if spare < schedule.recipients else None
    start = max(today, plan.due_at.astimezone(UTC).date())
    has_end = isinstance(plan, Briefing) and plan.last_day
    end = plan.last_day + timedelta(1) if has_end and plan.last_day else start + _A_MONTH
    covered = wanted = 0
    chat_limit = None
    for first, last in _months(start, end):
        if count := schedule.count_between(first, min(last, end), today):
            ledger = PushLedger(store, budget, first)
            wanted += count
            covered += min(count, ledger.covered.get(schedule.id, 0))
            if schedule.id in ledger.over_share:
                chat_limit = math.floor(budget * settings.chat_share)
    return Shortfall(covered, wanted, chat_limit) if covered < wanted else None


def _months(start: date, end: date) -> Iterator[tuple[date, date]]:
    while start <= end:
        yield (month := _month_of(start))
        start = month[1] + timedelta(1)
