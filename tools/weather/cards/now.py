"""The weather now."""

from datetime import timedelta

from tools.weather.cards import parts
from tools.weather.cards import wording as say
from tools.weather.results import AirQuality, CurrentWeather
from views import flex
from views.view import View, present
from views.wording import Words, translatable

_AIR_LEVELS = {
    "good": (translatable("Good air"), flex.GREEN),
    "moderate": (translatable("Moderate air quality"), flex.AMBER),
    "unhealthy for sensitive groups": (
        translatable("Unhealthy air for sensitive people"),
        flex.AMBER,
    ),
    "unhealthy": (translatable("Unhealthy air"), flex.RED),
    "very unhealthy": (translatable("Very unhealthy air"), flex.RED),
    "hazardous": (translatable("Hazardous air"), flex.RED),
}
_STRIP_STEP_HOURS = 2


@present.register
def _current(result: CurrentWeather, words: Words) -> View:
    words = parts.in_units_of(result, words)
    place, today = result.place, result.now.date()
    no_air = words("Air quality is unavailable right now.") if result.air == "unavailable" else ""
    return View(
        parts.with_alerts(result.alerts, _summary(result, words), words),
        _card(result, words),
        buttons=(
            parts.forecast_button(words("Hourly"), place, hourly=True),
            parts.forecast_button(words("Tomorrow"), place, today + timedelta(1)),
            parts.forecast_button(words("This week"), place),
            parts.sights_button(place, result.ahead.verdict == "wet", words),
        ),
        notice=words.sentences(say.age_notice(result.ahead.source, words), no_air),
    )


def _when(result: CurrentWeather, words: Words) -> str:
    return f"{words.day(result.now.date())} {words.time(result.now)}"


def _summary(result: CurrentWeather, words: Words) -> str:
    now, ahead, air = result.conditions, result.ahead, result.air
    figures = say.temperature(now.temperature, words) + say.scale(words)
    if now.feels_like is not None:
        figures += f" ({say.feels_like(now.feels_like, words)})"
    air_text = ""
    if isinstance(air, AirQuality):
        level = words(_AIR_LEVELS[air.band][0])
        air_text = words("{level} (US AQI {index}).", level=level, index=air.us_aqi)
    about = say.statement(result.place.title, _when(result, words), now.sky, figures, words)
    return f"{words.sentences(air_text, say.advice(ahead, words))}\n{about}"


def _card(result: CurrentWeather, words: Words) -> flex.Component:
    now, ahead, today = result.conditions, result.ahead, result.today
    feel = "" if now.feels_like is None else say.feels_like(now.feels_like, words)
    header = parts.head(
        result.place,
        _when(result, words),
        now.sky,
        say.temperature(now.temperature, words) + say.scale(words),
        " · ".join(filter(None, (say.sky_name(now.sky, words), feel))),
        ahead.daylight.is_light(result.now),
    )
    figures = parts.figures(
        (
            words("Low and high"),
            say.temperatures(today.low, today.high, words)
            if today and not today.part
            else say.UNKNOWN,
        ),
        (words("Chance of rain"), say.percent(ahead.rain_chance)),
        (words("Wind speed"), say.wind(now.wind_kmh, words)),
        (words("Humidity"), say.percent(now.humidity)),
        parts.sun_figure(ahead, words),
        (words("UV index"), say.uv_index(now.uv)),
    )
    return parts.card(
        header,
        [ahead],
        result.alerts,
        words,
        _air(result.air, words) if isinstance(result.air, AirQuality) else None,
        *parts.advice(ahead, words),
        parts.hour_strip(ahead, ahead.hours[1::_STRIP_STEP_HOURS], words),
        flex.separator(margin="lg"),
        figures,
    )


def _air(air: AirQuality, words: Words) -> flex.Component:
    level, colour = _AIR_LEVELS[air.band]
    particles = "" if air.pm2_5 is None else f" · PM2.5 {air.pm2_5:.0f} µg/m³"
    return flex.column(
        flex.text(words(level), color=colour, weight="bold"),
        flex.text(f"US AQI {air.us_aqi}{particles}", "xs"),
        flex.caption(words("Model estimate by Copernicus CAMS")),
        backgroundColor=flex.PANEL,
        cornerRadius="10px",
        paddingAll="10px",
    )
