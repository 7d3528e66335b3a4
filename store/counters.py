"""Allowances and statistics by UTC minute, day and month, shared by every instance."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import cache
from typing import Literal

import sqlalchemy as sa

from store.base import Queries
from store.tables import counters

Period = Literal["minute", "day", "month"]

PUSHES = "pushes"
SPEND = "spend_usd"
# These daily counters are stored by the quarter hour, so that they add up to any time zone's days.
_BY_QUARTER_HOUR = "stat:route:"

# A period is named by this much of its ISO time: 2027-01-02T18:30, 2027-01-02 or 2027-01.
_NAME_LENGTHS: dict[Period, int] = {"minute": 16, "day": 10, "month": 7}
# For the counters of one user or chat, which are named "kind:pseudonym".
_LIFETIMES: dict[Period, timedelta] = {
    "minute": timedelta(minutes=1),
    "day": timedelta(days=1),
    "month": timedelta(days=32),
}

_STATISTICS_LIFETIME = timedelta(days=400)
# Plain SQL, which both databases share, as SQLAlchemy compiles its own upserts anew each time.
_ADD = """
    INSERT INTO counters (period, name, value, expires_at) VALUES {rows}
    ON CONFLICT (period, name) DO UPDATE SET value = counters.value + excluded.value
"""
_ADD_EACH = sa.text(_ADD.format(rows="(:period, :name, :amount, :expiry)"))


@cache
def _add_together(count: int) -> sa.TextClause:
    rows = ", ".join(f"(:period{n}, :name{n}, :amount{n}, :expiry{n})" for n in range(count))
    return sa.text(_ADD.format(rows=rows) + " RETURNING period, name, value")


@dataclass(frozen=True)
class Charge:
    name: str
    period: Period
    limit: float
    amount: float = 1


@dataclass(frozen=True)
class Counters(Queries):
    _unsaved: defaultdict[tuple[str, str], float] = field(
        default_factory=lambda: defaultdict(float)
    )
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def take(self, *charges: Charge) -> Charge | None:
        """Apply all the charges, or apply none and return the first that would pass its limit."""
        now = self.clock()
        if not charges:
            return None
        values: dict[str, object] = {}
        # Always in one order, so that instances cannot deadlock.
        keyed = sorted(((period_of(now, each.period), each.name), each) for each in charges)
        for n, ((period, name), charge) in enumerate(keyed):
            expiry = (
                now + (_LIFETIMES[charge.period] if ":" in name else _STATISTICS_LIFETIME)
            ).timestamp()
            values |= {
                f"period{n}": period,
                f"name{n}": name,
                f"amount{n}": charge.amount,
                f"expiry{n}": expiry,
            }
        with self.engine.connect() as connection:
            rows = connection.execute(_add_together(len(charges)), values)
            totals = {(period, name): value for period, name, value in rows}
            for charge in charges:
                if totals[period_of(now, charge.period), charge.name] > charge.limit:
                    return charge
            connection.commit()
        return None

    def add_later(
        self, name: str, period: Period, amount: float = 1, at: datetime | None = None
    ) -> None:
        """Add to a counter in memory, to be saved by the next `flush`."""
        at = at or self.clock()
        if period == "day" and name.startswith(_BY_QUARTER_HOUR):
            at, period = at - timedelta(minutes=at.minute % 15), "minute"
        with self._lock:
            self._unsaved[period_of(at, period), name] += amount

    def flush(self) -> None:
        with self._lock:
            unsaved = sorted(self._unsaved.items())  # One order, so instances cannot deadlock.
        if not unsaved:
            return
        expiry = (self.clock() + _STATISTICS_LIFETIME).timestamp()
        rows = [
            {"period": period, "name": name, "amount": amount, "expiry": expiry}
            for (period, name), amount in unsaved
        ]
        with self.engine.begin() as connection:
            connection.execute(_ADD_EACH, rows)
        with self._lock:
            for key, amount in unsaved:
                self._unsaved[key] -= amount
                if not self._unsaved[key]:
                    del self._unsaved[key]

    def used(self, name: str, period: Period) -> float:
        return self.totals([period_of(self.clock(), period)], name).get(name, 0.0)

    def totals(self, periods: Sequence[str], prefix: str = "") -> dict[str, float]:
        query = (
            sa.select(counters.c.name, sa.func.sum(counters.c.value))
            .where(counters.c.period.in_(periods), counters.c.name.startswith(prefix))
            .group_by(counters.c.name)
        )
        with self.engine.connect() as connection:
            return dict(connection.execute(query).all())

    def by_day(self, prefix: str, days: int, zone: tzinfo) -> dict[date, dict[str, float]]:
        """Return the daily counters of the last `days` days in `zone`, oldest first.

        A count that is stored by the whole UTC day cannot be split, so it keeps its date.
        """
        today = self.clock().astimezone(zone).date()
        found: dict[date, dict[str, float]] = {
            today - timedelta(back): {} for back in reversed(range(days))
        }
        query = sa.select(counters.c.period, counters.c.name, counters.c.value).where(
            counters.c.period >= str(today - timedelta(days)), counters.c.name.startswith(prefix)
        )
        with self.engine.connect() as connection:
            rows = connection.execute(query).all()
        for period, name, value in rows:
            start = datetime.fromisoformat(period).replace(tzinfo=UTC)
            is_whole_day = len(period) == _NAME_LENGTHS["day"]
            day = min(today, (start if is_whole_day else start.astimezone(zone)).date())
            if day in found:
                found[day][name] = found[day].get(name, 0.0) + value
        return found


def period_of(moment: datetime, period: Period) -> str:
    return moment.astimezone(UTC).isoformat()[: _NAME_LENGTHS[period]]
