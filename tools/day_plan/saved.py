"""What a day plan takes from the chat's notebook, and how it is saved there."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from domain.notebook import Moment, NotebookEntry
from domain.place import Place, Point
from places.nearness import is_same_metro_area, is_same_town
from places.saved import saved_entry
from tools.context import ToolContext
from tools.day_plan.results import DayPlan
from tools.day_plan.stops import spot_at
from tools.notebook.sameness import is_same
from tools.notebook.store import save_entry
from tools.spots.spot import Spot, is_exact


def saved_stops(context: ToolContext, city: Place, day: date, famous: Sequence[Spot]) -> list[Spot]:
    """Return the saved places in town that no other day's plan has, that day's own first."""
    entries = context.chat.preferences.notebook
    planned = "\n".join(e.details for e in entries if e.kind == "plan" and not e.is_on(day))
    wanted = [
        entry
        for entry in entries
        if entry.kind == "place" and (entry.is_on(day) or not entry.start)
        if entry.title not in planned
    ]
    places = [entry.place for entry in sorted(wanted, key=lambda entry: not entry.start)]
    near = [place for place in places if place and is_exact(place) and is_same_town(place, city)]
    return [spot_at(place, place.name, famous) for place in near]


def hotel_near(context: ToolContext, city: Place, day: date) -> Point | None:
    """Return the hotel that the party wakes up in, if it is in that city."""
    hotel = saved_entry(context.chat.preferences.notebook, "hotel", day - timedelta(1))
    return hotel.place if hotel and hotel.place and is_same_metro_area(hotel.place, city) else None


def save_plan(context: ToolContext, plan: DayPlan) -> DayPlan:
    """Save the plan, in place of an earlier one for that place and day."""
    start = Moment(plan.day, timezone=plan.place.timezone)
    entry = NotebookEntry(0, "plan", plan.place.name, plan.place, start=start, details=plan.as_text)
    earlier = (each.id for each in context.chat.preferences.notebook if is_same(each, entry))
    save_entry(context, replace(entry, id=next(earlier, 0)))
    return replace(plan, is_saved=True)
