"""From a phrase such as "明天晚上" or "next fri 8pm" to dates and hours at the destination.

Before 04:00 people disagree on what "tomorrow" is, so it covers both readings: the day they will
wake to and the one after. With an hour or a part of the day it is the first of those, and
"tonight" is the night in progress. A phrase that is not read whole raises UnclearDay.
"""

import re
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta

from domain.language import Language
from domain.trip import Trip
from language.day_calendar import DayCalendar
from language.day_calendar import DayRange as DayRange
from language.day_spans import single_span, span_between
from language.day_words import (
    CLOCK_TIMES,
    NIGHTS,
    TIMES_OF_DAY,
    Meanings,
    UnclearDay,
    has_time,
    read_sides,
)
from language.folding import fold
from language.hours import clock_of, is_either_half, part_of_day

_DAY = timedelta(1)
# The coldest hour is about sunrise, which in winter is well after six.
_MORNING = 8
_MINUTES_AHEAD = {"in_hours": (60, 1), "in_minutes": (1,), "half_hour": (30,)}
_PLUS_MINUTES = re.compile(r"\+ ?([0-9]{1,6})")
_DOTTED_TIME = re.compile(r"^(\d\d?)\.(\d\d)$")
_WITH_OFFSET = re.compile(
    r"\d{4}-\d\d-\d\d(?:t\d\d:\d\d(?::[\d.]+)?(?:z|[+-]\d\d:?\d\d)"
    r"| \d\d:\d\d(?::[\d.]+)?(?:z|\+\d\d:?\d\d))"
)


@dataclass(frozen=True)
class DayAndTime:
    day: date
    clock: time | None
    recurs_after: timedelta | None = None
    """How soon the same words fit again: a day for "07:00", a week for "Monday"."""
    is_dated: bool = True
    """Whether the words named a day."""
    last_day: date | None = None
    """Set when the words named several days, of which `day` is the first."""
    is_exact: bool = False
    """Whether it is one instant on every clock, as "+30" and an ISO time with an offset are."""
    has_part_of_day: bool = False


def resolve_days(
    phrase: str, local_now: datetime, trip: Trip | None = None, language: Language | None = None
) -> DayRange:
    """Return the days and hours that a phrase names, or today for a blank one.

    Without `language`, a date that reads two ways ("1/4") raises UnclearDay.
    """
    sides = _read(phrase, local_now)
    calendar = DayCalendar(local_now.date(), trip, language)
    if moment := _from_now(sides[0], local_now) if len(sides) == 1 else None:
        return DayRange(moment.date(), moment.date(), range(moment.hour, moment.hour + 1))
    if len(sides) > 1:
        return span_between(sides[0], sides[1], calendar, local_now)
    days = single_span(sides[0], calendar, local_now)
    if days.hours and sides[0].keys() <= {"today", "hour", "half"} and is_either_half(sides[0]):
        evening = days.hours.start + 12
        if days.hours.stop <= local_now.hour <= evening < 24:  # At noon, "at 7" is still to come.
            return replace(days, hours=range(evening, evening + 1))
    return days


def until_morning(days: DayRange, phrase: str, local_now: datetime) -> DayRange:
    """Return the `days` of a phrase, run on until 08:00 if it ends with a night and no hour."""
    said, hours = _read(phrase, local_now)[-1], days.hours
    if not hours or NIGHTS.isdisjoint(said) or not CLOCK_TIMES.isdisjoint(said):
        return days
    return replace(days, hours=range(hours.start, _MORNING + (24 if hours.stop > _MORNING else 0)))


def resolve_moment(
    day: str,
    time_of_day: str,
    local_now: datetime,
    trip: Trip | None = None,
    language: Language | None = None,
    *,
    by_calendar: bool = False,
) -> DayAndTime:
    """Read a day and a time together: "Friday night" and "00:30" are Saturday's 00:30.

    Either may hold both, or be blank, and the time may be "+minutes". `by_calendar` makes
    "tomorrow" the next date even in the small hours.
    """
    if plus := _PLUS_MINUTES.fullmatch(fold(time_of_day)):
        timed: list[Meanings] = [{"in_minutes": (int(plus[1]),)}]
    else:
        timed = _read(_DOTTED_TIME.sub(r"\1:\2", fold(time_of_day)), local_now)
    opening, *closing = _read(day, local_now)
    if len(timed) > 1 or any(map(has_time, closing)):
        raise UnclearDay("conflict", "Give one time, not a range.")
    said = _merged(opening, _with_hour(timed[0]))
    if moment := _from_now(said, local_now):
        return DayAndTime(moment.date(), moment.time(), is_exact=True)
    if by_calendar and said.keys() & {"tomorrow", "day_after"}:
        local_now = local_now.replace(hour=12)
    calendar = DayCalendar(local_now.date(), trip, language)
    days = single_span(said, calendar, local_now)
    last = span_between(opening, closing[0], calendar, local_now).last if closing else days.last
    named = said.keys() - TIMES_OF_DAY
    recurs_after = 7 * _DAY if named == {"weekday"} and not closing else None
    if not named:
        recurs_after = _DAY / 2 if is_either_half(said) else _DAY
    return DayAndTime(
        days.first,
        _on_the_clock(clock_of(said)),
        recurs_after,
        is_dated=bool(named),
        last_day=last if last > days.first else None,
        is_exact=any(_WITH_OFFSET.search(fold(each)) for each in (day, time_of_day)),
        has_part_of_day=bool(part_of_day(said)),
    )


def clock_time(phrase: str) -> time | None:
    """Return the time in a phrase such as "mon 10pm" or "下午3點半", or None if it has none."""
    said = read_sides(phrase)[0]
    return _on_the_clock(clock_of(_with_hour(said) if has_time(said) else said))


def _on_the_clock(since_midnight: timedelta | None) -> time | None:
    if since_midnight is None:
        return None
    return time(*divmod(since_midnight.seconds // 60, 60))


def _read(phrase: str, local_now: datetime) -> list[Meanings]:
    """Read a phrase, with any ISO time that has an offset first moved to the local clock."""

    def localised(written: re.Match[str]) -> str:
        try:
            moment = datetime.fromisoformat(written[0].upper()).astimezone(local_now.tzinfo)
        except (ValueError, OverflowError):
            raise UnclearDay("impossible", "There is no such date or time.") from None
        return f"{moment:%Y-%m-%d %H:%M}"

    text, replaced = _WITH_OFFSET.subn(localised, fold(phrase))
    sides = read_sides(text if replaced else phrase)
    return [_with_hour(sides[0])] if len(sides) == 1 and has_time(sides[0]) else sides


def _with_hour(said: Meanings) -> Meanings:
    """Read a bare number as the hour, unless there is one already."""
    if "bare_number" not in said or said.keys() & CLOCK_TIMES:
        return said
    return {"hour" if kind == "bare_number" else kind: each for kind, each in said.items()}


def _merged(day: Meanings, timed: Meanings) -> Meanings:
    """Join the meanings of two phrases, which may repeat each other but not disagree."""
    for kind in day.keys() & timed.keys():
        if kind in CLOCK_TIMES:
            agree = _on_the_clock(clock_of(day)) == _on_the_clock(clock_of(day | timed))
        else:
            agree = day[kind] == timed[kind]
        if not agree:
            raise UnclearDay("conflict", "`day` and `time` disagree.")
    return day | timed


def _from_now(said: Meanings, local_now: datetime) -> datetime | None:
    """Return the moment that a phrase such as "in 2 hours" names, or None if it is not one."""
    if not (kinds := said.keys() & _MINUTES_AHEAD):
        return None
    if len(said.keys() - {"today", "now"}) > 1:
        raise UnclearDay("conflict", "A time from now takes no other day or time.")
    kind = kinds.pop()
    counted = zip(_MINUTES_AHEAD[kind], said[kind] or (1,), strict=False)
    ahead = timedelta(minutes=sum(size * count for size, count in counted))
    return (local_now.astimezone(UTC) + ahead).astimezone(local_now.tzinfo)
