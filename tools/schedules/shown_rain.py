"""Records the wet days that a card has shown, so that no push calls them news."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta

from domain.results import Outcome
from store.database import DATABASE_FAULTS
from tools.context import ToolContext
from tools.schedules.store import Told, WarningsTold, told_key
from tools.weather.outlook import Outlook
from tools.weather.results import WeatherForecast

# Not the event's own id, whose records a check takes to be left over from a crash.
_ON_A_CARD = "card"


def day_key(day: Outlook) -> str:
    return told_key(round(day.place.latitude, 1), round(day.place.longitude, 1), day.day)


def wet_day_told(day: Outlook, event_id: str) -> Told:
    """Return the record of a wet day. Snow or ice ranks above rain, so that it is still news."""
    day_end = datetime.combine(day.day + timedelta(1), time(), day.place.zone)
    return Told(event_id, day_end.astimezone(UTC), 1 if day.falls == "rain" else 2)


def note_days_shown(context: ToolContext, days: Iterable[Outlook]) -> None:
    """Record the wet days. One now shown as dry is forgotten, so that rain is news again."""
    book = context.store[WarningsTold]
    stored = book.load(context.chat.id)
    told = dict(stored)
    for day in days:
        if day.verdict == "wet":
            told[day_key(day)] = wet_day_told(day, _ON_A_CARD)
        elif day.verdict == "dry":
            told.pop(day_key(day), None)
    if told != stored:
        book.save(context.chat.id, told)


def note_forecasts_shown(context: ToolContext, outcomes: Iterable[Outcome]) -> None:
    """Record the whole days of a reply's forecasts that are on the trip or have a day plan."""
    saved = context.chat.preferences
    planned = {entry.start.day for entry in saved.notebook if entry.kind == "plan" and entry.start}
    days = [
        day
        for outcome in outcomes
        if isinstance(outcome.result, WeatherForecast)
        for day in outcome.result.days
        if not day.asked_hours
        and (day.day in planned or (saved.trip and saved.trip.place_on(day.day)))
    ]
    if days:
        with suppress(*DATABASE_FAULTS):  # A needless push later is better than no answer now.
            note_days_shown(context, days)
