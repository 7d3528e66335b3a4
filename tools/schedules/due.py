"""Turns schedules that are due into events, so that each is sent once like any answer."""

import logging
from collections.abc import Callable, Sequence
from datetime import timedelta

from domain.dialogue import ToolCall
from domain.events import Event
from store.store import Store
from tools.alerts.service import Alerts
from tools.context import ToolContext
from tools.schedules.push_budget import covered_days
from tools.schedules.results import Briefing, Schedule
from tools.schedules.store import PLAN, ScheduleBook

log = logging.getLogger(__name__)


def enqueue_due(
    store: Store, monthly_pushes: int, enqueue: Callable[[Sequence[Event]], None]
) -> None:
    """Enqueue the schedules that are due. Safe to repeat, because each event's id is fixed."""
    book = store[ScheduleBook]
    now = book.clock()
    if not (due := book.due_by(now)):
        return
    covered = covered_days(store, monthly_pushes, now.date() + timedelta(1))
    for schedule in due:
        plan, following = schedule.plan, None
        if plan.local_due.date() in covered.get(schedule.id, ()):
            enqueue([_event(schedule)])
        elif schedule.id in covered and not schedule.is_dormant:
            cure = "raise MONTHLY_PUSHES if your LINE plan allows"
            log.error("schedule skipped", extra={"cause": "budget", "cure": cure})
        if isinstance(plan, Briefing):
            preferences, _turns = store.chats.load(schedule.chat_id)
            # Look back a little, so that after an outage today's briefing is not skipped too.
            following = plan.following(now - plan.USEFUL_FOR, preferences.trip)
        book.move(schedule, following)


def _event(schedule: Schedule) -> Event:
    due_ms = round(schedule.plan.due_at.timestamp() * 1000)
    return Event(
        f"due-{schedule.id}-{due_ms}",
        "scheduled",
        schedule.chat_id,
        schedule.chat_id.startswith("U"),
        due_ms,
        text=PLAN.dump_json(schedule.plan).decode(),
    )


def briefing_call(context: ToolContext, briefing: Briefing) -> ToolCall | None:
    """Return the forecast call for a briefing, or None if the trip that it follows is gone."""
    day = briefing.day + briefing.lead
    if (place := briefing.place_on(day, context.chat.preferences.trip)) is None:
        return None
    # Nobody is waiting, so the card gets the warnings even from a cold start.
    context.providers[Alerts].serious(place, context.deadline.within(5))
    return ToolCall.of("get_weather_forecast", location=place.reference, day=str(day))
