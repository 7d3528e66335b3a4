"""Turns schedules that are due into events, so that each is sent once like any answer."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from domain.events import Event
from store.database import DATABASE_FAULTS
from store.store import Store
from tools.schedules.clocks import zone_on_trip
from tools.schedules.plans import (
    CHECK_EVERY,
    TRIES_AFTER,
    Briefing,
    Plan,
    Reminder,
    Schedule,
    Watch,
)
from tools.schedules.push_budget import PushLedger
from tools.schedules.store import PLAN, ScheduleBook

# Briefings and checks call weather services, so a crowd of them is let through a few at a time.
MOST_LOOKUPS_AT_ONCE = 16
_WAITS_FOR_BUDGET = timedelta(hours=1)

log = logging.getLogger(__name__)


def enqueue_due(
    store: Store, monthly_pushes: int, enqueue: Callable[[Sequence[Event]], None]
) -> None:
    """Enqueue the schedules that are due. Safe to repeat, because each event's id is fixed."""
    book = store[ScheduleBook]
    now = book.clock()
    due = book.due_by(now)
    reminders, briefings, watches = (
        [each for each in due if isinstance(each.plan, kind)]
        for kind in (Reminder, Briefing, Watch)
    )
    ledger = PushLedger(store, monthly_pushes) if reminders or briefings else None
    most = MOST_LOOKUPS_AT_ONCE
    for schedule in (*reminders, *watches[:most], *briefings[:most]):
        try:
            _release(store, schedule, ledger, monthly_pushes, enqueue)
        except DATABASE_FAULTS:
            raise
        except Exception:  # It stays due, and must not hold up the rest.
            log.exception("schedule crashed")


def _release(
    store: Store,
    schedule: Schedule,
    ledger: PushLedger | None,
    monthly_pushes: int,
    enqueue: Callable[[Sequence[Event]], None],
) -> None:
    """Enqueue one schedule if the budget covers it, and only then move it on."""
    book = store[ScheduleBook]
    now = book.clock()
    plan = _following(store, schedule, now)
    if ledger is None or isinstance(schedule.plan, Watch) or ledger.covered.get(schedule.id):
        enqueue([_event(schedule)])
    elif schedule.id not in ledger.covered:
        return  # It has just been changed or sent.
    elif not schedule.is_dormant:
        if ledger.queued and now - schedule.plan.due_at < _WAITS_FOR_BUDGET:
            return  # Those on their way may yet cost less than was set aside.
        cure = "raise MONTHLY_PUSHES if your LINE plan allows, or CHAT_SHARE"
        log.error("schedule skipped", extra={"cause": "budget", "cure": cure})
    promise = replace(schedule.promise, monthly_pushes=monthly_pushes)
    book.move(schedule, replace(schedule, plan=plan, promise=promise) if plan else None)


def _following(store: Store, schedule: Schedule, now: datetime) -> Plan | None:
    plan = schedule.plan
    if isinstance(plan, Watch):
        return replace(plan, checks_at=now + CHECK_EVERY)
    # Even a one-off reads its chat, to stay due while that fails: its event would be lost.
    preferences, _turns = store.chats.load(schedule.chat_id)
    if isinstance(plan, Reminder) and plan.repeat == "once":
        return None
    if isinstance(plan, Briefing):
        # Look back a little, so that after an outage today's briefing is not skipped too.
        return plan.following(now - plan.USEFUL_FOR, preferences.trip)
    next_day = plan.local_due.date() + timedelta(1)
    return plan.upcoming(next_day, now, partial(zone_on_trip, preferences))


def _event(schedule: Schedule) -> Event:
    return Event(
        schedule.event_id,
        "scheduled",
        schedule.chat_id,
        schedule.chat_id.startswith("U"),
        round(schedule.plan.due_at.timestamp() * 1000),
        text=PLAN.dump_json(schedule.plan).decode(),
    )


def is_put_off(book: ScheduleBook, schedule_id: int, briefing: Briefing) -> bool:
    """Whether an earlier attempt at this event has already arranged another try."""
    schedule = book.get(schedule_id)
    plan = schedule and schedule.plan
    return (
        isinstance(plan, Briefing)
        and plan.day == briefing.day
        and plan.failed_tries > briefing.failed_tries
    )


def put_off(book: ScheduleBook, schedule_id: int, briefing: Briefing) -> bool:
    """Make a briefing that had no forecast due again soon. Return False once its tries are up."""
    if briefing.failed_tries + 1 == len(TRIES_AFTER):
        return False
    again = replace(briefing, failed_tries=briefing.failed_tries + 1)
    # `enqueue_due` may be moving it on to tomorrow at this very moment.
    while (schedule := book.get(schedule_id)) and _asks_the_same(schedule.plan, briefing):
        if book.move(schedule, replace(schedule, plan=again)):
            break
    return True


def _asks_the_same(plan: Plan, briefing: Briefing) -> bool:
    """Whether the user has left the briefing as it was."""
    chosen = ("at", "base", "follows_trip", "weekdays_only", "wet_only")
    return all(getattr(plan, name, None) == getattr(briefing, name) for name in chosen)
