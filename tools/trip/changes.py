"""Works out the trip that a call asks for, without saving it."""

from dataclasses import replace
from datetime import date, timedelta

from pydantic import BaseModel

from domain.place import Place
from domain.results import BadArguments
from domain.trip import Stop, Trip
from language.dates import DayRange
from places.nearness import is_same_town
from tools.context import DayPhrase, PlaceName, ToolContext
from tools.notebook.store import day_trip_to
from tools.trip.from_bookings import call_to_set_trip

MAX_TRIP_DAYS = 120
_SAME_SPOT_KM = 1


class Stay(BaseModel):
    location: PlaceName
    first_day: DayPhrase


def changed_trip(context: ToolContext, stays: list[Stay], last_day: str, party: str) -> Trip:
    saved, words = context.chat.preferences.trip, context.words
    stops, stated_end = _stops(context, stays) if stays else (saved.stops if saved else (), None)
    if not stops:
        raise BadArguments("Give `stays`: each place with its first day.", _where_and_when(context))
    if last_day:
        end = _days(context, last_day, stops[-1].place, not_before=stops[-1].first_day).last
    elif stated_end:
        end = stated_end
    elif saved:
        end = saved.last_day
    else:
        detail = "Give `last_day`. Ask for it if the user has not said."
        raise BadArguments(detail, _where_and_when(context))
    trip = Trip(stops, end, party or (saved.party if saved else ""))
    if end < stops[-1].first_day:
        raise BadArguments(
            f"The last day, {end}, is before the last stay begins. Give `last_day`.",
            words("That would end before it begins, so I did not save it."),
        )
    if trip.is_over(context.now()):
        cause = words("{day} has passed, so I did not save it.", day=end)
        raise BadArguments(f"That trip ended on {end}.", cause)
    if (end - trip.first_day).days >= MAX_TRIP_DAYS:
        cause = words("A trip can last up to {limit} days.", limit=MAX_TRIP_DAYS)
        raise BadArguments(f"A trip lasts at most {MAX_TRIP_DAYS} days.", cause)
    # A day trip is kept while that day's stay is in the same town as before.
    for stop in saved.day_trips if saved else ():
        old, new = saved and saved.stay_on(stop.first_day), trip.stay_on(stop.first_day)
        if old and new and is_same_town(old, new):
            trip = day_trip_to(trip, stop.first_day, stop.place)
    return trip


def with_day_trips(context: ToolContext, outings: list[Stay]) -> tuple[Trip, Place]:
    """Return the saved trip with these day trips, and the place of the first."""
    words = context.words
    if not (trip := context.chat.preferences.trip):
        call = call_to_set_trip(context)
        first = call.arguments if call else 'action "set", `stays` and `last_day` (ask if unknown)'
        detail = f"No trip is saved. Call manage_trip with {first}, and this call again after it."
        raise BadArguments(detail, _where_and_when(context))
    if not outings:
        raise BadArguments("Give `stays`: the day trip's place and day.")
    places = [context.places.resolve(outing.location) for outing in outings]
    for outing, place in zip(outings, places, strict=True):
        for day in _days(context, outing.first_day, place, not_before=trip.first_day).dates:
            if not trip.stay_on(day):
                raise BadArguments(
                    f"{day} is not in the trip, {trip.first_day} to {trip.last_day}.",
                    words("{day} is not a day of the trip.", day=words.day(day)),
                )
            trip = day_trip_to(trip, day, place)
    return trip, places[0]


def new_place(before: Trip | None, after: Trip) -> Place | None:
    """Return the first stay that an edit added, or else moved. A wholly new trip has none."""
    old = before.stops if before else ()

    def twins(stop: Stop) -> list[Stop]:
        return [each for each in old if each.place.distance_km(stop.place) < _SAME_SPOT_KM]

    added = [stop for stop in after.stops if not twins(stop)]
    if len(added) == len(after.stops):
        return None
    moved = [s for s in after.stops if all(s.first_day != each.first_day for each in twins(s))]
    return next((stop.place for stop in (*added, *moved)), None)


def _where_and_when(context: ToolContext) -> str:
    words = context.words
    return words("Tell me where the trip goes, and its first and last days.")


def _stops(context: ToolContext, stays: list[Stay]) -> tuple[tuple[Stop, ...], date | None]:
    """Return the stops, and the trip's end if the last stay was given as a range."""
    words = context.words
    by_day: dict[date, Stop] = {}
    days, chat = None, context.chat
    for stay in stays:
        place = replace(context, chat=chat).places.resolve(stay.location)
        days = _days(context, stay.first_day, place, not_before=days.first if days else date.min)
        if (first := by_day.setdefault(days.first, Stop(place, days.first)).place) != place:
            raise BadArguments(
                f"Nothing was saved: {first.name} and {place.name} both start on {days.first}. "
                "Give only where they sleep that night; add the other as a day_trip.",
                words(
                    "{first} and {second} both start on {day}. Where do you sleep that night?",
                    first=first.name,
                    second=place.name,
                    day=words.day(days.first),
                ),
            )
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
