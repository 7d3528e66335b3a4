"""A day planned around the weather."""

from concurrent.futures import Future
from datetime import date, datetime, timedelta
from typing import Annotated

from pydantic import Field

from domain.place import Place
from domain.results import NothingFound, Unavailable
from language.folding import fold
from language.holidays import holidays_between
from places.hints import without_hint
from tools.alerts.results import WarningCheck
from tools.context import DayPhrase, PlaceName, ToolContext
from tools.day_plan.bookings import bookings_on
from tools.day_plan.card import plan_title
from tools.day_plan.legs import EASY_PACE, USUAL_PACE
from tools.day_plan.listed_hours import listed_hours, while_open
from tools.day_plan.order import arrange
from tools.day_plan.results import DayPlan, NoTimeLeft
from tools.day_plan.saved import hotel_near, save_plan, saved_stops
from tools.day_plan.slots import Conditions
from tools.day_plan.stops import named_stop
from tools.day_plan.wishes import joined, name_and_minute
from tools.spots.recent import RecentSpots
from tools.spots.shown import visit_day
from tools.spots.sources.sights import RADIUS_KM, Sights
from tools.spots.spot import Spot, SpotQuery, is_exact
from tools.tool import Arguments, tool
from tools.weather.daylight import daylight_on
from tools.weather.lookup import outlooks_for, start_warnings
from tools.weather.outlook import Outlook
from tools.weather.results import Outlooks
from views.wording import translatable

MAX_NAMED_STOPS = 5
_USUAL_HOURS = range(9, 21)
# From this hour, a plan for no day in particular is for tomorrow.
_TOO_LATE_HOUR = 15
_MINUTES_TO_SET_OUT = 15
_LIKELY_STOPS = 12
_MOST_SAVED_STOPS = 4
_CITY_KM = RADIUS_KM["city"]


def _describe(context: ToolContext, call: Arguments) -> list[str]:
    place, when, _ = _place_and_time(context, call["location"], call["day"])
    return [plan_title(place, when, context.words)]


@tool(
    has_outside_text=True,
    changes=lambda call: call["save"],
    is_undoable=True,
    may_end_turn=True,
    describe=_describe,
    confirm_title=translatable("Save to the notebook"),
)
def plan_day(
    context: ToolContext,
    location: PlaceName,
    day: DayPhrase = "",
    must_see: Annotated[tuple[PlaceName, ...], Field(max_length=MAX_NAMED_STOPS)] = (),
    little_walking: bool = False,
    save: bool = False,
) -> DayPlan:
    """Plan a day around rain and bookings. must_see: "Zoo", "Zoo 16:30". save: redo and keep."""
    place, when, hours = _place_and_time(context, location, day)
    weather = _start_forecast(context, place, when, hours)
    famous, failure = _famous(context, place)
    timed = map(name_and_minute, must_see)
    asked = [(name, at, named_stop(context, name, place, famous)) for name, at in timed if name]
    named = [spot for *_, spot in asked if spot]
    origin = place if is_exact(place) else None
    hotel_town = context.places.hotel_stand_in(location, when)
    if named and all(place.distance_km(spot.point) > _CITY_KM for spot in named):
        # A day trip uses the weather and the sights of its destination.
        place = context.places.at(named[0].point, named[0].name)
        weather = _start_forecast(context, place, when, hours)
        famous, failure = _famous(context, place)
        origin = None
    pace = EASY_PACE if little_walking else USUAL_PACE
    now = context.now_at(place)
    is_today = when == now.date()
    # A plan for the whole day has its early and late bookings too.
    span = range(24) if hours == _USUAL_HOURS else hours
    first = max(span.start * 60, now.hour * 60 + now.minute if is_today else 0)
    bookings = bookings_on(context.chat.preferences.notebook, place, when, famous)
    wishes = joined(asked, bookings, range(first, span.stop * 60))
    listed = listed_hours(wishes.stops, when, now)
    fixed = while_open(wishes.fixed, listed, bookings)
    named = [spot for spot in wishes.stops if spot in fixed or spot not in wishes.fixed]
    wished = [spot for spot in saved_stops(context, place, when, famous) if spot not in named]
    wished = [spot for spot in wished if not any(each.is_at(spot) for each in bookings)]
    others = [spot for spot in famous if not any(each.is_at(spot) for each in bookings)]
    wished = wished[: max(0, min(pace.max_stops, _MOST_SAVED_STOPS) - len(named))]
    if not (famous or named or wished):
        link = SpotQuery("sights").map_link(place)
        raise Unavailable(failure.service, failure.reason, link) if failure else NothingFound(link)

    outlook = _outlook(context, weather)
    is_soon = when <= now.date() + timedelta(1)
    warnings = start_warnings(context, [place])()[place] if is_soon else WarningCheck()
    wet_hours = [hour.start.hour for hour in outlook.hours if hour.is_wet] if outlook else []
    conditions = Conditions(
        start=max(hours.start * 60, _earliest_start(now) if is_today else 0),
        end=hours.stop * 60,
        # Under a warning no hour is fit for outdoors, whatever the forecast says.
        wet_hours=frozenset(range(24) if warnings.alerts else wet_hours),
        dusk=_dusk(place, when),
        pace=pace,
        origin=origin or hotel_near(context, place, when),
        fixed=fixed,
        busy=wishes.busy,
        listed_hours=listed,
    )
    if not (visits := arrange([*named, *wished], others, conditions)):
        raise NoTimeLeft(place, when, when + timedelta(1))
    spots = [visit.spot for visit in visits]
    context.providers[RecentSpots].keep(spots)
    missing = [spot for spot in wishes.stops if spot not in spots]
    holidays = holidays_between(place.country_code, when, when, context.chat.language)
    plan = DayPlan(
        place,
        when,
        tuple(visits),
        outlook,
        now,
        units=context.chat.preferences.units,
        is_easy=little_walking,
        must_see=must_see,
        not_found=tuple(map(without_hint, wishes.not_found)),
        bookings=tuple(each.entry for each in bookings),
        left_out=tuple(spot.name for spot in missing if spot not in listed),
        shut=tuple(spot for spot in missing if spot in listed),
        lacks_sights=not famous,
        is_town_for_hotel=place == hotel_town,
        holiday=holidays.get(when, ""),
        warnings=warnings,
    )
    return save_plan(context, plan) if save else plan


def _place_and_time(context: ToolContext, location: str, day: str) -> tuple[Place, date, range]:
    """Return the place, date and hours to plan. Of several days, take the first with time left."""
    place, trip = context.places.resolve(location), context.chat.preferences.trip
    now = context.now_at(place)
    asked = context.days(day, now)
    when = visit_day(context, day, now) or now.date()
    if when == now.date() and now.hour >= _TOO_LATE_HOUR and (not day or asked.last > when):
        when += timedelta(1)
    if trip and not day and fold(location) == "trip":
        when = max(when, trip.first_day)
    if context.places.varies_by_day(location):
        place = context.places.resolve(location, on=when)
    hours = asked.hours or _USUAL_HOURS
    # A single hour ("10am") gives only the start.
    end = max(_USUAL_HOURS.stop, hours.stop) if len(hours) == 1 else hours.stop
    return place, when, range(min(hours.start, 23), min(end, 24))


def _earliest_start(now: datetime) -> int:
    """Return the earliest start in minutes: time to get there, rounded up to a quarter hour."""
    return (now.hour * 60 + now.minute + _MINUTES_TO_SET_OUT + 14) // 15 * 15


def _dusk(place: Place, day: date) -> int:
    sunset = daylight_on(place, day).sunset
    return sunset.hour * 60 + sunset.minute if sunset and sunset.hour >= 12 else 24 * 60


def _famous(context: ToolContext, place: Place) -> tuple[list[Spot], Unavailable | None]:
    sights, language = context.providers[Sights], context.chat.language
    try:
        spots = sights.near(place, language, lambda best: best[:_LIKELY_STOPS], context.deadline)
    except Unavailable as error:
        return [], error
    return spots, None


def _start_forecast(
    context: ToolContext, place: Place, day: date, hours: range
) -> Future[Outlooks]:
    return context.providers.start(lambda: outlooks_for(context, [(place, day)], hours))


def _outlook(context: ToolContext, weather: Future[Outlooks]) -> Outlook | None:
    try:
        return next(iter(weather.result(context.deadline.remaining).days), None)
    except (Unavailable, TimeoutError):
        return None
