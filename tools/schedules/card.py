"""A chat's briefing, reminders and warnings: the list, and the messages themselves."""

from datetime import timedelta

from domain.dialogue import ToolCall
from tools.alerts.banner import alert_banner, alert_line, listed
from tools.schedules.plans import Reminder, Schedule, Watch
from tools.schedules.push_budget import Shortfall
from tools.schedules.results import Schedules
from tools.schedules.watching import News
from tools.schedules.wording import details_of, lines_of, timing_of, title_of, when, zone_name
from tools.weather.outlook import Outlook
from views import actions, flex
from views.actions import Action
from views.text import clip
from views.view import View, present
from views.wording import Words, translatable

_LATE = timedelta(minutes=10)
_FORECAST = {
    "rain": translatable("☔ {day}: rain is forecast for {place}."),
    "snow": translatable("❄️ {day}: snow is forecast for {place}."),
    "rain and snow": translatable("❄️ {day}: rain and snow are forecast for {place}."),
    "ice": translatable("❄️ {day}: freezing rain is forecast for {place}."),
}


def _stop(label: str, schedule_id: int | None = None) -> Action | None:
    return actions.tap(label, ToolCall.of("manage_schedule", action="stop", id=schedule_id))


def reminder(plan: Reminder, schedule_id: int, words: Words) -> View:
    lines = [words("⏰ Reminder: {text}", text=plan.text)]
    if words.now - plan.due_at > _LATE:
        due = when(plan.local_due, words)
        lines.append(words("Sorry, this is late. It was due {when}.", when=due))
    stop = _stop(words("Stop"), schedule_id) if plan.repeat != "once" else None
    return View("\n".join(lines), buttons=[stop])


def briefing_frame(words: Words) -> tuple[str, View]:
    """Return the heading that precedes a briefing's forecast, and the view that follows it."""
    return words("📣 Your daily briefing"), View(buttons=[_stop(words("Stop briefing"))])


def warning(news: News, schedule_id: int, words: Words) -> View:
    """Build the push for what a check found."""
    body: list[flex.Component | None] = []
    calls = []
    for place, alerts in news.alerts.items():
        body += [flex.text(place.title, weight="bold"), alert_banner(alerts, words)]
        calls.append(
            (words("Check alerts again"), ToolCall.of("get_alerts", location=place.reference))
        )
    for day in news.wet_days:
        call = ToolCall.of("get_weather_forecast", location=day.place.reference, day=str(day.day))
        body.append(flex.text(_wet_day(day, words)))
        calls.append((f"☔ {words.day(day.day)}", call))
    sources = dict.fromkeys(day.source.name for day in news.wet_days)
    title = words("New official warning") if news.alerts else words("The forecast has changed")
    card = flex.bubble(
        *body,
        flex.credit(listed(list(sources), words)),
        header=flex.banner(title, color=flex.RED if news.alerts else flex.BRAND),
        buttons=[flex.button(_stop(words("Stop warnings"), schedule_id), color=flex.MUTED)],
    )
    buttons = [actions.tap(label, call) for label, call in dict(calls[::-1]).items()][::-1]
    return View(_news(news, words), card, buttons)


def _news(news: News, words: Words) -> str:
    alerts = [f"{place.title}\n{alert_line(found, words)}" for place, found in news.alerts.items()]
    return "\n".join([*alerts, *(_wet_day(day, words) for day in news.wet_days)])


def _wet_day(day: Outlook, words: Words) -> str:
    return words(_FORECAST[day.falls], day=words.day(day.day), place=day.place.name)


def _entry(schedule: Schedule, words: Words) -> flex.Component:
    plan, stop = schedule.plan, words("Stop")
    return flex.row(
        flex.column(
            flex.text(clip(title_of(plan, words), 44), weight="bold"),
            flex.text(timing_of(plan, words), color=flex.BRAND, weight="bold"),
            flex.text("\n".join(details_of(plan, words)), "xs", flex.MUTED),
        ),
        flex.text(stop, color=flex.RED, flex=0, gravity="center", action=_stop(stop, schedule.id)),
        spacing="md",
    )


@present.register
def _schedules(result: Schedules, words: Words) -> View:
    entries = flex.column(*(_entry(each, words) for each in result.all), spacing="lg")
    card = flex.bubble(entries, header=flex.banner(words("Briefing and reminders")))
    notices = (_news(result.news, words), _limits(result, words), _short(result.shortfall, words))
    return View(
        _summary(result, words),
        card if result.all else None,
        [_on_the_other_clock(result, words)],
        "\n\n".join(filter(None, notices)),
    )


def _summary(result: Schedules, words: Words) -> str:
    if made := result.made:
        plan = made.plan
        if not isinstance(plan, Reminder):
            return "\n".join(lines_of(plan, words))
        named = {"when": when(plan.local_due, words), "text": plan.text}
        if result.is_changed:
            said = words("Changed. I will remind you on {when}: {text}", **named)
        else:
            said = words("I will remind you on {when}: {text}", **named)
        return "\n".join([said, *details_of(plan, words)])
    if result.stopped is not None:
        return words("Stopped.") if result.stopped else words("That was already stopped.")
    if result.all:
        return words("These are this chat’s briefing and reminders.")
    return words("This chat has no briefing or reminders.")


def _on_the_other_clock(result: Schedules, words: Words) -> Action | None:
    if not (result.made and (place := result.other_clock)):
        return None
    label = words("Use {zone} time", zone=zone_name(words.now.astimezone(place.zone), words))
    call = ToolCall.of(
        "manage_schedule", action="remind", id=result.made.id, location=place.reference
    )
    return actions.tap(label, call)


def _limits(result: Schedules, words: Words) -> str:
    if not (result.made and isinstance(result.made.plan, Watch)):
        return ""
    places = listed([place.name for place in result.unwatched[:5]], words)
    return words.sentences(
        words("⚠️ I cannot read official warnings for {places}.", places=places) if places else "",
        words("My warnings can be late or missing, so keep your phone’s emergency alerts on."),
    )


def _short(shortfall: Shortfall | None, words: Words) -> str:
    if not shortfall:
        return ""
    counts = {"covered": shortfall.covered, "wanted": shortfall.wanted}
    if shortfall.covered:
        said = words(
            "⚠️ The message allowance covers only {covered} of the next {wanted}.", **counts
        )
    else:
        said = words(
            "⚠️ This month’s message allowance is used up, so I will not be able to send this."
        )
    if shortfall.chat_limit is None:
        return said
    share = words(
        "One chat can have {count} messages a month, counted for each member.",
        count=shortfall.chat_limit,
    )
    return words.sentences(said, share)
