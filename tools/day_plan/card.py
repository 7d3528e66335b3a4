"""A day plan's card."""

from dataclasses import replace
from datetime import date
from itertools import pairwise

from domain.dialogue import ToolCall
from domain.place import Place
from tools.day_plan.results import DayPlan, NoTimeLeft, clock
from tools.day_plan.timeline import timeline
from tools.notebook.wording import hotel_not_located, on_day
from tools.spots import wording as say
from tools.spots.spot import is_exact
from tools.weather.cards import parts as weather_parts
from tools.weather.cards import wording as weather_words
from views import actions, flex
from views.actions import Action
from views.flex import Component
from views.text import clip
from views.view import View, present
from views.wording import Words

_MOST_BOOKINGS = 6


@present.register
def _plan(plan: DayPlan, words: Words) -> View:
    words = replace(words, units=plan.units)
    days = [plan.outlook] if plan.outlook else []
    spots = [visit.spot for visit in plan.visits]
    card = weather_parts.card(
        _header(plan, words),
        days,
        plan.warnings.alerts,
        words,
        weather_parts.panel(
            plan.outlook.verdict if plan.outlook else "unknown",
            *_weather(plan, words),
            warning=_warning(plan, words),
        ),
        flex.column(*timeline(plan, words), margin="lg"),
        *(flex.text(line, "xs", flex.AMBER, margin="md") for line in _cautions(plan, words)),
        flex.caption(
            words("Times are estimates. I have not checked opening hours, steps or slopes."),
            margin="lg",
        ),
        flex.credit(say.sources(spots, words)),
    )
    route = flex.button(actions.link(words("Open the route"), plan.link), "primary")
    card["footer"] = flex.column(route, paddingAll="8px")
    is_urgent = weather_parts.is_urgent(plan.warnings.alerts)
    buttons = _next_steps(plan, words)
    return View(_summary(plan, words), card, buttons, _notice(plan, words), is_urgent)


@present.register
def _no_time_left(error: NoTimeLeft, words: Words) -> View:
    label = words("Plan {day}", day=words.day(error.next_day, "MMMd"))
    summary = words(
        "No sights fit the hours left in {place} on {day}.",
        place=error.place.title,
        day=words.day(error.day),
    )
    return View(summary, buttons=[_replan(label, error.place, error.next_day)])


def plan_title(place: Place, day: date, words: Words) -> str:
    if is_exact(place):
        return words("A day out near {place}, {day}.", place=place.name, day=words.day(day))
    return words("A plan for {place}, {day}.", place=place.title, day=words.day(day))


def _warning(plan: DayPlan, words: Words) -> str:
    if not plan.warnings.alerts:
        return ""
    return words("A warning is in force. Go only if official advice allows, and stay indoors.")


def _weather(plan: DayPlan, words: Words) -> tuple[str, str]:
    """Return a headline on how the weather affects the plan, and the times of rain."""
    rain = words.sentences(*weather_words.rain_times(plan.outlook, words)) if plan.outlook else ""
    if plan.warnings.alerts:
        return "", rain
    if not plan.outlook or plan.outlook.verdict == "unknown":
        return words("No forecast, so this order ignores the weather."), ""
    if any(visit.wet_minutes for visit in plan.visits):
        headline = words("Some stops may be wet. Take an umbrella.")
    elif plan.outlook.spells:
        headline = words("Outdoor stops are kept to the dry hours.")
    else:
        # Today's warning is not shown on a plan for a later day.
        headline = weather_words.decision(replace(plan.outlook, is_warned=False), words)
    return headline, rain


def _summary(plan: DayPlan, words: Words) -> str:
    title = plan_title(plan.place, plan.day, words)
    headline, rain = _weather(plan, words) if plan.outlook else ("", "")
    stops = (f"{clock(visit.start)} {say.name(visit.spot, words)}" for visit in plan.visits)
    saved = words("Plan saved.") if plan.is_saved else ""
    summary = "\n".join(
        [words.sentences(_warning(plan, words), saved, title, rain, headline), *stops]
    )
    return weather_parts.with_alerts(plan.warnings.alerts, summary, words)


def _notice(plan: DayPlan, words: Words) -> str:
    def listed(names: tuple[str, ...]) -> str:
        return weather_words.listed([clip(name, 40) for name in names], words)

    lines = (
        not (plan.outlook or plan.warnings.alerts)
        and words("No forecast, so this order ignores the weather."),
        plan.lacks_sights and words("I could not look up other sights, so these are only yours."),
        plan.not_found and words("I could not find nearby: {names}", names=listed(plan.not_found)),
        plan.left_out and words("The day has no room for: {names}", names=listed(plan.left_out)),
        *(
            words(
                "Left out {name}, given its listed hours ({hours}).",
                name=clip(spot.name, 40),
                hours=say.hours_on(spot, plan.day, plan.now, words),
            )
            for spot in plan.shut
        ),
    )
    unchecked = [weather_words.unchecked_notice(words)] if plan.warnings.has_failed else []
    assumed = [hotel_not_located(plan.place, words)] if plan.is_town_for_hotel else []
    return "\n".join([*unchecked, *(f"⚠️ {line}" for line in lines if line), *assumed])


def _cautions(plan: DayPlan, words: Words) -> list[str]:
    holiday = words("📅 {holiday}: expect crowds and changed hours.", holiday=plan.holiday)
    monday = words("Many museums close on Mondays.")
    booked = [on_day(each, plan.day, words) for each in plan.bookings[:_MOST_BOOKINGS]]
    around = "\n".join([words("Planned around your bookings:"), *booked]) if booked else ""
    return [around, holiday if plan.holiday else "", monday if plan.has_monday_museum else ""]


def _header(plan: DayPlan, words: Words) -> Component:
    outlook = plan.outlook
    temperatures = weather_words.temperatures(outlook.low, outlook.high, words) if outlook else ""
    pace = words("Less walking") if plan.is_easy else ""
    subtitle = " · ".join(filter(None, (words.day(plan.day), temperatures, pace)))
    colour = weather_parts.sky_colour(outlook.sky if outlook else None)
    return flex.banner(plan.place.title, subtitle, color=colour)


def _replan(label: str, place: Place, day: date, **arguments: object) -> Action | None:
    call = ToolCall.of("plan_day", location=place.reference, day=day, **arguments)
    return actions.tap(label, call)


def _save_button(plan: DayPlan, words: Words) -> Action | None:
    """Build a button that saves these very stops, since planning again may choose others."""
    call = ToolCall.of(
        "manage_notebook",
        action="save",
        kind="plan",
        location=plan.place.reference,
        start=plan.day,
        details=plan.as_text,
    )
    return actions.tap(words("Save this plan"), call)


def _next_steps(plan: DayPlan, words: Words) -> list[Action | None]:
    place, day = plan.place, plan.day
    # A "#2" in must_see would now refer to this card's stops, so it cannot be sent again.
    can_replan = not plan.is_easy and not any("#" in name for name in plan.must_see)
    easier = _replan(
        words("Less walking"), place, day, must_see=plan.must_see or None, little_walking=True
    )
    lunch = next((a.spot for a, b in pairwise(plan.visits) if b.lunch_before), None)
    return [
        None if plan.is_saved else _save_button(plan, words),
        easier if can_replan else None,
        say.nearby_button(words("🍜 Where to lunch"), lunch, "food") if lunch else None,
        weather_parts.forecast_button(words("Hourly"), place, day, hourly=True)
        if plan.outlook
        else None,
        weather_parts.sights_button(place, True, words),
    ]
