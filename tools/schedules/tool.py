"""A daily weather briefing, and one-off reminders."""

from datetime import date, timedelta
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import Field

from domain.results import BadArguments, LocationNeeded, Unavailable
from domain.trip import Trip
from language.dates import clock_time
from places.nearness import is_same_town
from places.whereabouts import USUAL_ZONES, whereabouts
from providers.line import Line, LineError
from tools.context import DayPhrase, PlaceName, ToolContext
from tools.schedules.push_budget import covered_days
from tools.schedules.results import Briefing, Reminder, Schedule, Schedules, Shortfall, moment_of
from tools.schedules.store import ScheduleBook
from tools.tool import tool
from views.wording import translatable

MAX_REMINDERS = 20
_A_MONTH = timedelta(29)
_DEFAULT_BRIEFING_TIME = "07:00"


@tool(
    needs_chat=True,
    changes=lambda call: call["action"] != "show",
    confirm_title={
        "briefing": translatable("Set the daily briefing"),
        "remind": translatable("Set a reminder"),
        "stop": translatable("Stop a briefing or reminder"),
    },
)
def manage_schedule(
    context: ToolContext,
    action: Literal["show", "briefing", "remind", "stop"],
    time: Annotated[str, Field(max_length=40, description="Local HH:MM, or +minutes")] = "",
    day: DayPhrase = "",
    text: Annotated[str, Field(max_length=500)] = "",
    location: PlaceName = "",
    id: int | None = None,
) -> Schedules:
    """Set the daily weather briefing (it follows and ends with the trip) or a one-off reminder.
    Stop one by id, else the briefing."""
    book, chat_id = context.store[ScheduleBook], context.chat.id
    existing = book.of_chat(chat_id)
    briefings = [each.id for each in existing if isinstance(each.plan, Briefing)]
    existing = [each for each in existing if not each.is_dormant]
    if action == "show":
        return Schedules(tuple(existing))
    if action == "stop":
        ids = briefings if id is None else [each.id for each in existing if each.id == id]
        book.remove(ids)
        return Schedules(tuple(each for each in existing if each.id not in ids), stopped=len(ids))
    plan: Briefing | Reminder
    if action == "briefing":
        earlier = next((each.plan for each in existing if isinstance(each.plan, Briefing)), None)
        plan, replaced = _briefing(context, time, day, location, earlier), briefings
    elif sum(isinstance(each.plan, Reminder) for each in existing) >= MAX_REMINDERS:
        raise BadArguments(f"A chat has at most {MAX_REMINDERS} reminders. Stop one first.")
    else:
        plan, replaced = _reminder(context, time, day, location, text), []
    made = book.add(chat_id, context.message_id, plan, _recipients(context), replaced)
    kept = [each for each in existing if each.id not in replaced]
    return Schedules((made, *kept), made, shortfall=_shortfall(context, made))


def follow_trip(context: ToolContext, trip: Trip | None) -> None:
    """Bring the chat's briefing in line with a trip that has just changed."""
    book, now = context.store[ScheduleBook], context.now()
    for schedule in book.of_chat(context.chat.id):
        if isinstance(plan := schedule.plan, Briefing) and plan.due_at > now:
            book.move(schedule, plan.upcoming(now, trip))


def _briefing(
    context: ToolContext, time: str, day: str, location: str, earlier: Briefing | None
) -> Briefing:
    now, trip = context.now(), context.chat.preferences.trip
    at = earlier.at if earlier and not time else clock_time(time or _DEFAULT_BRIEFING_TIME)
    if at is None:
        raise BadArguments("Give `time` as HH:MM.")
    keyword = location.casefold()
    if earlier and not location:
        base, follows_trip = earlier.base, earlier.follows_trip
    elif trip and keyword in ("", "trip", "here", "there"):
        base, follows_trip = None, True
    elif not location:
        base = whereabouts(context.chat, now) or context.places.resolve("there")
        follows_trip = True
    else:
        base, follows_trip = context.places.resolve(location), keyword in ("here", "home")
    if location and base and trip and any(is_same_town(base, stop.place) for stop in trip.stops):
        base, follows_trip = None, True
    place = base or (trip.stops[0].place if trip else None)
    if place is None:
        raise LocationNeeded
    first_day = context.days(day, now.astimezone(place.zone)).first if day else date.min
    if earlier and not day:
        first_day = earlier.earliest_day
    draft = Briefing(at, first_day, place, base, follows_trip, earliest_day=first_day)
    if (briefing := draft.upcoming(now, trip)) and not briefing.is_dormant:
        return briefing
    raise BadArguments("The trip ends before that time comes round.")


def _reminder(context: ToolContext, time: str, day: str, location: str, text: str) -> Reminder:
    if not text:
        raise BadArguments("Give the reminder's `text`.")
    now, trip = context.now(), context.chat.preferences.trip
    place = context.places.resolve(location) if location else whereabouts(context.chat, now)
    timezone = place.timezone if place else USUAL_ZONES.get(context.chat.language)
    if time.startswith("+") and time[1:].isdecimal() and len(time) < 7:
        return Reminder(text, now + timedelta(minutes=int(time[1:])), timezone or "UTC")
    if (at := clock_time(time or day)) is None:
        raise BadArguments("Ask at what time, and give `time` as HH:MM or +minutes.")
    on = context.days(day, now.astimezone(ZoneInfo(timezone or "UTC"))).first
    if not location and trip and (stop := trip.place_on(on)) and stop != trip.place_at(now):
        timezone = stop.timezone  # They will have arrived by then.
    if timezone is None:
        raise LocationNeeded
    if not day and moment_of(on, at, timezone) <= now:
        on += timedelta(1)
    if (due_at := moment_of(on, at, timezone)) <= now:
        raise BadArguments(f"{due_at:%Y-%m-%d %H:%M} in {timezone} has passed.")
    return Reminder(text, due_at, timezone)


def _recipients(context: ToolContext) -> int:
    try:
        return context.providers[Line].recipients(context.chat.id)
    except LineError as error:
        raise Unavailable("LINE", error.fault) from None


def _shortfall(context: ToolContext, made: Schedule) -> Shortfall | None:
    last_day = made.plan.last_day if isinstance(made.plan, Briefing) else None
    wanted = set(made.days(last_day or made.plan.local_due.date() + _A_MONTH))
    covered = covered_days(context.store, context.settings.monthly_pushes, max(wanted))
    count = len(wanted.intersection(covered.get(made.id, ())))
    return Shortfall(count, len(wanted)) if count < len(wanted) else None
