"""Reads the bot's daily totals and its budgets, for the week's card and `tabibot stats`."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, tzinfo

from config.settings import Settings
from store.counters import PUSHES, SPEND, Counters


@dataclass(frozen=True)
class Allowance:
    used: float
    limit: float

    @property
    def share(self) -> float:
        return min(1.0, max(0.0, self.used) / self.limit) if self.limit else 1.0


@dataclass(frozen=True)
class Activity:
    days: Mapping[date, Mapping[str, float]]
    """The `stat:` counters of each day in `zone`, oldest first."""
    zone: tzinfo
    spend: Allowance
    pushes: Allowance

    @property
    def messages(self) -> dict[date, int]:
        """The number of messages answered on each day."""
        return {day: round(sum(_of("route", stats).values())) for day, stats in self.days.items()}

    def totals(self, kind: str) -> dict[str, float]:
        """Return the sums over all the days of the counters `stat:<kind>:<name>`, by name."""
        totals: Counter[str] = Counter()
        for stats in self.days.values():
            totals.update(_of(kind, stats))
        return dict(totals)


def read_activity(
    counters: Counters, settings: Settings, days: int, zone: tzinfo = UTC
) -> Activity:
    """Read the last days by the clock of `zone`. The budgets are always the UTC month's."""
    counters.flush()
    return Activity(
        counters.by_day("stat:", days, zone),
        zone,
        Allowance(counters.used(SPEND, "month"), settings.monthly_spend_usd),
        Allowance(counters.used(PUSHES, "month"), settings.monthly_pushes),
    )


def _of(kind: str, stats: Mapping[str, float]) -> dict[str, float]:
    prefix = f"stat:{kind}:"
    return {name.removeprefix(prefix): n for name, n in stats.items() if name.startswith(prefix)}
