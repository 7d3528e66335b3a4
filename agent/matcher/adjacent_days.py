"""Reads "the next day" and "the day before", which count from the day last looked up."""

from dataclasses import replace
from datetime import date, timedelta

from agent.matcher.background import Background
from agent.matcher.reading import DAY, Reading
from domain.results import BadArguments
from language.dates import resolve_days

COUNTED = "counted"
"""Marks a date that was counted from the day last looked up."""
_DATE = frozenset({DAY, "year_month_day", COUNTED})


def with_adjacent_day(reading: Reading, background: Background) -> Reading:
    """Return the reading with such a word as a date. With no day to count from, it is unknown."""
    if not reading.has("day_on", "day_back") or not (span := _last_asked(background)):
        return reading
    days = {"day_back": span[0] - timedelta(1), "day_on": span[1] + timedelta(1)}
    pieces = list(reading.pieces)
    for piece in reading.pieces:
        for meaning in piece.meanings & days.keys():
            pieces[piece.position] = replace(piece, text=str(days[meaning]), meanings=_DATE)
    return Reading(reading.written, tuple(pieces))


def _last_asked(background: Background) -> tuple[date, date] | None:
    """Return the first and last day of the last turn's weather, if its calls agree on them."""
    last, chat = background.last, background.chat
    if not last or not last.places or not last.calls:
        return None
    then, spans = last.at.astimezone(last.places[0].zone), set()
    for call in last.calls:
        day = call.values.get("day") or ""
        is_dated = call.name == "get_weather_forecast" and day and not call.values.get("days")
        if not is_dated and call.name != "get_current_weather":
            return None
        try:
            span = resolve_days(str(day), then, chat.preferences.trip, chat.language)
        except BadArguments:
            return None
        spans.add((span.first, span.last))
    return spans.pop() if len(spans) == 1 else None
