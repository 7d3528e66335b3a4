"""Puts a phrase's days and hours together, across midnight and across "to"."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from language.day_calendar import DayCalendar, DayRange
from language.day_words import CLOCK_TIMES, NIGHTS, TIMES_OF_DAY, Meanings, UnclearDay, has_time
from language.hours import HOUR, clock_of, hours_between, hours_of
from language.written_dates import DATES

MAX_DAYS = 366
SMALL_HOURS_END = 4
_NIGHT_ENDS = 6
# From this hour so little of the date is left that "tonight" runs on until morning.
_LATE_EVENING = 21
_DAY = timedelta(1)
_DATED = frozenset({*DATES, "day_of_month"})
_MONTHS = frozenset({"last_month", "this_month", "next_month", "in_months"})
_WEEKS = frozenset({"last_week", "this_week", "next_week", "week_after_next"})


def _days(calendar: DayCalendar, said: Meanings, after: date | None = None) -> DayRange:
    try:
        days = calendar.days(said, after)
    except (ValueError, OverflowError):
        raise UnclearDay("impossible", "There is no such date.") from None
    return _checked(days)


def _checked(days: DayRange) -> DayRange:
    if not 0 <= (days.last - days.first).days < MAX_DAYS:
        raise UnclearDay("impossible", f"A range runs forwards, for at most {MAX_DAYS} days.")
    return days


def single_span(said: Meanings, calendar: DayCalendar, local_now: datetime) -> DayRange:
    """Return the days and hours of a phrase that has no "to"."""
    days = replace(_days(calendar, said), hours=hours_of(said))
    if "night_before" in said:  # "В ночь на субботу" begins on Friday.
        return _starting_in_its_day(replace(days, first=days.first - _DAY, last=days.last - _DAY))
    is_night = not said.keys().isdisjoint(NIGHTS)
    is_tonight = is_night and said.keys().isdisjoint(CLOCK_TIMES) and _is_today(said)
    if is_tonight and days.hours:
        hour = local_now.hour
        if hour < SMALL_HOURS_END:
            return replace(days, hours=range(hour, _NIGHT_ENDS))
        stop = 24 + _NIGHT_ENDS if hour >= _LATE_EVENING else days.hours.stop
        return replace(days, hours=range(max(hour, days.hours.start), stop))
    return _starting_in_its_day(_as_meant_at_night(days, said, local_now))


def _is_today(said: Meanings) -> bool:
    return said.keys() - TIMES_OF_DAY <= {"today", "now"}


def _as_meant_at_night(days: DayRange, said: Meanings, local_now: datetime) -> DayRange:
    """Count from the day before, in the small hours, where people who are still up would."""
    if local_now.hour >= SMALL_HOURS_END:
        return days
    if said.keys() & {"tomorrow", "day_after"}:
        waking = days.first - _DAY
        return replace(days, first=waking, last=waking if days.hours else days.last)
    if _is_today(said) and days.hours and days.hours.start >= 24 and "twelve" not in said:
        return replace(days, first=days.first - _DAY, last=days.last - _DAY)
    return days


def _starting_in_its_day(days: DayRange) -> DayRange:
    if not (hours := days.hours) or hours.start < 24:
        return days
    return DayRange(days.first + _DAY, days.last + _DAY, range(hours.start - 24, hours.stop - 24))


def span_between(
    opening: Meanings, closing: Meanings, calendar: DayCalendar, now: datetime
) -> DayRange:
    """Return the days and hours from one side of "to" through the other."""
    return _starting_in_its_day(_between(opening, closing, calendar, now))


def _between(
    opening: Meanings, closing: Meanings, calendar: DayCalendar, now: datetime
) -> DayRange:
    if "night_before" in opening | closing:
        raise UnclearDay("conflict", "Give each end of the range as a day.")
    if "next_days" in closing and ("bare_number" in opening or has_time(opening)):
        raise UnclearDay("conflict", "The range could be of days or hours.")  # "С 2 до 4 дня"
    opening, closing = _with_shared_day(*_completed(opening, closing))
    if not opening.keys() - TIMES_OF_DAY and not has_time(closing):  # "2時から 水曜"
        raise UnclearDay("conflict", "The range starts at an hour and ends at a day.")
    days = _days(calendar, opening)
    start = hours_of(opening)
    if opening.keys() == {"now"} and hours_of(closing):
        start = range(now.hour, now.hour + 1)
    if not closing.keys() - TIMES_OF_DAY:
        hours = hours_between(opening, closing, start or range(1))
        return _as_meant_at_night(replace(days, hours=hours), opening, now)
    days = _checked(DayRange(days.first, _days(calendar, closing, after=days.first).last))
    end = hours_of(closing)
    if not start or not end:  # "Monday to Friday, mornings" means each morning.
        return replace(days, hours=end if "now" not in opening else None)
    clock = clock_of(closing)
    is_on_the_hour = clock is not None and not clock % HOUR
    stop = end.stop - is_on_the_hour + (days.last - days.first) // HOUR
    if stop <= start.start:
        raise UnclearDay("impossible", "A range runs forwards.")
    is_one_stretch = stop - start.start <= 25
    return DayRange(days.first, days.first, range(start.start, stop)) if is_one_stretch else days


def _with_shared_day(opening: Meanings, closing: Meanings) -> tuple[Meanings, Meanings]:
    """Move a day that follows both times to the first of them, as in "6 to 8pm Friday"."""
    start = hours_of(opening)
    if not start or opening.keys() - TIMES_OF_DAY or next(iter(closing)) not in TIMES_OF_DAY:
        return opening, closing
    timed = {kind: numbers for kind, numbers in closing.items() if kind in TIMES_OF_DAY}
    hours = hours_between(opening, timed, start)
    # "10pm to 2am tomorrow" starts today, and "10pm to 2am tomorrow night" does not.
    if "tomorrow" in closing and NIGHTS.isdisjoint(closing) and hours and hours.stop > 24:
        return opening, closing
    return opening | {kind: each for kind, each in closing.items() if kind not in timed}, timed


def _completed(opening: Meanings, closing: Meanings) -> tuple[Meanings, Meanings]:
    """Read a bare number as the same kind of thing as the range's other end: "4-8 Jan", "7-9pm"."""
    said = opening.keys() | closing.keys()
    if "bare_number" in opening and "bare_number" in closing:
        if said & _MONTHS or (said & _WEEKS and said.isdisjoint(("weekday", "weekend"))):
            raise UnclearDay("conflict", "The numbers could be dates or hours.")
        if len(said) == 1:
            return opening, closing
        return _number_as("hour", opening), _number_as("hour", closing)
    if opening.keys() == {"bare_number"}:
        if next(iter(closing)) == "day_month":
            return {"day_month": (*opening["bare_number"], *closing["day_month"][1:])}, closing
        if not has_time(closing) and closing.keys().isdisjoint(_DATED):
            raise UnclearDay("conflict", "The number could be a date or an hour.")
    return _like(opening, closing), _like(closing, opening)


def _like(said: Meanings, other: Meanings) -> Meanings:
    if "bare_number" not in said:
        return said
    if "day_month" in other and len(said) == 1 and other.keys().isdisjoint(CLOCK_TIMES):
        return {"day_month": (*said["bare_number"], *other["day_month"][1:])}
    if other.keys() & CLOCK_TIMES or (other.keys().isdisjoint(_DATED) and len(said | other) > 1):
        if "after_dawn" in other and other["after_dawn"] <= (5,):  # Both count from six.
            return _number_as("after_dawn" if said["bare_number"] <= (5,) else "hour", said)
        return _number_as("after_six" if "after_six" in other else "hour", said)
    return said


def _number_as(kind: str, said: Meanings) -> Meanings:
    """Give the bare number a meaning, in its place: the order tells which end a day belongs to."""
    if kind in said:
        raise UnclearDay("conflict", "One end of the range has two hours.")
    return {kind if each == "bare_number" else each: numbers for each, numbers in said.items()}
