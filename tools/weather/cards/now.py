"""The weather now."""

from datetime import timedelta

from tools.weather.air import AirQuality
from tools.weather.cards import answers, day_parts, notices, parts
from tools.weather.cards import wording as say
from tools.weather.cards.air import air_now, air_panel, missing_air
from tools.weather.cards.aspects import ASPECTS
from tools.weather.cards.phrases import warning_advice
from tools.weather.results import CurrentWeather, Outlooks
from views import flex
from views.view import View, present
from views.wording import Words

_STRIP_STEP_HOURS = 2


@present.register
def _current(result: CurrentWeather, words: Words) -> View:
    words = parts.in_units_of(result, words)
    place, tomorrow = result.place, result.now.date() + timedelta(1)
    no_air = missing_air(result.air, words) if isinstance(result.air, str) else ""
    about = "air" if isinstance(result.air, AirQuality) else result.about
    view = View(
        _summary(result, words),
        _card(result, words),
        buttons=(
            parts.forecast_button(words("Hourly"), place, hourly=True),
            parts.forecast_button(
                words("Tomorrow"), place, tomorrow, about=None if no_air else about
            ),
            parts.forecast_button(words("This week"), place),
            parts.sights_button(place, result.ahead.calls_for_shelter, words),
        ),
        notice=words.sentences(notices.outlooks_notice(Outlooks((result.ahead,)), words), no_air),
        subject=(place, about == "air"),
    )
    return parts.weather_view(result, result.alerts, view, words)


def _when(result: CurrentWeather, words: Words) -> str:
    return f"{words.day(result.now.date())} {words.time(result.now)}"


def _figures(result: CurrentWeather, words: Words) -> str:
    now = result.conditions
    figures = say.temperature(now.temperature, words) + say.scale(words)
    if now.feels_like is not None:
        figures += f" ({say.feels_like(now.feels_like, words)})"
    return figures


def _sentences(result: CurrentWeather, words: Words) -> list[str]:
    """Answer what was asked, for this moment where it has a figure and else for the next hours."""
    now, ahead = result.conditions, result.ahead
    if result.about == "air":
        return []
    if result.about == "temperature" and now.temperature is not None:
        feel = now.temperature if now.feels_like is None else now.feels_like
        return [answers.warmth(feel, _figures(result, words), words)]
    if result.about == "humidity" and now.humidity is not None:
        return [words("Humidity is {percent}.", percent=say.percent(now.humidity))]
    if result.next_sunrise and result.about == "sunrise":
        return [words("Sunrise tomorrow is at {time}.", time=words.time(result.next_sunrise))]
    if result.next_sunrise and (sunset := ahead.daylight.sunset):
        times = {"sunset": words.time(sunset), "sunrise": words.time(result.next_sunrise)}
        return [words("The sun set at {sunset}, and rises tomorrow at {sunrise}.", **times)]
    said = answers.sentences([ahead], result.about, words)
    if result.about in ASPECTS:
        said[0] = say.labelled(words("Next 12 hours"), said[0], words)
    return said


def _summary(result: CurrentWeather, words: Words) -> str:
    now, air, figures = result.conditions, result.air, _figures(result, words)
    answer, warning = (
        words.sentences(*_sentences(result, words)),
        warning_advice([result.ahead], words),
    )
    if isinstance(air, AirQuality):
        answer = words.sentences(air_now(air, words), warning * bool(answer), answer)
    if result.about == "temperature" and now.temperature is not None:
        figures = _range(result, words)  # The answer has the present ones.
    if warning not in answer:
        answer = words.sentences(warning, answer)
    where = say.statement(result.place.title, _when(result, words), now.sky, figures, words)
    return f"{answer}\n{where}".strip()


def _range(result: CurrentWeather, words: Words) -> str:
    if not result.today or result.today.part:
        return ""
    return words("(today {temperatures})", temperatures=say.extremes([result.today], words))


def _card(result: CurrentWeather, words: Words) -> flex.Component:
    now, ahead, today = result.conditions, result.ahead, result.today
    feel = "" if now.feels_like is None else say.feels_like(now.feels_like, words)
    header = day_parts.head(
        result.place,
        _when(result, words),
        now.sky,
        say.temperature(now.temperature, words) + say.scale(words),
        " · ".join(filter(None, (say.sky_name(now.sky, words), feel))),
        ahead.daylight.is_light(result.now),
    )
    figures = day_parts.figures(
        (
            words("Low and high"),
            say.temperatures(today.low, today.high, words)
            if today and not today.part
            else say.UNKNOWN,
        ),
        (say.chance_label([ahead], words), say.percent(ahead.rain_chance)),
        (words("Wind speed"), say.wind(now.wind_kmh, words)),
        (words("Humidity"), say.percent(now.humidity)),
        day_parts.sun_figure(ahead, words),
        (words("UV index"), say.uv_index(now.uv)),
    )
    about, said = result.about, _sentences(result, words)
    if isinstance(result.air, str) and about in (None, "air"):
        about, said = "air", [missing_air(result.air, words)]
    return parts.card(
        header,
        [ahead],
        result.alerts,
        words,
        air_panel(result.air, words) if isinstance(result.air, AirQuality) else None,
        *day_parts.advice(ahead, about, said, words),
        day_parts.hour_strip(ahead, ahead.hours[1::_STRIP_STEP_HOURS], words),
        flex.separator(margin="lg"),
        figures,
    )
