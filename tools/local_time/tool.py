"""Clocks and daylight, worked out offline."""

from datetime import datetime

from domain.place import Place
from domain.results import LocationNeeded
from language.dates import clock_time, resolve_moment
from language.day_words import UnclearDay
from places.whereabouts import whereabouts
from tools.context import DayPhrase, PlaceName, ToolContext
from tools.local_time import unclear_day  # noqa: F401 (registers its view)
from tools.local_time.darkness import Darkness
from tools.local_time.results import LocalTime, WallClock
from tools.local_time.universal import is_universal, universal_time
from tools.tool import tool


@tool(may_end_turn=True)
def get_current_time(
    context: ToolContext,
    location: PlaceName,
    time: DayPhrase = "",
    day: DayPhrase = "",
    to_location: PlaceName = "",
) -> LocalTime:
    """Local time, date and holidays. Converts a time (HH:MM) and day at location to to_location."""
    place = _clock_place(context, location)
    asked = _wall_time(context, place, time, day) if time or day else None
    moment = asked or context.now()
    other = _clock_place(context, to_location) if to_location else _user_elsewhere(context, place)
    # With no place known, UTC stands in for the calendar, and its clock is no answer.
    is_about_a_day = bool(asked or (day and is_universal(place)))
    return LocalTime(
        WallClock.at(place, moment, context.chat.language),
        WallClock.at(other, moment, context.chat.language) if other else None,
        is_conversion=bool(to_location),
        asked=asked,
        is_date_only=is_about_a_day and not (time or to_location or clock_time(day)),
        is_other_home=bool(other and not to_location and _is_only_home_known(context)),
    )


@tool()
def check_darkness(context: ToolContext, location: PlaceName) -> Darkness:
    """Whether it is dark now, and the next sunset or sunrise."""
    return Darkness.at(context.places.resolve(location), context.now())


def _clock_place(context: ToolContext, name: str) -> Place:
    return universal_time(name) or context.places.resolve(name)


def _wall_time(context: ToolContext, place: Place, time: str, day: str) -> datetime | None:
    now = context.now_at(place)
    trip, language = context.chat.preferences.trip, context.chat.language
    asked = resolve_moment(day, time, now, trip, language, by_calendar=True)
    if time and asked.clock is None:
        raise UnclearDay("unread", "That is no clock time.", time)
    if asked.clock is None and asked.day == now.date():
        return None
    return datetime.combine(asked.day, asked.clock or now.time().replace(fold=0), place.zone)


def _is_only_home_known(context: ToolContext) -> bool:
    saved = context.chat.preferences
    is_placed = saved.pin or (saved.trip and saved.trip.place_at(context.now()))
    return not is_placed and whereabouts(context.chat, context.now()) == saved.home


def _user_elsewhere(context: ToolContext, place: Place) -> Place | None:
    try:
        here = context.places.resolve("here")
    except LocationNeeded:
        return None
    return here if here.timezone != place.timezone else None
