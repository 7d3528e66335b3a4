"""A chat's shared itinerary. Anyone in the chat may change it."""

from dataclasses import replace
from datetime import date, timedelta
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from domain.place import Place
from domain.results import BadArguments, Unavailable
from domain.trip import Stop, Trip
from language.dates import DayRange
from tools.context import DayPhrase, PlaceName, ToolContext
from tools.schedules.tool import follow_trip
from tools.tool import tool
from tools.trip.results import Itinerary, NoTrip
from tools.weather.forecast import FORECAST_DAYS
from tools.weather.lookup import outlooks_for
from views.wording import translatable

MAX_STOPS = 20
MAX_TRIP_DAYS = 120


class Stay(BaseModel):
    location: PlaceName
    first_day: DayPhrase


@tool(
    needs_chat=True,
    changes=lambda call: call["action"] != "show",
    confirm_title={
        "set": translatable("Change the trip"),
        "drop": translatable("Drop the trip"),
    },
)
def manage_trip(
    context: ToolContext,
    action: Literal["show", "set", "drop"],
    stays: Annotated[list[Stay], Field(max_length=MAX_STOPS)] | None = None,
    last_day: DayPhrase = "",
    party: Annotated[str, Field(max_length=300)] = "",
) -> Itinerary | NoTrip:
    """The chat's saved trip, with each day's forecast. `stays` replaces all stays; what is left
    out is kept."""
    trip = context.chat.preferences.trip
    was_saved = trip is not None
    if action != "show":
        trip = _changed(context, trip, stays or [], last_day, party) if action == "set" else None
        _save(context, trip)
    if trip is None:
        return NoTrip(was_dropped=was_saved)
    first_day = max(trip.first_day, context.now_at(trip.stops[0].place).date())
    days = (first_day + timedelta(ahead) for ahead in range(FORECAST_DAYS))
    place_days = [(place, day) for day in days if (place := trip.place_on(day))]
    try:
        outlooks = outlooks_for(context, place_days)
    except Unavailable:
        outlooks = None
    return Itinerary(trip, outlooks, context.chat.preferences.units, action == "set")


def _save(context: ToolContext, trip: Trip | None) -> None:
    ahead = trip.last_day - context.now().date() if trip else timedelta()
    lifetime = ahead + timedelta(max(2, context.settings.history_days))
    context.rows.set_preferences(lifetime, trip=trip)
    follow_trip(context, trip)


def _changed(
    context: ToolContext, saved: Trip | None, stays: list[Stay], last_day: str, party: str
) -> Trip:
    stops, stated_end = _stops(context, stays) if stays else (saved.stops if saved else (), None)
    if not stops:
        raise BadArguments("Give `stays`: each place with its first day.")
    if last_day:
        end = _days(context, last_day, stops[-1].place, not_before=stops[-1].first_day).last
    elif stated_end:
        end = stated_end
    elif saved:
        end = saved.last_day
    else:
        raise BadArguments("Give `last_day`. Ask for it if the user has not said.")
    trip = Trip(stops, end, party or (saved.party if saved else ""))
    if end < stops[-1].first_day:
        raise BadArguments(f"The last day, {end}, is before the last stay begins. Give `last_day`.")
    if trip.is_over(context.now()):
        raise BadArguments(f"That trip ended on {end}.")
    if (end - trip.first_day).days >= MAX_TRIP_DAYS:
        raise BadArguments(f"A trip lasts at most {MAX_TRIP_DAYS} days.")
    return trip


def _stops(context: ToolContext, stays: list[Stay]) -> tuple[tuple[Stop, ...], date | None]:
    """Return the stops, and the trip's end if the last stay was given as a range."""
    by_day: dict[date, Stop] = {}
    days, chat = None, context.chat
    for stay in stays:
        place = replace(context, chat=chat).places.resolve(stay.location)
        days = _days(context, stay.first_day, place, not_before=days.first if days else date.min)
        by_day[days.first] = Stop(place, days.first)
        stops = tuple(by_day[day] for day in sorted(by_day))
        # The stays so far settle which namesake the next one means.
        so_far = replace(chat.preferences, trip=Trip(stops, stops[-1].first_day))
        chat = replace(chat, preferences=so_far)
    return stops, days.last if days and days.last > stops[-1].first_day else None


def _days(context: ToolContext, phrase: str, place: Place, not_before: date) -> DayRange:
    """Read a day phrase, a week later if need be: in "Friday to Monday", Monday comes second."""
    now = context.now_at(place)
    days = context.days(phrase, now)
    if days.last < not_before:
        a_week_on = context.days(phrase, now + timedelta(7))
        return a_week_on if a_week_on.first - days.first == timedelta(7) else days
    return days
