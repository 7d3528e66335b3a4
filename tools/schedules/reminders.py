"""Works out a new or changed reminder from a call's arguments."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from domain.place import Place
from domain.results import BadArguments, LocationNeeded
from language.dates import DayAndTime, resolve_moment
from tools.context import ToolContext
from tools.schedules.clocks import zone_at, zone_now, zone_off_trip, zone_on_trip
from tools.schedules.plans import Reminder, Repeat, moment_of
from tools.schedules.request import ScheduleRequest

_HALF_A_DAY = timedelta(hours=12)


def reminder_for(
    context: ToolContext, asked: ScheduleRequest, earlier: Reminder | None
) -> Reminder:
    """Build the reminder. What a change to `earlier` leaves out stays as it was."""
    chat, now, words = context.chat, context.now(), context.words
    if not (text := asked.text or (earlier.text if earlier else "")):
        raise BadArguments("Give the reminder's `text`.", words("What shall I remind you of?"))
    repeat: Repeat = asked.repeat or (earlier.repeat if earlier else "once")
    if earlier and not (asked.time or asked.day or asked.location or repeat != earlier.repeat):
        return replace(earlier, text=text)
    chosen = context.places.resolve(asked.location).timezone if asked.location else None
    if earlier and not chosen and not earlier.usual_timezone:
        chosen = earlier.timezone
    zone = chosen or zone_now(chat, now)
    when = _read(context, asked, zone or "UTC")
    wall = _wall_time(context, when, earlier, repeat, zone or "UTC")
    if when.is_exact:
        due_at = wall.replace(tzinfo=ZoneInfo(zone or "UTC")).astimezone(UTC)
        zone = chosen or zone_at(chat, now, wall) or "UTC"
        wall = due_at.astimezone(ZoneInfo(zone)).replace(tzinfo=None)
    elif zone := chosen or zone_at(chat, now, wall):
        due_at = moment_of(wall.date(), wall.time(), zone)
    else:
        raise LocationNeeded
    usual = "" if chosen else zone_off_trip(chat, now) or zone
    reminder = Reminder(text, due_at, zone, repeat, wall, usual_timezone=usual)
    if usual and not when.is_exact:  # "In two hours" is a moment, whatever the clocks say.
        reminder = replace(reminder, trip_timezone=zone_on_trip(chat.preferences, wall) or "")
    if repeat != "once":
        last_day = earlier.last_day if earlier and not asked.day else None
        if repeat in ("daily", "weekdays"):
            last_day = when.last_day or last_day
        reminder = replace(reminder, last_day=last_day)
        on_trip = partial(zone_on_trip, chat.preferences)
        if due_at <= now or not reminder.falls_on(wall.date()):
            reminder = reminder.upcoming(wall.date(), now, on_trip) or reminder
    if reminder.due_at <= now or not reminder.falls_on(reminder.local_due.date()):
        local = reminder.local_due
        raise BadArguments(
            f"{local:%Y-%m-%d %H:%M} in {zone} has passed, or is not a day that it repeats on.",
            words("{when} has passed.", when=f"{words.day(local.date())} {words.time(local)}"),
        )
    return reminder


def other_clock(context: ToolContext, reminder: Reminder) -> Place | None:
    """Return a place whose clock the user may have meant instead, around a trip."""
    saved, due = context.chat.preferences, reminder.local_due
    if not (saved.trip and reminder.usual_timezone and reminder.repeat == "once"):
        return None
    day = due.date()
    places = (saved.trip.place_on(day), saved.trip.stay_on(day - timedelta(1)), saved.home)
    others = (p for p in places if p and due.astimezone(p.zone).utcoffset() != due.utcoffset())
    return next(others, None)


def _read(context: ToolContext, asked: ScheduleRequest, zone: str) -> DayAndTime:
    chat, local_now = context.chat, context.now().astimezone(ZoneInfo(zone))
    return resolve_moment(asked.day, asked.time, local_now, chat.preferences.trip, chat.language)


def _wall_time(
    context: ToolContext, when: DayAndTime, earlier: Reminder | None, repeat: Repeat, zone: str
) -> datetime:
    """Return the day and time with no zone: the next that the words fit, or a changed one."""
    clock = earlier.at if earlier and when.clock is None else when.clock
    if clock is None or (when.clock is None and when.has_part_of_day):
        raise BadArguments(
            "Ask at what time, and give `time` as HH:MM or +minutes.",
            context.words("At what time shall I remind you?"),
        )
    wall = datetime.combine(when.day, clock)
    if earlier and not when.is_dated:
        before = datetime.combine(earlier.local_due.date(), earlier.at)
        changed = datetime.combine(before.date(), clock)
        if when.recurs_after == _HALF_A_DAY:  # "Make it 8" stays in the same half of the day.
            changed = changed.replace(hour=clock.hour % 12 + before.hour // 12 * 12)
        has_begun = earlier.first and earlier.first.date() <= when.day + timedelta(1)
        is_frequent = repeat in ("daily", "weekdays") and repeat == earlier.repeat
        return datetime.combine(when.day, changed.time()) if is_frequent and has_begun else changed
    wall_now = context.now().astimezone(ZoneInfo(zone)).replace(tzinfo=None)
    step = when.recurs_after
    if step and repeat != "once":  # A repeating "at 8" keeps its hour.
        step = max(step, timedelta(1))
    while step and wall <= wall_now:
        wall += step
    return wall
