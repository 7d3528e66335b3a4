"""A chat's briefing and reminders: the list, and the messages themselves."""

from babel.dates import get_timezone_location

from domain.dialogue import ToolCall
from tools.schedules.results import Briefing, Reminder, Schedule, Schedules
from views import actions, flex
from views.actions import Action
from views.text import clip
from views.view import View, present
from views.wording import Words


def _stop(label: str, schedule_id: int | None = None) -> Action | None:
    return actions.tap(label, ToolCall.of("manage_schedule", action="stop", id=schedule_id))


def reminder(plan: Reminder, words: Words) -> View:
    return View(words("⏰ Reminder: {text}", text=plan.text))


def briefing_frame(words: Words) -> tuple[str, View]:
    """Return the heading that precedes a briefing's forecast, and the view that follows it."""
    return words("📣 Your daily briefing"), View(buttons=[_stop(words("Stop briefing"))])


def _when(plan: Briefing | Reminder, words: Words) -> str:
    due = plan.local_due
    zone = get_timezone_location(due.tzinfo, words.locale, return_city=True)
    return words(
        "{day} {time}, {zone} time", day=words.day(due.date()), time=words.time(due), zone=zone
    )


def _title(plan: Briefing | Reminder, words: Words) -> str:
    if isinstance(plan, Reminder):
        return f"⏰ {clip(plan.text, 40)}"
    return words("📣 Weather every day at {time}", time=f"{plan.at:%H:%M}")


def _details(plan: Briefing | Reminder, words: Words) -> str:
    if isinstance(plan, Reminder):
        return _when(plan, words)
    upcoming = words("Next: {when}", when=_when(plan, words))
    if plan.last_day is None:
        return f"{plan.place.title}\n{upcoming}"
    return f"{upcoming}\n{words('Follows the trip until {day}', day=words.day(plan.last_day))}"


def _entry(schedule: Schedule, words: Words) -> flex.Component:
    stop = words("Stop")
    return flex.row(
        flex.column(
            flex.text(_title(schedule.plan, words), weight="bold"),
            flex.text(_details(schedule.plan, words), "xs", flex.MUTED),
        ),
        flex.text(stop, color=flex.RED, flex=0, gravity="center", action=_stop(stop, schedule.id)),
        spacing="md",
    )


@present.register
def _schedules(result: Schedules, words: Words) -> View:
    if made := result.made:
        summary = f"{_title(made.plan, words)}\n{_details(made.plan, words)}"
    elif result.stopped is not None:
        summary = words("Stopped.") if result.stopped else words("That was already stopped.")
    elif result.all:
        summary = words("These are this chat’s briefing and reminders.")
    else:
        summary = words("This chat has no briefing or reminders.")
    entries = flex.column(*(_entry(each, words) for each in result.all), spacing="lg")
    card = flex.bubble(entries, header=flex.banner(words("Briefing and reminders")))
    return View(summary, card if result.all else None, notice=_warning(result, words))


def _warning(result: Schedules, words: Words) -> str:
    if not (shortfall := result.shortfall):
        return ""
    if not shortfall.covered:
        return words(
            "⚠️ This month’s message allowance is used up, so I will not be able to send this."
        )
    return words(
        "⚠️ The message allowance covers only {covered} of the next {wanted}.",
        covered=shortfall.covered,
        wanted=shortfall.wanted,
    )
