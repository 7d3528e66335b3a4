"""The rows of a day plan's card: each stop, and the way between them."""

from tools.day_plan.legs import Leg
from tools.day_plan.order import Visit
from tools.day_plan.results import DayPlan, clock
from tools.spots import wording as say
from tools.weather.cards import parts as weather_parts
from tools.weather.cards import wording as weather_words
from views import actions, flex
from views.flex import Component
from views.wording import Words

_TIME_WIDTH = "42px"
_RAIL_WIDTH = "22px"
_RAIL = "#C9D3DD"


def timeline(plan: DayPlan, words: Words) -> list[Component]:
    rows = []
    for number, visit in enumerate(plan.visits, 1):
        if visit.lunch_before is not None:
            rows.append(_between(words("🍽️ Lunch break"), clock(visit.lunch_before)))
        if visit.leg:
            rows.append(_between(_leg(visit.leg, words)))
        rows.append(_stop(number, visit, plan, words))
    return rows


def _leg(leg: Leg, words: Words) -> str:
    if leg.is_across_water:
        return words("⛴️ Across water: check the boat times")
    figures = {"minutes": leg.minutes, "distance": words.distance(leg.kilometres)}
    if leg.is_walk:
        return words("🚶 About {minutes} min · {distance}", **figures)
    return words("🚌 About {minutes} min · {distance}", **figures)


def _stop(number: int, visit: Visit, plan: DayPlan, words: Words) -> Component:
    spot, hour = visit.spot, plan.weather_at(visit)
    colour = {True: flex.BRAND, False: flex.GREEN, None: flex.MUTED}[spot.is_indoor]
    dot = flex.column(
        flex.text(str(number), "xs", flex.WHITE, weight="bold", align="center"),
        width=_RAIL_WIDTH,
        height=_RAIL_WIDTH,
        cornerRadius="11px",
        backgroundColor=colour,
        justifyContent="center",
    )
    sky = ""
    if hour:
        icon = weather_parts.hour_icon(hour, plan.place)
        sky = f"{icon} {weather_words.temperature(hour.temperature, words)}"
    is_warned = bool(plan.warnings.alerts)
    exposure = (
        words("⚠️ May be unsafe during the warning") if is_warned else words("Umbrella needed")
    )
    about = flex.column(
        flex.text(say.name(spot, words), weight="bold"),
        flex.text(" · ".join(filter(None, (say.setting(spot, words), sky))), "xs", flex.MUTED),
        flex.text(exposure if visit.wet_minutes else "", "xs", flex.AMBER),
        action=actions.link(words("Directions"), spot.directions(None)),
    )
    times = flex.column(
        weather_parts.cell(clock(visit.start), "sm", weight="bold"),
        flex.caption(f"–{clock(visit.end)}"),
        width=_TIME_WIDTH,
    )
    is_last = number == len(plan.visits)
    return flex.row(times, _rail(dot, None if is_last else _line()), about, spacing="md")


def _between(label: str, time: str = "") -> Component:
    return flex.row(
        flex.column(flex.caption(time), width=_TIME_WIDTH, justifyContent="center"),
        _rail(_line()),
        flex.column(flex.caption(label), paddingTop="6px", paddingBottom="6px"),
        spacing="md",
    )


def _rail(*parts: Component | None) -> Component:
    return flex.column(*parts, width=_RAIL_WIDTH, alignItems="center")


def _line() -> Component:
    return flex.column(width="2px", flex=1, backgroundColor=_RAIL)
