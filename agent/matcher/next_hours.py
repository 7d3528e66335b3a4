"""Reads a new hour beside the one asked before: "Friday at 7pm", then "and at 9?"."""

import re
from contextlib import suppress
from datetime import datetime, time, timedelta

from agent.matcher.asked_days import AskedDays
from domain.results import BadArguments
from language.dates import DayRange, clock_time, resolve_days
from language.day_words import (
    CLOCK_TIMES,
    TIMES_OF_DAY,
    UnclearDay,
    has_time,
    read_sides,
    without_times,
)
from language.hours import is_unmarked

_ZERO_PADDED = re.compile(r"(?<![\d:./-])0\d[:.]\d\d")
_WAKING_HOUR = 6
_EVENING = 17


def names_a_day(phrase: str) -> bool:
    said = {kind for side in read_sides(phrase) for kind in side}
    return bool(said - TIMES_OF_DAY - {"now", "bare_number"})


def with_earlier_day(phrase: str, earlier: str, asked: AskedDays) -> str:
    """Return a phrase that has hours, with the day and half of the day that `earlier` gives it.

    Raises UnclearDay if the hour could be in either half.
    """
    background, sides = asked.background, read_sides(phrase)
    last, chat = background.last, background.chat
    if not earlier or not last:
        return phrase
    then = background.on_clock_of(last)

    def resolve(text: str) -> DayRange:
        return resolve_days(text, then, chat.preferences.trip, chat.language)

    is_dated = names_a_day(phrase)
    if is_dated and asked.reading.has("weather", "sky"):
        return phrase  # It is a new question.
    try:
        before = resolve(earlier)
    except BadArguments:
        if is_dated:
            return phrase
        raise
    named, days = _as_dates(before), before
    with suppress(BadArguments):  # Keep the user's own words where they name only days.
        words = without_times(earlier)
        if not (plain := resolve(words)).hours and "bare_number" not in read_sides(words)[0]:
            named, days = words, plain
    timed = phrase if is_dated else f"{named} {phrase}".strip()
    if not (usual := resolve(timed)).hours or not before.hours:
        return timed
    if not _could_be_either(phrase):
        is_same_day = not is_dated and usual.first == before.first == before.last
        if is_same_day and _follows_the_night(
            usual.hours, before.hours, usual.first == then.date()
        ):
            return f"{before.first + timedelta(1)} {phrase}"
        return timed
    hour = nearest_hour(usual.hours.start, before.hours, earlier)
    day = before.first + timedelta(hour // 24)
    if hour % 24 == usual.hours.start and (is_dated or day == usual.first):
        return timed
    if is_dated or len(sides) > 1 or (before.first < before.last and day != before.first):
        raise _either_half()
    clock = (clock_time(phrase) or time()).replace(hour=hour % 24)
    if datetime.combine(day, time(clock.hour, 59), then.tzinfo) < background.now:
        return timed
    return f"{named if day == days.first else day} {_twelve_hour(clock)}".strip()


def beside_earlier_time(phrase: str, clock: str, earlier: str) -> str:
    """Return `clock`, which is `phrase` as HH:MM, in the half of the day nearest `earlier`."""
    if not _could_be_either(phrase) or not (before := clock_time(earlier)):
        return clock
    hour = nearest_hour(int(clock[:2]), range(before.hour, before.hour + 1))
    if not 0 <= hour < 24:
        raise _either_half()
    return f"{hour:02}{clock[2:]}"


def nearest_hour(hour: int, before: range, written: str = "") -> int:
    """Return the reading of `hour` nearest to `before`, which is `written` so. It may pass 24."""
    middle = (before.start + before.stop - 1) / 2
    readings = (hour % 12 + half for half in (-12, 0, 12, 24, 36))
    nearest, other, *_ = sorted(readings, key=lambda each: abs(each - middle))
    is_tie = abs(other - middle) - abs(nearest - middle) <= 1
    # After "7am", "at 4" is more likely the afternoon than the night before.
    is_before_waking = nearest < _WAKING_HOUR <= before.start
    # Someone who writes 19時 may well mean the morning by 9時.
    counts_to_24 = bool(written) and any(
        said[kind][:1] > (12,) for said in read_sides(written) for kind in CLOCK_TIMES & said.keys()
    )
    if is_tie or is_before_waking or (counts_to_24 and nearest % 24 != hour):
        raise _either_half()
    return nearest


def _follows_the_night(hours: range, before: range, is_today: bool) -> bool:
    """Whether `hours` are the next day's, as "at 2am" is after "Friday night"."""
    if before.start < _EVENING or hours.start >= 12:
        return False
    if is_today or hours.start < _WAKING_HOUR:
        return True
    if before.stop >= 24:
        raise UnclearDay("conflict", "The morning could be before that night or after it.")
    return False


def _could_be_either(phrase: str) -> bool:
    sides = [said for said in read_sides(phrase) if has_time(said)]
    return bool(sides) and all(map(is_unmarked, sides)) and not _ZERO_PADDED.search(phrase)


def _either_half() -> UnclearDay:
    return UnclearDay("conflict", "The hour could be before or after noon.")


def _as_dates(days: DayRange) -> str:
    return str(days.first) if days.first == days.last else f"{days.first}..{days.last}"


def _twelve_hour(clock: time) -> str:
    minutes = f":{clock.minute:02}" if clock.minute else ""
    return f"{clock.hour % 12 or 12}{minutes}{'am' if clock.hour < 12 else 'pm'}"
