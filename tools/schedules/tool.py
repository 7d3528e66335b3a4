"""A daily weather briefing, reminders, and warnings in time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, timedelta
from typing import Annotated

from pydantic import Field

from domain.dialogue import compact_json
from domain.results import BadArguments, Unavailable
from language.folding import fold
from providers.line import Line, LineError
from store.tables import schedules
from tools.alerts.service import WARNING_FEEDS
from tools.context import DayPhrase, PlaceName, ToolContext
from tools.schedules.briefings import base_for, briefing_for
from tools.schedules.languages import renamed
from tools.schedules.plans import (
    CHECK_EVERY,
    Briefing,
    Plan,
    Promise,
    Reminder,
    Repeat,
    Schedule,
    Watch,
)
from tools.schedules.push_budget import shortfall_of
from tools.schedules.reminders import other_clock, reminder_for
from tools.schedules.request import ScheduleAction, ScheduleRequest
from tools.schedules.results import Schedules, facts_of
from tools.schedules.store import ScheduleBook, columns_of
from tools.schedules.watching import Lookout, planned_days, present_places
from tools.schedules.wording import lines_of
from tools.tool import Arguments, tool
from views.wording import translatable

MAX_REMINDERS = 20
_MOST_LISTED = 6


def _describe(context: ToolContext, arguments: Arguments) -> list[str]:
    asked = ScheduleRequest(**arguments)
    existing = context.store[ScheduleBook].of_chat(context.chat.id)
    if asked.action != "stop":
        return lines_of(_planned(context, asked, existing)[0], context.words)
    stopped = _to_stop(context, asked, existing)
    lines = [line for each in stopped for line in lines_of(each.plan, context.words)]
    return lines or [context.words("That was already stopped.")]


def _index(context: ToolContext) -> Iterator[str]:
    """List the schedules, so that one can be changed by id with no call to show them."""
    if schedules.name in context.chat.preferences.empty_tables:
        return
    existing = context.store[ScheduleBook].of_chat(context.chat.id)
    newest = sorted((each for each in existing if not each.is_dormant), key=lambda s: -s.id)
    if newest:
        listed = compact_json([facts_of(each) for each in newest[:_MOST_LISTED]])
        yield f"Newest schedules: {listed}{' (show has more)' if newest[_MOST_LISTED:] else ''}"


@tool(
    needs_chat=True,
    changes=lambda call: call["action"] != "show",
    is_undoable=lambda call: call["action"] != "stop",
    may_end_turn=True,
    describe=_describe,
    tells_model=_index,
    confirm_title={
        "briefing": translatable("Set the daily briefing"),
        "remind": translatable("Set a reminder"),
        "warnings": translatable("Turn on warnings"),
        "stop": translatable("Stop this"),
    },
)
def manage_schedule(
    context: ToolContext,
    action: ScheduleAction,
    time: Annotated[str, Field(max_length=40, description="HH:MM or +minutes")] = "",
    day: DayPhrase = "",
    text: Annotated[str, Field(max_length=500)] = "",
    location: PlaceName = "",
    id: int | None = None,
    repeat: Repeat | None = None,
    wet_only: bool | None = None,
) -> Schedules:
    """Weather briefing, reminder (location: whose clock), or pushed warnings of alerts and new
    rain; all follow the trip. A range in `day` ends a repeat. Change or stop one by id; stop with
    none ends the briefing."""
    asked = ScheduleRequest(action, time, day, text, location, id, repeat, wet_only)
    existing = context.store[ScheduleBook].of_chat(context.chat.id)
    shown = [_in_language(context, each) for each in existing if not each.is_dormant]
    if action == "show":
        return Schedules(tuple(shown))
    if action == "stop":
        ids = [each.id for each in _to_stop(context, asked, existing)]
        context.rows.delete(schedules, ids)
        return Schedules(tuple(each for each in shown if each.id not in ids), stopped=len(ids))
    plan, earlier = _planned(context, asked, existing)
    made = _save(context, replace(plan, language=context.chat.language), earlier)
    made = _in_language(context, made)
    today = context.now().astimezone(UTC).date()
    result = Schedules(
        (made, *(each for each in shown if each.id != made.id)),
        made,
        shortfall=shortfall_of(context.store, context.settings, made, today),
        is_changed=any(each.id == made.id for each in shown),
        other_clock=other_clock(context, plan) if isinstance(plan, Reminder) else None,
    )
    return _with_first_check(context, plan, result) if isinstance(plan, Watch) else result


def _in_language(context: ToolContext, schedule: Schedule) -> Schedule:
    if isinstance(plan := schedule.plan, Reminder) or not plan.place:
        return schedule
    return replace(schedule, plan=replace(plan, place=renamed(context, plan.place)))


def _to_stop(
    context: ToolContext, asked: ScheduleRequest, existing: Sequence[Schedule]
) -> list[Schedule]:
    """Return the schedule with that id. With no id it is the briefing, as its button means."""
    if asked.id is not None:
        return [each for each in existing if each.id == asked.id]
    briefings = [each for each in existing if isinstance(each.plan, Briefing)]
    if context.question and existing and not briefings:
        raise _which_one(context, existing)
    return briefings


def _which_one(context: ToolContext, existing: Sequence[Schedule]) -> BadArguments:
    return BadArguments(
        f"Give the `id` of one of these: {compact_json([facts_of(each) for each in existing])}",
        context.words("I could not tell which one you mean. Send “my reminders” to see them."),
    )


def _planned(
    context: ToolContext, asked: ScheduleRequest, existing: Sequence[Schedule]
) -> tuple[Plan, Schedule | None]:
    """Work out what a call asks for, and which schedule that replaces. Nothing is stored."""
    kind = {"briefing": Briefing, "remind": Reminder, "warnings": Watch}[asked.action]
    same_kind = [each for each in existing if isinstance(each.plan, kind)]
    if kind is Reminder and asked.id is None:
        return _new_reminder(context, asked, same_kind)
    earlier = next(
        (each for each in same_kind if kind is not Reminder or each.id == asked.id), None
    )
    before = earlier.plan if earlier else None
    if kind is Briefing:
        return briefing_for(
            context, asked, before if isinstance(before, Briefing) else None
        ), earlier
    if kind is Watch:
        place, follows_trip = base_for(context, asked.location)
        return Watch(context.now() + CHECK_EVERY, place, not follows_trip), earlier
    if not isinstance(before, Reminder):
        raise _which_one(context, same_kind)
    return reminder_for(context, asked, before), earlier


def _new_reminder(
    context: ToolContext, asked: ScheduleRequest, reminders: Sequence[Schedule]
) -> tuple[Reminder, Schedule | None]:
    plan = reminder_for(context, asked, None)
    for schedule in reminders:  # The same words for the same time, on any clock, are a correction.
        old = schedule.plan
        is_same = isinstance(old, Reminder) and (fold(old.text), old.at) == (
            fold(plan.text),
            plan.at,
        )
        if is_same and abs(old.due_at - plan.due_at) < timedelta(hours=23):
            return plan, schedule
    if len(reminders) >= MAX_REMINDERS:
        raise BadArguments(
            f"A chat has at most {MAX_REMINDERS} reminders. Stop one first.",
            context.words(
                "A chat can have {count} reminders. Stop one first.", count=MAX_REMINDERS
            ),
        )
    return plan, None


def _save(context: ToolContext, plan: Plan, earlier: Schedule | None) -> Schedule:
    settings, now = context.settings, context.now()
    try:
        recipients = context.providers[Line].recipients(context.chat.id)
    except LineError as error:
        raise Unavailable("LINE", error.fault) from None
    promise = Promise(now.timestamp(), settings.monthly_pushes, settings.chat_share)
    made = Schedule(earlier.id if earlier else 0, context.chat.id, plan, recipients, promise)
    if earlier is None:
        return replace(made, id=context.rows.insert(schedules, columns_of(made))[0])
    today = now.astimezone(UTC).date()
    old, new = (
        each.recipients * each.count_between(today, today + timedelta(31), today)
        for each in (earlier, made)
    )
    if new <= old + recipients:  # Asking for about as much keeps its place in the queue.
        made = replace(made, promise=replace(promise, made_at=earlier.promise.made_at))
    context.rows.update(schedules, [made.id], **columns_of(made))
    return made


def _with_first_check(context: ToolContext, watch: Watch, result: Schedules) -> Schedules:
    """Add what there is to tell already, since a reply is free and a push is not."""
    lookout = Lookout(context, watch)
    lookout.look_for_warnings()
    lookout.look_for_rain(is_asked=True)
    lookout.remember(was_told=True)
    places = [*present_places(context, watch), *(place for place, _ in planned_days(context))]
    unwatched = dict.fromkeys(place for place in places if place.country_code not in WARNING_FEEDS)
    return replace(
        result,
        news=lookout.news.in_language(context),
        unwatched=tuple(renamed(context, p) for p in unwatched),
    )
