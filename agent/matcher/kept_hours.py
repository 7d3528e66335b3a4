"""Carries the hours of a question over to another day: "tomorrow at 3", then "and Friday?"."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from agent.matcher.adjacent_days import COUNTED
from agent.matcher.asked_days import AskedDays
from domain.results import BadArguments
from language.dates import DayRange, resolve_days
from language.day_words import CLOCK_TIMES, PARTS_OF_DAY, has_time, read_sides, without_times

_MOST_DAYS = 2


def with_earlier_hours(day: str, call: dict[str, Any], asked: AskedDays) -> str:
    """Return `day` with the hours of the earlier `call`, if the message only changes the day."""
    reading, background, earlier = asked.reading, asked.background, str(call.get("day") or "")
    last, chat = background.last, background.chat
    if not earlier or not last or reading.has("weather", "sky"):
        return day
    then = background.on_clock_of(last)
    now = background.now.astimezone(then.tzinfo)

    def resolve(phrase: str, at: datetime) -> DayRange:
        return resolve_days(phrase, at, chat.preferences.trip, chat.language)

    with suppress(BadArguments):
        before, wanted, sides = resolve(earlier, then), resolve(day, now), read_sides(earlier)
        if not before.hours or not any(map(has_time, sides)) or len(wanted.dates) > _MOST_DAYS:
            return day
        said = sides[0]
        is_later_today = "today" in said and CLOCK_TIMES.isdisjoint(said)
        if is_later_today and reading.has_day("tomorrow") and call.get("about") != "frost":
            return day  # After "tonight", people mean the whole of tomorrow.
        parts = [part for part in PARTS_OF_DAY if part in said]
        if len(sides) == 1 and parts and said.keys().isdisjoint(("night_before", *CLOCK_TIMES)):
            timed = " ".join((day, *(part.replace("_", " ") for part in parts)))
        else:
            named = day
            with suppress(BadArguments):  # "Monday night at 1" is on Tuesday.
                shift = before.first - resolve(without_times(earlier), then).first
                if abs(shift) == timedelta(1) and not reading.has_day(COUNTED):
                    named = str(wanted.first + shift)
            timed = f"{named} {_clock_text(before.hours)}"
        days = resolve(timed, now)
        if days.hours and (now.date() - days.last).days * 24 + now.hour < days.hours.stop:
            return timed
    return day


def _clock_text(hours: range) -> str:
    start = f"{hours.start:02}:00"
    return start if len(hours) == 1 else f"{start}-{hours.stop % 24:02}:00"
