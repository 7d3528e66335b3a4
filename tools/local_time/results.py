"""The time at a place, and the same moment at another."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from itertools import groupby
from typing import Any

from domain.language import Language
from domain.place import Place
from domain.results import Facts, ToolResult
from language.holidays import holidays_between
from tools.local_time.universal import is_universal

HOLIDAYS_AHEAD = timedelta(45)
MAX_HOLIDAYS = 3
CLOCK_CHANGES_AHEAD = timedelta(14)
SLEEPING_HOURS = (23, *range(7))
CALLING_HOURS = range(9, 21)
_HOUR = timedelta(hours=1)


@dataclass(frozen=True)
class WallClock:
    place: Place
    moment: datetime
    """In the place's zone."""
    holidays: Mapping[date, str]
    """The next few public holidays, each under its first day."""

    @classmethod
    def at(cls, place: Place, moment: datetime, language: Language) -> "WallClock":
        local = moment.astimezone(UTC).astimezone(place.zone)
        today = local.date()
        coming = holidays_between(place.country_code, today, today + HOLIDAYS_AHEAD, language)
        first_days = {name: day for day, name in reversed(coming.items())}
        holidays: dict[date, str] = {}
        for day in sorted(first_days.values()):
            # An eve or a day in lieu is not listed without the holiday that follows it.
            if len(holidays) < MAX_HOLIDAYS or day - timedelta(1) in holidays:
                holidays[day] = coming[day]
        return cls(place, local, holidays)

    @property
    def offset(self) -> timedelta:
        return self.moment.utcoffset() or timedelta()

    @property
    def is_bedtime(self) -> bool:
        return self.moment.hour in SLEEPING_HOURS

    @property
    def zone_label(self) -> str:
        """The zone as text, such as "EST, UTC-5" or "UTC+5:45"."""
        hours, minutes = hours_and_minutes(self.offset)
        sign = "-" if self.offset < timedelta() else "+"
        label = f"UTC{sign}{hours}" + (f":{minutes:02}" if minutes else "")
        name = self.moment.tzname() or ""
        # CST is also China's and Taiwan's, where it misleads.
        is_helpful = name.isalpha() and name != "UTC" and not (name == "CST" and sign == "+")
        return f"{name}, {label}" if is_helpful else label

    @property
    def clock_change(self) -> tuple[date, timedelta] | None:
        """The day on which the clocks next move, and by how much, if that is soon or was today."""
        midnight = self.moment.replace(hour=0, minute=0, fold=0) - timedelta(minutes=1)
        if moved := self.offset - (midnight.utcoffset() or timedelta()):
            return self.moment.date(), moved
        start = self.moment.replace(hour=12, fold=0)
        for ahead in range(CLOCK_CHANGES_AHEAD.days + 1):
            noon = start + timedelta(ahead)
            shift = (noon.utcoffset() or timedelta()) - self.offset
            if shift and (ahead or self.moment.hour < 12):
                return noon.date(), shift
        return None

    def facts(self) -> dict[str, Any]:
        facts: dict[str, Any] = {
            "place": self.place.title,
            "time": f"{self.moment:%A %Y-%m-%d %H:%M}",
            "zone": self.zone_label,
        }
        if self.is_bedtime:
            facts["most_people_asleep"] = True
        if self.holidays:
            facts["public_holidays"] = {f"{d:%a %Y-%m-%d}": n for d, n in self.holidays.items()}
        if change := self.clock_change:
            facts["clocks_change"] = f"{change[0]} by {_signed(change[1])}"
        return facts


@dataclass(frozen=True)
class LocalTime(ToolResult):
    clock: WallClock
    other: WallClock | None = None
    """The same moment at the place asked for, or else where the user is or lives."""
    is_conversion: bool = False
    """Whether `other` was asked for, and so is the answer."""
    asked: datetime | None = None
    """The wall time given, in the place's zone. None when the question is about now."""
    is_date_only: bool = False
    """Whether a day was asked about, with no time of it."""
    is_other_home: bool = False
    """Whether `other` is only the user's home, which does not show that they are there."""

    @property
    def is_skipped(self) -> bool:
        """Whether the clocks jump over the time asked for. `clock` then shows the later time."""
        return self.asked is not None and self.asked.time() != self.clock.moment.time()

    @property
    def second_time(self) -> datetime | None:
        """The second occurrence of the time asked for, if the clocks go back over it."""
        if self.asked is None or self.is_skipped:
            return None
        again = self.asked.replace(fold=1)
        if again.utcoffset() == self.clock.offset:
            return None
        return again.astimezone(UTC).astimezone((self.other or self.clock).place.zone)

    def places(self) -> tuple[Place, ...]:
        clocks = (self.other, self.clock) if self.other and self.is_conversion else (self.clock,)
        return tuple(clock.place for clock in clocks if not is_universal(clock.place))

    def facts(self) -> Facts:
        facts = self.clock.facts() | {"is_now": self.asked is None}
        if self.other:
            other = self.other.facts()
            lead = self.other.offset - self.clock.offset
            other["hours_ahead"] = _signed(lead) if lead % _HOUR else lead // _HOUR
            whose = "at_the_users_home" if self.is_other_home else "where_the_user_is"
            facts["same_moment_at" if self.is_conversion else whose] = other
        facts |= self._on_calling()
        if self.is_skipped:
            facts["say"] = f"{self.asked:%H:%M} does not exist that day: clocks go forward."
        elif again := self.second_time:
            facts["say"] = f"{self.asked:%H:%M} comes twice that day: clocks go back."
            facts["second_time"] = f"{again:%A %Y-%m-%d %H:%M %Z}"
        return facts

    def _on_calling(self) -> Facts:
        """Say whether a call is welcome at this moment, and the hours for one on both clocks."""
        now, other = self.clock.moment, self.other
        day = now + timedelta(now.hour >= CALLING_HOURS.stop)
        hours = [day.replace(hour=hour, minute=0) for hour in CALLING_HOURS]
        facts: dict[str, object] = {"ok_to_call": now.hour in CALLING_HOURS}
        if not facts["ok_to_call"]:
            wait = hours[0].astimezone(UTC) - now.astimezone(UTC)
            text = f"{hours[0]:%H:%M} there, in {wait / _HOUR:.0f} h"
            if other:
                ours = hours[0].astimezone(other.place.zone)
                text += f", which is {ours:%A %H:%M} in {other.place.name}"
            facts["good_time_to_call"] = text
        if not other:
            return facts | {"calling_hours": _span(hours, self.clock.place)}
        zone = other.place.zone
        runs = groupby(hours, lambda hour: hour.astimezone(zone).hour in SLEEPING_HOURS)
        best = max((list(run) for is_asleep, run in runs if not is_asleep), key=len)
        spans = (_span(best, clock.place) for clock in (self.clock, other))
        return facts | {"hours_that_suit_both": " = ".join(spans)}


def hours_and_minutes(span: timedelta) -> tuple[int, int]:
    """Split the length of a span, whichever its sign, into hours and minutes."""
    return divmod(abs(span) // timedelta(minutes=1), 60)


def _signed(span: timedelta) -> str:
    """Write a span for the model: "+1 h", "-2 h 15 min", "+30 min"."""
    counts = zip(hours_and_minutes(span), ("h", "min"), strict=True)
    sign = "-" if span < timedelta() else "+"
    return sign + " ".join(f"{count} {unit}" for count, unit in counts if count)


def _span(hours: list[datetime], place: Place) -> str:
    start, end = (each.astimezone(place.zone) for each in (hours[0], hours[-1] + _HOUR))
    return f"{start:%H:%M}-{end:%H:%M} in {place.name}"
