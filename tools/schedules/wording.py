"""A schedule in words, for its card, its summary and its Confirm card."""

from datetime import datetime

from babel.dates import get_timezone_location

from tools.schedules.plans import Briefing, Plan, Reminder, Watch
from views.wording import Words, translatable

_REPEATS = {
    "daily": translatable("Every day"),
    "weekdays": translatable("Monday to Friday, including public holidays"),
    "weekly": translatable("Every week"),
    "monthly": translatable("Every month"),
}


def zone_name(moment: datetime, words: Words) -> str:
    if str(moment.tzinfo) == "UTC":
        return "UTC"
    return get_timezone_location(moment.tzinfo, words.locale, return_city=True)


def when(due: datetime, words: Words) -> str:
    return words(
        "{day} {time}, {zone} time",
        day=words.day(due.date()),
        time=words.time(due),
        zone=zone_name(due, words),
    )


def title_of(plan: Plan, words: Words) -> str:
    if isinstance(plan, Reminder):
        return f"⏰ {plan.text}"
    if isinstance(plan, Watch):
        return words("🔔 Warnings are on")
    if plan.weekdays_only:
        return words("📣 Weather for weekdays at {time}", time=f"{plan.at:%H:%M}")
    return words("📣 Weather every day at {time}", time=f"{plan.at:%H:%M}")


def timing_of(plan: Plan, words: Words) -> str:
    """Say when it next comes, and on whose clock. Empty for a watch."""
    if isinstance(plan, Watch):
        return ""
    due = when(plan.local_due, words)
    is_once = isinstance(plan, Reminder) and plan.repeat == "once"
    return due if is_once else words("Next: {when}", when=due)


def details_of(plan: Plan, words: Words) -> list[str]:
    if isinstance(plan, Watch):
        return _of_watch(plan, words)
    if isinstance(plan, Briefing):
        wet = [words("Only if rain, snow or a warning is expected")] if plan.wet_only else []
        days = [words(_REPEATS["weekdays"])] if plan.weekdays_only else []
        if plan.last_day is None:
            return [plan.place.title, *days, *wet]
        return [words("Follows the trip until {day}", day=words.day(plan.last_day)), *days, *wet]
    if plan.repeat == "once":
        stays = words("If the trip changes, it keeps this date and time, on the local clock.")
        return [stays] if plan.trip_timezone else []
    repeat = words(_REPEATS[plan.repeat])
    if plan.last_day:
        return [words("{repeat}, until {day}", repeat=repeat, day=words.day(plan.last_day))]
    return [repeat]


def _of_watch(plan: Watch, words: Words) -> list[str]:
    return [
        plan.place.title if plan.place else words("Follows the trip, and ends with it"),
        words("Official warnings where you are or will be, and new rain or snow on planned days."),
        words("Quiet from 22:00 to 07:00, unless it is severe."),
    ]


def lines_of(plan: Plan, words: Words) -> list[str]:
    lines = [title_of(plan, words), timing_of(plan, words), *details_of(plan, words)]
    return list(filter(None, lines))
