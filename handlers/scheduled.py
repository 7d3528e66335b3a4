"""Briefings and reminders. Each becomes an event when due, and so is sent once like any answer."""

import logging
from collections.abc import Callable, Sequence
from datetime import timedelta

from domain.dialogue import ToolCall
from domain.events import Event
from handlers.exchange import Exchange, Response
from store.store import Store
from tools.alerts.service import Alerts
from tools.schedules import card as schedules
from tools.schedules.push_budget import covered_days
from tools.schedules.results import Briefing, Reminder, Schedule
from tools.schedules.store import PLAN, ScheduleBook

log = logging.getLogger(__name__)


def enqueue_due(
    store: Store, monthly_pushes: int, enqueue: Callable[[Sequence[Event]], None]
) -> None:
    """Safe on every instance at once, and after a crash half way: the event's id repeats."""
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
            # From a little earlier, so that after an outage today's is not passed over too.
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


def on_scheduled(exchange: Exchange) -> Response:
    plan = PLAN.validate_json(exchange.event.text)
    if exchange.context.now() - plan.due_at > plan.USEFUL_FOR:
        log.warning("schedule skipped: too late to be useful")
        return Response()
    if isinstance(plan, Reminder):
        return exchange.say(schedules.reminder(plan, exchange.words))
    return _brief(exchange, plan)


def _brief(exchange: Exchange, briefing: Briefing) -> Response:
    context, trip = exchange.context, exchange.chat.preferences.trip
    day = briefing.day + briefing.lead
    if (place := briefing.place_on(day, trip)) is None:  # The trip was unsent.
        return Response()
    # Nobody is waiting, so the card gets the warnings even from a cold start.
    context.providers[Alerts].serious(place, context.deadline.within(5))
    call = ToolCall.of("get_weather_forecast", location=place.reference, day=str(day))
    answer = exchange.assistant.run([call], context)
    heading, stop = schedules.briefing_frame(exchange.words)
    return exchange.respond("(daily briefing)", answer, stop, heading=heading)
