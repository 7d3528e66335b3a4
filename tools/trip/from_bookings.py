"""Works out the trip that the notebook's bookings suggest."""

from domain.dialogue import ToolCall
from domain.notebook import JOURNEYS, NotebookEntry
from places.airports import city_served
from places.gazetteer import Gazetteer
from places.labels import PlaceNamer
from places.nearness import is_same_town
from tools.context import ToolContext
from tools.notebook.locating import Locator


def call_to_set_trip(context: ToolContext) -> ToolCall | None:
    """Return a call with the hotels' towns, or else each journey's end but the last."""
    today = context.now().date()
    booked = [
        (entry.start.day, entry)
        for entry in context.chat.preferences.notebook
        if entry.kind in ("hotel", *JOURNEYS) and entry.start and (entry.last_day or today) >= today
    ]
    booked.sort(key=lambda each: each[0])
    hotels = [(day, entry) for day, entry in booked if entry.kind == "hotel"]
    arrivals = [(entry.last_day or day, entry) for day, entry in booked[:-1]]
    towns = {day: town for day, entry in hotels or arrivals if (town := _town(context, entry))}
    if not towns:
        return None
    ends = (day if entry.kind in JOURNEYS else entry.last_day or day for day, entry in booked)
    stays = [{"location": town, "first_day": str(day)} for day, town in towns.items()]
    return ToolCall.of("manage_trip", action="set", stays=stays, last_day=str(max(ends)))


def _town(context: ToolContext, entry: NotebookEntry) -> str:
    place, gazetteer = entry.place, context.providers[Gazetteer]
    if place and place.kind == "airport":
        city = city_served(gazetteer, place)
        return PlaceNamer(gazetteer, context.chat.language).of_entry(city).reference if city else ""
    town = Locator(context).town_in(entry.address)
    if place and not (town and is_same_town(town, place)):
        town = place if place.kind == "city" else context.places.at(place)
    return town.reference if town else ""
