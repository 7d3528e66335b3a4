"""Air quality: a panel for the weather now, and the forecast's own card."""

import math
from dataclasses import replace
from datetime import date, timedelta

from tools.alerts.banner import alert_banner
from tools.weather.air import AirDay, AirGap, AirQuality
from tools.weather.cards import parts
from tools.weather.cards import wording as say
from tools.weather.results import AirForecast, Gap
from views import flex
from views.actions import Action
from views.view import View, present
from views.wording import Words, translatable

_SENSITIVE = translatable("Sensitive people should limit time outdoors.")
_MASK = translatable("Wear a well-fitting mask outdoors.")
_STAY_IN = translatable("Stay indoors if you can.")
_LEVELS = {
    "good": (translatable("Good air"), flex.GREEN, ""),
    "moderate": (translatable("Moderate air quality"), flex.AMBER, ""),
    "unhealthy for sensitive groups": (
        translatable("Unhealthy air for sensitive people"),
        flex.AMBER,
        _SENSITIVE,
    ),
    "unhealthy": (translatable("Unhealthy air"), flex.RED, _MASK),
    "very unhealthy": (translatable("Very unhealthy air"), flex.RED, _STAY_IN),
    "hazardous": (translatable("Hazardous air"), flex.RED, _STAY_IN),
}
_GAPS: dict[AirGap, str] = {
    "unavailable": translatable("Air quality is unavailable right now."),
    "not offered by this bot": translatable("This bot does not offer air quality."),
}
_HOUR_ROWS = 8
_FULL_BAR = 200


def missing_air(gap: AirGap, words: Words) -> str:
    return words(_GAPS[gap])


def _advice(air: AirQuality, words: Words) -> str:
    advice = _LEVELS[air.band][2]
    return advice and words(advice)


def air_now(air: AirQuality, words: Words) -> str:
    level = words(_LEVELS[air.band][0])
    reading = words("{level} (US AQI {index}).", level=level, index=air.us_aqi)
    return words.sentences(reading, _advice(air, words))


def air_panel(air: AirQuality, words: Words) -> flex.Component:
    level, colour, _ = _LEVELS[air.band]
    particles = "" if air.pm2_5 is None else f" · PM2.5 {air.pm2_5:.0f} µg/m³"
    return flex.column(
        flex.text(words(level), color=colour, weight="bold"),
        flex.text(f"US AQI {air.us_aqi}{particles}", "xs"),
        flex.caption(words("Model estimate by Copernicus CAMS")),
        backgroundColor=flex.PANEL,
        cornerRadius="10px",
        paddingAll="10px",
    )


@present.register
def _air_forecast(result: AirForecast, words: Words) -> View:
    days = result.days
    stays = [[day for day in days if day.place == each] for each in result.places()]
    summary = "\n".join(_summary(stay, words) for stay in stays if stay)
    return View(
        parts.with_alerts(result.warnings.alerts, summary, words).strip(),
        _card(result, words) if days else None,
        _buttons(result, words),
        words.sentences(
            *dict.fromkeys(_gap_notice(gap, words) for gap in result.gaps),
            say.unchecked_notice(words) if result.warnings.has_failed else "",
        ),
        parts.is_urgent(result.warnings.alerts),
    )


def _buttons(result: AirForecast, words: Words) -> list[Action | None]:
    """Offer the air on other days, or the weather if there is no air forecast."""
    place, days = result.places()[0], result.days
    dates = [day.day for day in days[1:] if day.place == place]
    dates = dates or [day.day + timedelta(1) for day in days[:1]]
    return [
        *(parts.forecast_button(words.day(day), place, day, about="air") for day in dates),
        None if days else parts.forecast_button(words("This week"), place),
    ]


def _gap_notice(gap: Gap, words: Words) -> str:
    if gap.reason != "beyond the forecast":
        return missing_air(gap.reason, words)
    return words(
        "The air forecast runs only a few days ahead, so there is none yet for {place} on {dates}.",
        place=gap.place.name,
        dates=say.dates(gap.first, gap.last, words),
    )


def _dates(days: list[AirDay]) -> tuple[date, date]:
    dates = [hour.start.date() for day in days for hour in day.hours]
    return min(dates), max(dates)


def _worst(days: list[AirDay]) -> AirDay:
    return max(days, key=lambda day: day.worst.air.us_aqi)


def _summary(days: list[AirDay], words: Words) -> str:
    day = _worst(days)
    air, at = day.worst.air, day.worst.start
    level = words(
        "{level} (US AQI up to {index}).", level=words(_LEVELS[air.band][0]), index=air.us_aqi
    )
    first, last = _dates(days)
    peak = words.time(at) if first == last else f"{words.day(at.date())} {words.time(at)}"
    where = words(
        "{place}, {when}: highest around {time}.",
        place=day.place.title,
        when=say.dates(first, last, words),
        time=peak,
    )
    return f"{words.sentences(level, _advice(air, words))}\n{where}"


def _card(result: AirForecast, words: Words) -> flex.Component:
    days, places = list(result.days), result.places()
    if len(days) == 1:
        hours = days[0].hours
        step = math.ceil(len(hours) / _HOUR_ROWS)
        blocks = (
            replace(days[0], hours=hours[at : at + step]) for at in range(0, len(hours), step)
        )
        rows = [_row(words.time(block.worst.start), block.worst.air) for block in blocks]
    else:
        rows = [
            _row(
                f"{day.place.name * (len(places) > 1)} {words.day(day.day)}".strip(), day.worst.air
            )
            for day in days
        ]
    first, last = _dates(days)
    return flex.bubble(
        alert_banner(result.warnings.alerts, words),
        air_panel(_worst(days).worst.air, words),
        flex.column(*rows, spacing="sm", margin="lg"),
        parts.credit("Open-Meteo", "CAMS"),
        header=flex.banner(
            " · ".join(place.title for place in places),
            f"{words('Air quality forecast')} · {say.dates(first, last, words)}",
        ),
    )


def _row(label: str, air: AirQuality) -> flex.Component:
    colour = _LEVELS[air.band][1]
    return flex.row(
        flex.text(label, "xs", flex.MUTED, flex=5),
        parts.bar(0, min(1, air.us_aqi / _FULL_BAR), colour, flex=6, backgroundColor=flex.PANEL),
        parts.cell(str(air.us_aqi), "sm", colour, weight="bold", align="end", flex=2),
        spacing="sm",
        alignItems="center",
    )
