"""Brings a chat's briefing and reminders in line with a trip that has just changed."""

from dataclasses import replace
from datetime import datetime

from domain.chat import Preferences
from domain.trip import Trip
from tools.context import ToolContext
from tools.schedules.clocks import zone_on_trip
from tools.schedules.plans import Briefing, Reminder, moment_of
from tools.schedules.store import ScheduleBook


def follow_trip(context: ToolContext, trip: Trip | None) -> list[Reminder]:
    """Move what follows the trip, and return the reminders that are now due at another moment."""
    book, now, moved = context.store[ScheduleBook], context.now(), []
    coming = [each for each in book.of_chat(context.chat.id) if each.plan.due_at > now]
    if not coming:
        return []
    # Loaded afresh, since an Undo may have just taken a flight out of the notebook.
    saved = replace(context.store.chats.load(context.chat.id)[0], trip=trip)
    for schedule in coming:
        if isinstance(plan := schedule.plan, Briefing) and plan.local_due > now:
            briefing = plan.upcoming(now, trip)
            book.move(schedule, replace(schedule, plan=briefing) if briefing else None)
        elif isinstance(plan, Reminder) and (reminder := _on_new_clock(plan, saved, now)):
            is_moved = book.move(schedule, replace(schedule, plan=reminder))
            moved += [reminder] if is_moved and reminder.due_at != plan.due_at else []
    return moved


def _on_new_clock(reminder: Reminder, saved: Preferences, now: datetime) -> Reminder | None:
    """Keep the date and time of day, in the trip's new zone. None if it stays as it is."""
    day, at = reminder.local_due.date(), reminder.at
    on_trip = zone_on_trip(saved, datetime.combine(day, at)) or ""
    if reminder.trip_timezone in (None, on_trip):
        return None
    zone = on_trip or reminder.usual_timezone
    due_at = moment_of(day, at, zone)
    if due_at <= now:  # That time is over there, so the old one is the nearest left.
        return None
    return replace(reminder, due_at=due_at, timezone=zone, trip_timezone=on_trip)
