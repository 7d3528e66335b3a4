"""Works out the dates that the day words in a phrase name.

Weeks begin on Monday, so "next Friday" is the Friday of next week. "This week" alone is the
seven days from today, as its button is.
"""

from calendar import monthrange
from dataclasses import dataclass, replace
from datetime import date, timedelta

from domain.language import Language
from domain.trip import Trip
from language.day_words import TIMES_OF_DAY, Meanings, UnclearDay
from language.lunar_dates import lunar_days, narrowed_to_new_year
from language.written_dates import DATES, written_date

_DAYS_AHEAD = {
    "third_day_before": (-3, -3),
    "day_before": (-2, -2),
    "yesterday": (-1, -1),
    "now": (0, 0),
    "today": (0, 0),
    "tomorrow": (1, 1),
    "day_after": (2, 2),
    "third_day": (3, 3),
    "fourth_day": (4, 4),
    "fortnight": (14, 14),
    "today_and_tomorrow": (0, 1),
    "tomorrow_and_after": (1, 2),
    "few_days": (0, 4),
    "seven_days": (0, 6),
}
# Days for each one counted.
_STEPS = {"in_days": 1, "days_ago": -1, "in_weeks": 7, "weeks_ago": -7}
_LENGTHS = {"next_days": 1, "next_weeks": 7}
_WEEKS_AHEAD = {
    "week_before_last": -2,
    "last_week": -1,
    "this_week": 0,
    "rest_of_week": 0,
    "next_week": 1,
    "week_after_next": 2,
    "third_week": 3,
}
_MONTHS_AHEAD = {"last_month": -1, "this_month": 0, "next_month": 1}
FEASTS = {
    "new_year": (1, 1, 1),
    "orthodox_christmas": (1, 7, 1),
    "valentine": (2, 14, 1),
    "songkran": (4, 13, 3),
    "halloween": (10, 31, 1),
    "christmas_eve": (12, 24, 1),
    "christmas": (12, 25, 1),
    "new_years_eve": (12, 31, 1),
}
"""The month, the day and the length in days."""
_IN_A_MONTH = frozenset({"day_of_month", "nth_weekday", "final_weekday", "final_day"})
_MONTH_END_DAYS = 5
_SATURDAY = 5


@dataclass(frozen=True)
class DayRange:
    first: date
    last: date
    hours: range | None = None
    """Local hours of each day, when the phrase named some: "8am" is range(8, 9). They start
    before 24, and may run past it: "10pm to 2am" is range(22, 27)."""

    @property
    def dates(self) -> list[date]:
        return [self.first + timedelta(n) for n in range((self.last - self.first).days + 1)]


def days_from(start: date, first: int, last: int | None = None) -> DayRange:
    return DayRange(start + timedelta(first), start + timedelta(first if last is None else last))


def _conflict() -> UnclearDay:
    return UnclearDay("conflict", "That names more than one day.")


@dataclass(frozen=True)
class DayCalendar:
    today: date
    trip: Trip | None
    language: Language | None

    def days(self, said: Meanings, after: date | None = None) -> DayRange:
        """Return the days that `said` names. If it ends a range, `after` is the range's start.

        Raises ValueError for a date that does not exist.
        """
        named = {kind: numbers for kind, numbers in said.items() if kind not in TIMES_OF_DAY}
        if "weeks_from" in named:  # "A week from Friday"
            weeks = _count(named.pop("weeks_from"))
            return days_from(self.days(named, after).first, 7 * weeks)
        if named.pop("this_year", None) is not None:
            return self._this_year(named)
        if named.pop("upcoming", None) is not None and self.today.weekday() >= _SATURDAY:
            named["next_week"] = ()  # At the weekend, 次の土日 is the one after it.
        named = narrowed_to_new_year(named)
        in_week = {"weekday", "last_weekday", "weekend", *_WEEKS_AHEAD}
        if named.keys() & {"weekday", "weekend"}:
            in_week |= {"in_weeks", "weeks_ago"}
        week = {kind: named.pop(kind) for kind in in_week & named.keys()}
        found = set()
        if (kinds := named.keys() & _IN_A_MONTH) and (months := named.keys() & _MONTHS_AHEAD):
            kind, month = min(kinds), min(months)
            del named[month]
            first = self._month(_MONTHS_AHEAD[month])
            found.add(days_from(_in_month(first, kind, named.pop(kind)), 0))
        if "month_end" in named:
            ahead = [_MONTHS_AHEAD[kind] for kind in named.keys() & _MONTHS_AHEAD] or [0]
            named = {k: each for k, each in named.items() if k not in ("month_end", *_MONTHS_AHEAD)}
            found |= set(map(self._month_end, ahead))
        found |= {self._span(kind, numbers, after) for kind, numbers in named.items()}
        if len(found) > 1:
            raise _conflict()
        if not found:
            return self._in_week(week, after) if week else DayRange(self.today, self.today)
        days = found.pop()
        if week.keys() == {"weekday"} and days.first == days.last:
            if week["weekday"] != (days.first.weekday(),):
                raise UnclearDay("conflict", f"{days.first} is a {days.first:%A}.")
        elif week and not set(days.dates) <= set((in_it := self._in_week(week, after)).dates):
            if "now" not in named:
                raise _conflict()
            return in_it
        return days

    def _this_year(self, named: Meanings) -> DayRange:
        """Return this year's date or feast, even if it has passed."""
        start = date(self.today.year, 1, 1)
        if named.keys() <= {*DATES, *FEASTS, "coming_of_age"} and named:
            days = replace(self, today=start).days(named, after=start)
            if days.first.year == start.year:
                return days
        raise UnclearDay("unread", "That names no one day of this year.")

    def _in_week(self, named: Meanings, after: date | None) -> DayRange:
        today = self.today
        weeks = {ahead for kind, ahead in _WEEKS_AHEAD.items() if kind in named}
        weeks |= {_STEPS[kind] // 7 * _count(named[kind]) for kind in named.keys() & _STEPS}
        if len(weeks) > 1 or ("last_weekday" in named and len(named) > 1):
            raise _conflict()
        ahead = min(weeks, default=None)
        monday = today + timedelta(7 * (ahead or 0) - today.weekday())
        if "last_weekday" in named:
            return days_from(today, -((today.weekday() - named["last_weekday"][0]) % 7 or 7))
        if "weekday" in named:
            weekday = named["weekday"][0]
            if "weekend" in named and weekday < _SATURDAY:
                raise _conflict()
            # At the weekend, "this week's Monday" is the coming one.
            is_coming = ahead is None or (ahead == 0 and today.weekday() >= _SATURDAY)
            start = (after or today) if is_coming else monday
            return days_from(start, (weekday - start.weekday()) % 7)
        if named.keys() == {"this_week"}:
            return days_from(today, 0, 6)
        days = days_from(monday, _SATURDAY if "weekend" in named else 0, 6)
        return days if ahead else DayRange(max(days.first, today), days.last)

    def _span(self, kind: str, numbers: tuple[int, ...], after: date | None) -> DayRange:
        if kind in _DAYS_AHEAD:
            return days_from(self.today, *_DAYS_AHEAD[kind])
        if kind in _STEPS:
            return days_from(self.today, _STEPS[kind] * _count(numbers))
        if kind in _LENGTHS:
            return days_from(self.today, 0, _LENGTHS[kind] * _count(numbers) - 1)
        if kind in _MONTHS_AHEAD or kind == "in_months":
            return self._of_month(kind, numbers)
        if kind in FEASTS:
            month, day, length = FEASTS[kind]
            starts = (date(self.today.year + ahead, month, day) for ahead in (0, 1))
            spans = (days_from(start, 0, length - 1) for start in starts)
            return next(span for span in spans if span.last >= self.today)
        if kind == "coming_of_age":  # The second Monday of January
            eighths = (date(self.today.year + ahead, 1, 8) for ahead in (0, 1))
            mondays = (days_from(eighth, -eighth.weekday() % 7) for eighth in eighths)
            return next(monday for monday in mondays if monday.last >= self.today)
        if kind == "week_start":
            return days_from(self.today, 7 - self.today.weekday())
        if kind.startswith("trip"):
            return self._of_trip(kind, numbers)
        if kind.startswith("lunar"):
            return DayRange(*lunar_days(kind, numbers, self.today, after))
        if kind == "day_of_month" or (kind == "bare_number" and after):
            coming = days_from(after or self.today, 0, 62).dates
            return days_from(coming[[day.day for day in coming].index(numbers[0])], 0)
        if kind not in DATES:
            raise UnclearDay("unread", "That names no day.")
        return days_from(written_date(kind, numbers, self.today, self.language, after), 0)

    def _month(self, ahead: int) -> date:
        year, month = divmod(self.today.year * 12 + self.today.month - 1 + ahead, 12)
        return date(year, month + 1, 1)

    def _month_end(self, ahead: int) -> DayRange:
        days = days_from(self._month(ahead + 1), -_MONTH_END_DAYS, -1)
        return days if ahead else DayRange(max(days.first, self.today), days.last)

    def _of_month(self, kind: str, numbers: tuple[int, ...]) -> DayRange:
        first = self._month(_MONTHS_AHEAD.get(kind, _count(numbers)))
        length = monthrange(first.year, first.month)[1]
        if kind == "in_months":
            return days_from(first, min(self.today.day, length) - 1)
        return days_from(first, self.today.day - 1 if kind == "this_month" else 0, length - 1)

    def _of_trip(self, kind: str, numbers: tuple[int, ...]) -> DayRange:
        if not self.trip:
            raise UnclearDay("no_trip", "No trip is saved.")
        first, last = self.trip.first_day, self.trip.last_day
        if kind == "trip":
            return DayRange(self.today if first < self.today <= last else first, last)
        days = DayRange(last, last) if kind == "trip_end" else days_from(first, _count(numbers) - 1)
        if not first <= days.first <= last:
            raise UnclearDay("off_trip", f"The trip runs from {first} to {last}.")
        return days


def _in_month(first: date, kind: str, numbers: tuple[int, ...]) -> date:
    """Return a day of the month that begins on `first`. Raises ValueError if it has none such."""
    last = first.replace(day=monthrange(first.year, first.month)[1])
    if kind == "nth_weekday":
        count, weekday = numbers
        return first.replace(day=(weekday - first.weekday()) % 7 + 7 * count - 6)
    if kind == "final_weekday":
        return last - timedelta((last.weekday() - numbers[0]) % 7)
    return last if kind == "final_day" else first.replace(day=_count(numbers))


def _count(numbers: tuple[int, ...]) -> int:
    """Return a phrase's number. One that has none, such as "in a week", counts one."""
    return numbers[0] if numbers else 1
