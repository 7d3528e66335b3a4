"""Reads a booking's days and times, each on the clock of its own place."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from domain.notebook import JOURNEYS, Moment, NotebookEntry
from domain.results import BadArguments
from language.dates import clock_time
from language.folding import fold
from places.whereabouts import likely_zone
from tools.context import ToolContext

_ISO = re.compile(r"(\d{4}-\d\d-\d\d)[t ](\d\d?:\d\d)(?::[\d.]+)? ?(z|[+-]\d\d:?\d\d)?")


def with_times(
    context: ToolContext, entry: NotebookEntry, start: str, end: str, zones: tuple[str, str]
) -> NotebookEntry:
    """Return the entry with the given times. A part that is left out keeps its value."""
    words = context.words
    start, _, range_end = start.partition("..")
    end = end or range_end
    first = _moment(context, start, zones[0], entry.start, entry.start)
    last = _moment(context, end, zones[1], entry.end, entry.end or first)
    if entry.kind in JOURNEYS and first and last:
        if not end and entry.start and _wall(first) != _wall(entry.start):
            last = None  # The old arrival no longer holds.
        elif end and _lacks_a_day(context, end):
            last = _next_after(first, last)
    if first and last and _runs_backwards(first, last, is_journey=entry.kind in JOURNEYS):
        raise BadArguments(
            "`end` is before `start`. Give both, each in its own local time.",
            words("That would end before it begins, so I did not save it."),
        )
    entry = replace(entry, start=first, end=last)
    # A day's slack, since it may still be yesterday there.
    if (start or end) and (day := entry.last_day) and (context.now().date() - day).days > 1:
        raise BadArguments(
            f"{day} has passed. Check the year.",
            words("{day} has passed, so I did not save it.", day=day),
        )
    return entry


def _moment(
    context: ToolContext, phrase: str, timezone: str, old: Moment | None, base: Moment | None
) -> Moment | None:
    """Read a phrase. One with no day falls on `base`'s, and one with no time keeps `old`'s."""
    if not phrase:
        return old and replace(old, timezone=timezone)
    zone = ZoneInfo(timezone) if timezone else likely_zone(context.chat, context.now())
    if iso := _ISO.fullmatch(fold(phrase)):
        phrase = f"{iso[1]} {iso[2]}"
    if not _lacks_a_day(context, phrase):
        day = context.days(phrase, context.now().astimezone(zone)).first
    elif base:
        day = base.day
    else:
        raise BadArguments(f"{phrase!r} has no day. Ask for it if the user has not said.")
    clock = clock_time(phrase) or (old.clock if old else None)
    if iso and iso[3] and timezone and clock:
        offset = datetime.strptime(iso[3].upper(), "%z").utcoffset()
        if offset != datetime.combine(day, clock, zone).utcoffset():
            raise BadArguments(f"Give the local time in {timezone}, with no offset.")
    return Moment(day, clock, timezone)


def _lacks_a_day(context: ToolContext, phrase: str) -> bool:
    """Whether the phrase is only a time of day, which is when it fits with any date."""
    with suppress(BadArguments):
        long_ago = context.now().date() - timedelta(1000)
        days = [context.days(f"{long_ago + timedelta(n)} {phrase}", context.now()) for n in (0, 1)]
        return all(each.first == each.last for each in days)
    return False


def _next_after(start: Moment, end: Moment) -> Moment:
    """Give an arrival the first day on which its time comes after the departure."""
    if not (start.clock and end.clock):
        return end
    if not (start.timezone and end.timezone):
        if end.clock < start.clock:
            raise BadArguments("Give the day of `end` too.")
        return replace(end, day=start.day)
    days = (replace(end, day=start.day + timedelta(ahead)) for ahead in range(-1, 3))
    return next((each for each in days if not _runs_backwards(start, each)), end)


def _wall(moment: Moment) -> tuple[date, time | None]:
    return moment.day, moment.clock


def _runs_backwards(start: Moment, end: Moment, is_journey: bool = True) -> bool:
    if start.clock and end.clock and start.timezone and end.timezone:
        leaves = datetime.combine(start.day, start.clock, ZoneInfo(start.timezone))
        return datetime.combine(end.day, end.clock, ZoneInfo(end.timezone)) < leaves
    # With a zone unknown, a flight over the date line may land the day before it left.
    slack = 1 if is_journey and not start.timezone == end.timezone != "" else 0
    return (start.day - end.day).days > slack
