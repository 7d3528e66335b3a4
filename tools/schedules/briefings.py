"""Works out a new or changed briefing, and what it says when it is due."""

from dataclasses import replace
from datetime import date, time

from domain.dialogue import ToolCall
from domain.place import Place
from domain.results import BadArguments, LocationNeeded, Outcome
from language.dates import resolve_moment
from language.day_words import UnclearDay
from places.nearness import is_same_town
from places.whereabouts import whereabouts
from tools.context import ToolContext
from tools.schedules.plans import Briefing
from tools.schedules.request import ScheduleRequest
from tools.weather.results import WeatherDown, WeatherForecast

_USUAL_TIME = time(7)


def base_for(context: ToolContext, location: str) -> tuple[Place | None, bool]:
    """Return the place for days outside a trip, and whether a trip takes over from it.

    There is no such place when the user means the trip itself.
    """
    trip, keyword = context.chat.preferences.trip, location.casefold()
    if trip and keyword in ("", "trip", "here", "there"):
        return None, True
    if not location:
        return whereabouts(context.chat, context.now()) or context.places.resolve("there"), True
    base = context.places.resolve(location)
    if trip and any(is_same_town(base, stop.place) for stop in trip.stops):
        return None, True
    return base, keyword in ("here", "home")


def briefing_for(
    context: ToolContext, asked: ScheduleRequest, earlier: Briefing | None
) -> Briefing:
    """Build the briefing. What a change to `earlier` leaves out stays as it was."""
    now, trip, words = context.now(), context.chat.preferences.trip, context.words
    if asked.repeat not in (None, "daily", "weekdays"):
        raise BadArguments(
            "A briefing repeats daily or on weekdays.",
            words("A briefing comes every day or on weekdays."),
        )
    if earlier and not asked.location and (earlier.base or trip):
        base, follows_trip = earlier.base, earlier.follows_trip
    else:
        base, follows_trip = base_for(context, asked.location)
    if (place := base or (trip.stops[0].place if trip else None)) is None:
        raise LocationNeeded
    when = resolve_moment(asked.day, asked.time, context.now_at(place), trip, context.chat.language)
    if when.clock is None and asked.time:
        raise UnclearDay("unread", "That is no clock time.", asked.time)
    draft = earlier or Briefing(_USUAL_TIME, date.min, place)
    draft = replace(
        draft,
        at=draft.at if when.clock is None else when.clock,
        place=place,
        base=base,
        follows_trip=follows_trip,
        earliest_day=when.day if when.is_dated else draft.earliest_day,
        weekdays_only=asked.repeat == "weekdays" if asked.repeat else draft.weekdays_only,
        wet_only=draft.wet_only if asked.wet_only is None else asked.wet_only,
    )
    if (briefing := draft.upcoming(now, trip)) and not briefing.is_dormant:
        return briefing
    raise BadArguments(
        "The trip ends before that time comes round.",
        words("The trip ends before that time comes round."),
    )


def briefing_call(context: ToolContext, briefing: Briefing) -> ToolCall | None:
    """Return the forecast call for a briefing, or None if the trip that it follows is gone."""
    day = briefing.day + briefing.lead
    if (place := briefing.place_on(day, context.chat.preferences.trip)) is None:
        return None
    return ToolCall.of("get_weather_forecast", location=place.reference, day=str(day))


def has_nothing_to_say(outcome: Outcome) -> bool:
    """Whether the lookup brought neither a forecast nor an official warning."""
    result = outcome.result
    if isinstance(result, WeatherDown):
        return not result.warnings.alerts
    return not isinstance(result, WeatherForecast)


def is_dry(outcome: Outcome) -> bool:
    """Whether the forecast is for a dry day, with no official warning."""
    result = outcome.result
    if not isinstance(result, WeatherForecast) or result.outlooks.alerts:
        return False
    return all(day.verdict == "dry" for day in result.outlooks.days)
