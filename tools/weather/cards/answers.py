"""The weather in a line or two that answer what was asked, decision first."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter

from tools.weather.cards import notices
from tools.weather.cards import wording as say
from tools.weather.cards.aspects import ASPECTS, cannot_tell, uv_peak
from tools.weather.cards.phrases import warning_advice
from tools.weather.forecast import Falls
from tools.weather.outings import STRONG_WIND_KMH
from tools.weather.outlook import COAT_FEEL, Outlook
from tools.weather.results import About
from views.wording import Words, translatable

_MOST_DAYS_NAMED = 3
_LAYERS_SPREAD = 10
_INFINITY = float("inf")

# Each table gives the wording for figures up to its key.
_CLOTHES = {
    -7: translatable("Wear a heavy coat, a hat and gloves."),
    COAT_FEEL: translatable("Wear a warm coat."),
    12: translatable("Wear a coat or a thick jacket."),
    18: translatable("Bring a light jacket."),
    23: translatable("A shirt or a thin top is enough."),
    _INFINITY: translatable("Dress lightly."),
}
_WARMTH = {
    -3: translatable("Freezing cold: {figures}."),
    9: translatable("Cold: {figures}."),
    17: translatable("Cool: {figures}."),
    24: translatable("Mild: {figures}."),
    29: translatable("Warm: {figures}."),
    _INFINITY: translatable("Hot: {figures}."),
}
_WINDS = {
    19: translatable("Only light wind, up to {speed}."),
    STRONG_WIND_KMH - 1: translatable("Breezy, with wind up to {speed}."),
    61: translatable("Strong wind, up to {speed}."),
    _INFINITY: translatable("Gale-force wind, up to {speed}: take care outdoors."),
}
# For naming a few days, and for counting many.
_WET_DAYS: dict[Falls, tuple[str, str]] = {
    "rain": (
        translatable("Take an umbrella on {dates}."),
        translatable("Take an umbrella on {count} of {total} days."),
    ),
    "snow": (
        translatable("Expect snow on {dates}."),
        translatable("Expect snow on {count} of {total} days."),
    ),
    "rain and snow": (
        translatable("Expect rain or snow on {dates}."),
        translatable("Expect rain or snow on {count} of {total} days."),
    ),
    "ice": (
        translatable("Watch out for ice on {dates}."),
        translatable("Watch out for ice on {count} of {total} days."),
    ),
}


def _band(table: dict[float, str], figure: float) -> str:
    return next(message for top, message in table.items() if figure <= top)


def answer(days: Sequence[Outlook], about: About | None, words: Words) -> str:
    """Answer the question for one day or several, without naming the place."""
    return words.sentences(warning_advice(days, words), *sentences(days, about, words))


def sentences(days: Sequence[Outlook], about: About | None, words: Words) -> list[str]:
    """Return the answer sentence by sentence, without the advice for a warning."""
    return [each for each in _ANSWERS.get(about, _in_general)(days, words) if each]


def forecast_summary(title: str, days: Sequence[Outlook], about: About | None, words: Words) -> str:
    """Return the answer, then a line with the place, dates, sky and temperatures."""
    sky = days[0].sky if len(days) == 1 else None
    when = say.span(days, words)
    where = say.statement(title, when, sky, _figures(days, words), words)
    if about == "temperature":  # The answer has the figures.
        where = say.statement(title, when, sky, "", words) if sky else f"{title} · {when}"
    doubt = notices.doubt(days, words)
    ice = (
        say.ice_caution(days[0], words)
        if about in ("temperature", "clothes") and len(days) == 1
        else ""
    )
    return f"{words.sentences(answer(days, about, words), ice, doubt)}\n{where}"


def _figures(days: Sequence[Outlook], words: Words) -> str:
    figures, first = say.extremes(days, words), days[0]
    if len(days) == len(first.hours) == 1 and first.part and first.feels_low is not None:
        figures += f" ({say.feels_like(first.feels_low, words)})"
    return figures


def _on_days(falls: Falls, wet: Sequence[Outlook], total: int, words: Words) -> str:
    named, counted = _WET_DAYS[falls]
    if len(wet) > _MOST_DAYS_NAMED:
        return words(counted, count=len(wet), total=total)
    return words(named, dates=say.listed([words.day(day.day) for day in wet], words))


def days_decision(days: Sequence[Outlook], words: Words) -> tuple[Outlook, str]:
    """Return the day whose verdict stands for them all, and the advice to show."""
    if len(days) > 1 and (wet := [day for day in days if day.verdict == "wet"]):
        kinds = {day.falls for day in wet}
        falls: Falls = wet[0].falls if len(kinds) == 1 else "rain and snow"
        return wet[0], _on_days(falls, wet, len(days), words)
    order = ("wet", "maybe", "unknown", "dry")
    worst = min(days, key=lambda day: (order.index(day.verdict), not day.spells))
    if any(day.is_warned for day in days) and worst.verdict != "wet":
        return worst, ""
    if worst.verdict == "unknown" and any(day.verdict == "dry" for day in days):
        return worst, words("Dry so far, but some days have no rain figures.")
    return worst, say.decision(worst, words)


def _in_general(days: Sequence[Outlook], words: Words) -> list[str]:
    if len(days) > 1:
        return [days_decision(days, words)[1]]
    cautions = [text for _, text in say.cautions(days[0], words)]
    return [say.decision(days[0], words), *say.rain_times(days[0], words), *cautions[:1]]


def _if_wet(days: Sequence[Outlook], words: Words) -> str:
    day, decision = days_decision(days, words)
    return decision if day.verdict == "wet" else ""


def _rain(days: Sequence[Outlook], words: Words) -> list[str]:
    day, decision = days_decision(days, words)
    if decision and day.verdict == "dry" and not day.spells:
        if day.falls == "snow":
            return [words("No rain or snow is expected.")]
        return [words("No rain is expected, so no umbrella is needed.")]
    if len(days) > 1:
        return [decision]
    chance = words("The chance is up to {percent}.", percent=say.percent(day.rain_chance))
    is_told = day.rain_chance and not day.is_overruled
    return [decision, *say.rain_times(day, words), chance if is_told else ""]


def _snow(days: Sequence[Outlook], words: Words) -> list[str]:
    if snowy := [day for day in days if day.has_snow]:
        if len(days) > 1:
            return [_on_days("snow", snowy, len(days), words)]
        day = snowy[0]
        is_told = day.verdict != "dry" and day.falls in ("snow", "rain and snow")
        opening = (is_told and say.decision(day, words)) or words("Some snow is expected.")
        return [opening, *say.rain_times(day, words), say.ice_caution(day, words)]
    if any(day.is_warned for day in days):
        return [_if_wet(days, words)]
    if any(day.verdict == "maybe" and day.falls == "snow" for day in days):
        return [words("There may be a little snow.")]
    if any(day.verdict == "unknown" for day in days):
        return [words("No rain figures are available.")]
    return [words("No snow is expected."), _if_wet(days, words)]


def warmth(feel: float, figures: str, words: Words) -> str:
    return words(_band(_WARMTH, round(feel)), figures=figures)


def _temperature(days: Sequence[Outlook], words: Words) -> list[str]:
    feels = [feel for day in days for feel in day.waking_feels]
    mean = sum(feels) / len(feels)
    # A hot afternoon makes a hot day, however mild its morning.
    feel = max(feels) if len(days) == 1 and max(feels) >= 25 else mean
    figures = _figures(days, words)
    if len(days) == 1:
        return [warmth(feel, figures, words), _if_wet(days, words)]
    warmest, coldest = max(days, key=attrgetter("high")), min(days, key=attrgetter("low"))
    ends = words(
        "The high is on {warmest}, and the low on {coldest}.",
        warmest=words.day(warmest.day),
        coldest=words.day(coldest.day),
    )
    return [warmth(feel, figures, words), ends]


def _clothes(days: Sequence[Outlook], words: Words) -> list[str]:
    feels = [feel for day in days for feel in day.waking_feels]
    coldest, warmest = round(min(feels)), round(max(feels))
    has_layers = warmest - coldest >= _LAYERS_SPREAD and coldest <= 18 < warmest
    layers = words("Dress in layers, since the temperature varies a lot.") if has_layers else ""
    return [words(_band(_CLOTHES, coldest)), layers, _if_wet(days, words)]


def _wind(days: Sequence[Outlook], words: Words) -> list[str]:
    day = max(days, key=lambda day: day.wind_kmh or 0)
    if day.wind_kmh is None:
        return [words("No wind figures are available.")]
    speed = say.wind(day.wind_kmh, words)
    if day.wind_kmh < STRONG_WIND_KMH and any(each.is_warned for each in days):
        return [words("The forecast has wind up to {speed}, but it may be stronger.", speed=speed)]
    strength = words(_band(_WINDS, day.wind_kmh // 1), speed=speed)
    return [
        strength,
        words("The windiest day is {date}.", date=words.day(day.day)) * (len(days) > 1),
    ]


def _sun_times(day: Outlook, words: Words) -> str:
    sun = day.daylight
    if not (sun.sunrise or sun.sunset):
        return (
            words("The sun does not set.")
            if sun.is_light_at_noon
            else words("The sun does not rise.")
        )
    rise, fall = (words.time(at) if at else say.UNKNOWN for at in (sun.sunrise, sun.sunset))
    return words("Sunrise is at {sunrise} and sunset at {sunset}.", sunrise=rise, sunset=fall)


def _sun(days: Sequence[Outlook], words: Words) -> list[str]:
    times = _sun_times(days[0], words)
    if len(days) > 1:
        times = say.labelled(words.day(days[0].day), times, words)
    uv = round(max(day.uv or 0 for day in days))
    return [times, uv_peak(uv, words) if uv else ""]


def _sun_event(event: str, message: str, days: Sequence[Outlook], words: Words) -> list[str]:
    """Answer with the one time asked for. Near the poles a day may lack it."""
    at = getattr(days[0].daylight, event)
    said = words(message, time=words.time(at)) if at else _sun_times(days[0], words)
    return [say.labelled(words.day(days[0].day), said, words) if len(days) > 1 else said]


def _other(days: Sequence[Outlook], words: Words) -> list[str]:
    return [cannot_tell(words), days_decision(days, words)[1]]


_ANSWERS: dict[About | None, Callable[[Sequence[Outlook], Words], list[str]]] = {
    "rain": _rain,
    "snow": _snow,
    "temperature": _temperature,
    "clothes": _clothes,
    "wind": _wind,
    "sun": _sun,
    "sunrise": partial(_sun_event, "sunrise", translatable("Sunrise is at {time}.")),
    "sunset": partial(_sun_event, "sunset", translatable("Sunset is at {time}.")),
    "other": _other,
    **ASPECTS,
}
