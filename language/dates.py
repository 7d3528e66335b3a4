"""From a phrase such as "明天晚上" or "next fri" to dates at the destination.

Weeks begin on Monday, so "next Friday" is the Friday of next week. Before 04:00 people disagree
on what "tomorrow" is, so it covers both readings: the day they will wake to and the one after.
With an hour or a part of the day it is the first of those, and "tonight" is the night in progress.
"""

from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from domain.language import Language
from domain.results import BadArguments
from domain.trip import Trip
from language.day_words import CLOCK_TIMES, PARTS_OF_DAY, TIMES_OF_DAY, day_lexicon
from language.folding import fold
from language.holidays import lunar_new_year
from language.lexicon import best_reading, left_over

MAX_PHRASE_LENGTH = 100
MAX_DAYS = 366
MAX_YEARS_AWAY = 10
SMALL_HOURS_END = 4
MONTH_COMES_FIRST: dict[Language, bool] = {
    "zh-TW": True,
    "zh-CN": True,
    "ja": True,
    "th": False,
    "ru": False,
}
# A date with no year that passed this recently means the past one, not next year's.
_RECENT = timedelta(14)
# Offsets to a common-era year: none, Buddhist, Republic of China, two-digit common and Buddhist.
_ERA_SHIFTS = (0, -543, 1911, 2000, 2500 - 543)
_DAYS_AHEAD = {
    "yesterday": (-1, -1),
    "now": (0, 0),
    "today": (0, 0),
    "tomorrow": (1, 1),
    "day_after": (2, 2),
    "third_day": (3, 3),
    "today_and_tomorrow": (0, 1),
    "tomorrow_and_after": (1, 2),
    "few_days": (0, 4),
    "seven_days": (0, 6),
}
_WEEKS_AHEAD = {"this_week": 0, "next_week": 1}
_HOW_TO_WRITE = "Write the day as YYYY-MM-DD or YYYY-MM-DD..YYYY-MM-DD, and the time as HH:MM."
_NO_SUCH_DATE = f"There is no such date or time. {_HOW_TO_WRITE}"

Meanings = dict[str, tuple[int, ...]]
"""The meanings on one side of "to", each with its numbers."""


@dataclass(frozen=True)
class DayRange:
    first: date
    last: date
    hours: range | None = None
    """Local hours of the day, when the phrase named some: "8am" is range(8, 9)."""

    @property
    def dates(self) -> list[date]:
        return [self.first + timedelta(n) for n in range((self.last - self.first).days + 1)]


def resolve_days(
    phrase: str, local_now: datetime, trip: Trip | None = None, language: Language | None = None
) -> DayRange:
    """Return the days and hours that a phrase names, or today for a blank one.

    Without `language`, a date that reads two ways ("1/4") raises BadArguments.
    """
    sides = _read(phrase)
    opening, closing = sides[0], sides[-1]
    calendar = _Calendar(local_now.date(), trip, language)
    try:
        if opening.keys() == {"bare_number"} and "day_month" in closing:  # "4-8 Jan"
            opening = {"day_month": (*opening["bare_number"], *closing["day_month"][1:])}
        days = calendar.days(opening)
        if len(sides) > 1 and closing.keys() - TIMES_OF_DAY:
            days = DayRange(days.first, calendar.days(closing, after=days.first).last)
        hours = _hours(opening, closing)
    except ValueError:
        raise BadArguments(_NO_SUCH_DATE) from None
    if not 0 <= (days.last - days.first).days < MAX_DAYS:
        raise BadArguments(f"A range runs forwards, for at most {MAX_DAYS} days.")
    if local_now.hour < SMALL_HOURS_END and len(sides) == 1:
        if opening.keys() & {"tomorrow", "day_after"}:
            waking = days.first - timedelta(1)
            days = DayRange(waking, waking if hours else days.last)
        elif opening.keys() - {"today"} == {"night"}:
            hours = range(6)
    if hours and "night" in opening and opening.keys() & CLOCK_TIMES and hours.start < 6:
        # "Monday night at 1" falls on Tuesday, unless that night is already under way.
        is_under_way = days.first == local_now.date() and local_now.hour < SMALL_HOURS_END
        if not is_under_way or "tomorrow" in opening:
            days = DayRange(days.first + timedelta(1), days.last + timedelta(1))
    return replace(days, hours=hours)


def clock_time(phrase: str) -> time | None:
    """Return the time in a phrase such as "mon 10pm" or "下午3點半", or None if it has none."""
    try:
        return _clock(_read(phrase)[0])
    except ValueError:
        raise BadArguments(_NO_SUCH_DATE) from None


def _read(phrase: str) -> list[Meanings]:
    if len(phrase) > MAX_PHRASE_LENGTH:
        raise BadArguments(f"A day is at most {MAX_PHRASE_LENGTH} characters. {_HOW_TO_WRITE}")
    text = fold(phrase.replace(",", " ").replace("_", " ").replace("’", "'"))
    reading = best_reading(day_lexicon().find(text))
    sides: list[Meanings] = [{}]
    is_clear = not left_over(text, reading)
    for word in reading:
        if word.meaning == "to":
            sides.append({})
        elif word.meaning != "joiner":
            for meaning in word.meaning.split():
                is_clear &= sides[-1].setdefault(meaning, word.numbers) == word.numbers
    sides = list(filter(None, sides))
    if not is_clear or len(sides) > 2 or (text and not sides):
        raise BadArguments(f"{phrase!r} was not understood. {_HOW_TO_WRITE}")
    return sides or [{}]


def _clock(said: Meanings) -> time | None:
    kind = next((kind for kind in said if kind in CLOCK_TIMES), None)
    if kind is None:
        return None
    hour, minute, *_ = (*((12,) if kind == "twelve" else said[kind]), 0)
    if kind == "after_six":
        hour += 18
    elif hour <= 12:
        if said.keys() & {"am", "dawn", "morning"}:
            hour %= 12
        elif "night" in said:
            hour = hour % 12 + (12 if 6 <= hour < 12 else 0)
        elif said.keys() & {"pm", "afternoon", "evening"}:
            hour = hour % 12 + 12
        elif kind != "clock" and 1 <= hour <= 5:  # Nobody means the night by a bare "3點".
            hour += 12
    return time(hour, 30 if kind == "half_past" else minute)


def _hours(opening: Meanings, closing: Meanings) -> range | None:
    start, end = (_hours_named(side) for side in (opening, closing))
    if not start or not end:
        return start or end
    stop = end.stop + 12 if end.stop <= start.start and end.stop <= 12 else end.stop
    return range(start.start, stop if stop > start.start else 24)


def _hours_named(said: Meanings) -> range | None:
    if (clock := _clock(said)) is not None:
        return range(clock.hour, clock.hour + 1)
    parts = [PARTS_OF_DAY[meaning] for meaning in said if meaning in PARTS_OF_DAY]
    return range(min(p.start for p in parts), max(p.stop for p in parts)) if parts else None


@dataclass(frozen=True)
class _Calendar:
    today: date
    trip: Trip | None
    language: Language | None

    def days(self, said: Meanings, after: date | None = None) -> DayRange:
        """Return the days that `said` names. If it ends a range, `after` is the range's start."""
        named = {kind: numbers for kind, numbers in said.items() if kind not in TIMES_OF_DAY}
        if named.keys() & {"weekday", "weekend", *_WEEKS_AHEAD}:
            others = named.keys() - {"weekday", "weekend", "now", *_WEEKS_AHEAD}
            if not others:
                return self._in_week(named, after)
            days = self.days({kind: named[kind] for kind in others}, after)
            if named.get("weekday") != (days.first.weekday(),):
                raise BadArguments(f"{days.first} is a {days.first:%A}. {_HOW_TO_WRITE}")
            return days
        if named.keys() & {"lunar_day", "lunar_eve"}:  # 過年初三 is that one day.
            named.pop("lunar_new_year", None)
        found = {self._span(kind, numbers, after) for kind, numbers in named.items()}
        if len(found) > 1:
            raise BadArguments(f"That names more than one day. {_HOW_TO_WRITE}")
        return found.pop() if found else DayRange(self.today, self.today)

    def _in_week(self, named: Meanings, after: date | None) -> DayRange:
        weeks = next((ahead for kind, ahead in _WEEKS_AHEAD.items() if kind in named), None)
        monday = self.today + timedelta(7 * (weeks or 0) - self.today.weekday())
        if "weekday" not in named:
            first = monday + timedelta(5 if "weekend" in named else 0)
            return DayRange(max(first, self.today), monday + timedelta(6))
        start = monday if weeks else after or self.today
        return _days_from(start, (named["weekday"][0] - start.weekday()) % 7)

    def _span(self, kind: str, numbers: tuple[int, ...], after: date | None) -> DayRange:
        if kind in _DAYS_AHEAD:
            return _days_from(self.today, *_DAYS_AHEAD[kind])
        if kind == "in_days":
            return _days_from(self.today, numbers[0])
        if kind == "next_days":
            return _days_from(self.today, 0, numbers[0] - 1)
        if kind.startswith("trip"):
            return self._of_trip(kind, numbers)
        if kind.startswith("lunar"):
            new_years = map(lunar_new_year, (self.today.year, self.today.year + 1))
            new_year = next(day for day in new_years if day + _RECENT >= self.today)
            if kind == "lunar_new_year":
                return _days_from(new_year, 0, 4)
            return _days_from(new_year, numbers[0] - 1 if numbers else -1)
        if kind == "day_of_month" or (kind == "bare_number" and after):
            coming = _days_from(after or self.today, 0, 62).dates
            return _days_from(coming[[day.day for day in coming].index(numbers[0])], 0)
        return _days_from(self._date(kind, numbers, after), 0)

    def _of_trip(self, kind: str, numbers: tuple[int, ...]) -> DayRange:
        if not self.trip:
            raise BadArguments(f"No trip is saved. {_HOW_TO_WRITE}")
        first, last = self.trip.first_day, self.trip.last_day
        if kind == "trip":
            return DayRange(self.today if first < self.today <= last else first, last)
        days = _days_from(first, numbers[0] - 1) if numbers else DayRange(last, last)
        if not first <= days.first <= last:
            raise BadArguments(f"The trip runs from {first} to {last}.")
        return days

    def _date(self, kind: str, numbers: tuple[int, ...], after: date | None) -> date:
        if kind == "bare_number":
            raise ValueError(kind)
        if kind in ("year_month_day", "dotted") and numbers[0] > 31:
            kind, numbers = "month_day", (*numbers[1:], numbers[0])
        elif kind == "dotted" or numbers[-1] > 2400:  # Only day-first writers use these.
            kind = "day_month"
        month, day, *year = numbers
        if kind == "day_month" or (kind != "month_day" and not self._is_month_first(month, day)):
            month, day = day, month
        if year:
            return date(self._common_year(year[0]), month, day)
        earliest = after or self.today - _RECENT
        has_passed = (month, day) < (earliest.month, earliest.day)
        return date(earliest.year + has_passed, month, day)

    def _is_month_first(self, first: int, second: int) -> bool:
        if first == second or max(first, second) > 12:
            return first <= second
        if self.language not in MONTH_COMES_FIRST:
            raise BadArguments(f"{first}/{second} can be read two ways. {_HOW_TO_WRITE}")
        return MONTH_COMES_FIRST[self.language]

    def _common_year(self, written: int) -> int:
        years = (written + shift for shift in _ERA_SHIFTS)
        near = [year for year in years if abs(year - self.today.year) <= MAX_YEARS_AWAY]
        if not near:
            raise BadArguments(f"The year must be within {MAX_YEARS_AWAY} years of now.")
        return near[0]


def _days_from(start: date, first: int, last: int | None = None) -> DayRange:
    return DayRange(start + timedelta(first), start + timedelta(first if last is None else last))
