"""A chat's shared itinerary. Anyone in the chat may change it."""

from dataclasses import replace
from datetime import date, timedelta
from typing import Annotated, Literal

from pydantic import Field

from domain.place import Place
from domain.trip import Stop, Trip
from tools.alerts.results import WarningCheck
from tools.context import DayPhrase, ToolContext
from tools.notebook.store import save_trip
from tools.schedules.following import follow_trip
from tools.schedules.languages import renamed
from tools.schedules.plans import Reminder
from tools.schedules.shown_rain import note_days_shown
from tools.schedules.store import ScheduleBook
from tools.tool import Arguments, tool
from tools.trip.card import days_on_card, trip_lines
from tools.trip.changes import Stay, changed_trip, new_place, with_day_trips
from tools.trip.results import Itinerary, NoTrip, ReminderChanges
from tools.weather.forecast import FORECAST_DAYS
from tools.weather.lookup import outlooks_for
from tools.weather.results import WeatherDown
from views.wording import translatable

MAX_STOPS = 20


def _describe(context: ToolContext, call: Arguments) -> list[str]:
    trip = context.chat.preferences.trip
    if call["action"] != "drop":
        trip, _ = _edited(context, call["action"], call["stays"], call["last_day"], call["party"])
    return trip_lines(_in_language(context, trip), context.words) if trip else []


@tool(
    needs_chat=True,
    changes=lambda call: call["action"] != "show",
    is_undoable=lambda call: call["action"] in ("set", "day_trip"),
    may_end_turn=True,
    describe=_describe,
    confirm_title={
        "set": translatable("Change the trip"),
        "day_trip": translatable("Change the trip"),
        "drop": translatable("Drop the trip"),
    },
)
def manage_trip(
    context: ToolContext,
    action: Literal["show", "set", "day_trip", "drop"],
    stays: Annotated[list[Stay], Field(max_length=MAX_STOPS)] | None = None,
    last_day: DayPhrase = "",
    party: Annotated[str, Field(max_length=300)] = "",
) -> Itinerary | NoTrip:
    """The saved trip, day by day. set: `stays` replaces all stays; the rest is kept. day_trip:
    `stays` is the outing; to cancel or move one, give the stay's town on its old day."""
    saved = context.chat.preferences
    trip, changed, reminders = saved.trip, None, ReminderChanges()
    if action != "show":
        edit = None if action == "drop" else _edited(context, action, stays, last_day, party)
        trip, changed = edit or (None, None)
        save_trip(context, trip)
        moved = tuple(follow_trip(context, trip))
        reminders = ReminderChanges(moved, _has_stranded_reminder(context, saved.trip, trip))
    if trip is None:
        return NoTrip(saved.trip is not None, bool(saved.notebook), reminders)
    trip = _in_language(context, trip)
    current = trip.place_at(context.now()) or trip.stops[0].place
    today = context.now_at(current).date()
    days = (max(trip.first_day, today) + timedelta(ahead) for ahead in range(FORECAST_DAYS))
    try:
        outlooks = outlooks_for(context, [(at, day) for day in days if (at := trip.place_on(day))])
        warnings = WarningCheck(outlooks.alerts, outlooks.are_warnings_unchecked)
    except WeatherDown as error:
        outlooks, warnings = None, error.warnings
    focus = renamed(context, changed) if changed else current
    was_changed = action != "show"
    result = Itinerary(
        trip, outlooks, saved.units, was_changed, today, focus, saved.notebook, warnings, reminders
    )
    note_days_shown(context, days_on_card(result, context.words))
    return result


def _in_language(context: ToolContext, trip: Trip) -> Trip:
    """Rename the trip's places, which were saved in the language of whoever gave them."""
    names = {place: renamed(context, place) for place in set(trip.places)}
    stops, day_trips = (
        tuple(Stop(names[stop.place], stop.first_day) for stop in each)
        for each in (trip.stops, trip.day_trips)
    )
    return replace(trip, stops=stops, day_trips=day_trips)


def _has_stranded_reminder(context: ToolContext, before: Trip | None, after: Trip | None) -> bool:
    """Whether a one-off reminder is on a day of the old trip that the change has made different."""
    if before is None:
        return False

    def part_of(trip: Trip | None, day: date) -> list[tuple[float, float] | None]:
        # With the days beside it, since "check out" and "fly home" belong to a stay's ends.
        stays = (trip.stay_on(day + timedelta(n)) if trip else None for n in (-1, 0, 1))
        return [(stay.latitude, stay.longitude) if stay else None for stay in stays]

    plans = (each.plan for each in context.store[ScheduleBook].of_chat(context.chat.id))
    days = (p.local_due.date() for p in plans if isinstance(p, Reminder) and p.repeat == "once")
    return any(part_of(before, day) != part_of(after, day) for day in days)


def _edited(
    context: ToolContext, action: str, stays: list[Stay] | None, last_day: str, party: str
) -> tuple[Trip, Place | None]:
    """Return the trip after a change, and the place that the change was about."""
    if action == "day_trip":
        return with_day_trips(context, stays or [])
    trip = changed_trip(context, stays or [], last_day, party)
    return trip, new_place(context.chat.preferences.trip, trip)
