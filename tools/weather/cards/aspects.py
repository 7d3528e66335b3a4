"""Answers about fog, thunder, humidity, UV and frost. Each says so if it has no figures."""

from collections.abc import Callable, Sequence
from functools import partial

from tools.alerts.banner import HAZARDS
from tools.weather.aspects import (
    ASKED_SKIES,
    advisory_about,
    can_rule_out_skies,
    humidity_range,
    periods_of,
)
from tools.weather.cards import wording as say
from tools.weather.forecast import Sky
from tools.weather.outings import STRONG_UV
from tools.weather.outlook import Outlook
from tools.weather.results import About
from tools.weather.spells import Period
from views.wording import Words, translatable

_MOST_NAMED = 3
_MODERATE_UV = 3
# The ground is colder than the air two metres above it, which is what is forecast.
_GROUND_FROST = 3

# For when it is forecast, and when it is not.
_SKIES = {
    Sky.FOG: (
        translatable("Fog is forecast: {when}."),
        translatable("No fog is forecast, but local fog can be missed."),
    ),
    Sky.THUNDERSTORM: (
        translatable("Thunderstorms are forecast: {when}."),
        translatable("No thunderstorms are forecast, but local ones can be missed."),
    ),
}


def cannot_tell(words: Words) -> str:
    return words("My forecast cannot tell you that.")


def _hours(period: Period, day: Outlook, words: Words) -> str:
    is_next_day = period.start.date() > day.first_date
    return words("{time} the next day", time=period.clock()) if is_next_day else period.clock()


def _advisory(about: About, days: Sequence[Outlook], words: Words) -> list[str]:
    if not (hazard := advisory_about(about, days)):
        return []
    return [words("⚠️ In force now: {alert}.", alert=words(HAZARDS[hazard]))]


def _sky(about: About, days: Sequence[Outlook], words: Words) -> list[str]:
    sky, advisory = ASKED_SKIES[about], _advisory(about, days, words)
    expected, not_expected = _SKIES[sky]
    if len(days) == 1:
        times = [_hours(each, days[0], words) for each in periods_of(sky, days[0])]
    else:
        times = [words.day(day.day) for day in days if periods_of(sky, day)]
    if times:
        more = f" (+{len(times) - _MOST_NAMED})" if times[_MOST_NAMED:] else ""
        return [*advisory, words(expected, when=say.listed(times[:_MOST_NAMED], words) + more)]
    if advisory or any(day.is_warned for day in days) or not can_rule_out_skies(days):
        return [*advisory, words("The forecast cannot rule it out.")]
    return [words(not_expected)]


def _humidity(days: Sequence[Outlook], words: Words) -> list[str]:
    figures = humidity_range(days)
    return [words("Humidity is {percent}.", percent=figures) if figures else cannot_tell(words)]


def uv_peak(index: int, words: Words) -> str:
    if index >= STRONG_UV:
        return words("UV reaches {index}: use sunscreen.", index=index)
    return words("UV reaches {index}.", index=index)


def _uv(days: Sequence[Outlook], words: Words) -> list[str]:
    if not (known := [day.uv for day in days if day.uv is not None]):
        return [cannot_tell(words)]
    index = round(max(known))
    if index < _MODERATE_UV:
        peak = words("UV is low, at most {index}.", index=index)
    elif index < STRONG_UV:
        peak = words("UV reaches {index}: use sunscreen if you are out for long.", index=index)
    else:
        peak = uv_peak(index, words)
    return [peak, words("Some days have no UV figures.") if len(known) < len(days) else ""]


def _frost(days: Sequence[Outlook], words: Words) -> list[str]:
    # A day's own low may be over already.
    hours = [hour for day in days for hour in day.hours if hour.temperature is not None]
    coldest = min(hours, key=lambda hour: hour.temperature or 0)
    celsius = round(coldest.temperature or 0)
    low = say.temperature(coldest.temperature, words) + say.scale(words)
    if len(days) > 1:
        low += f" ({words.day(coldest.start.date())})"
    ice = words("The ground may be icy.") if any(day.may_be_icy for day in days) else ""
    advisory = _advisory("frost", days, words)
    if celsius <= 0:
        return [*advisory, words("Expect frost: the low is {low}.", low=low), ice]
    if celsius <= _GROUND_FROST or ice or advisory:
        return [*advisory, words("There may be frost: the low is {low}.", low=low), ice]
    if any(day.is_warned for day in days):
        return [words("The forecast cannot rule it out.")]
    return [words("No frost is expected: the low is {low}.", low=low)]


ASPECTS: dict[About | None, Callable[[Sequence[Outlook], Words], list[str]]] = {
    "fog": partial(_sky, "fog"),
    "thunder": partial(_sky, "thunder"),
    "humidity": _humidity,
    "uv": _uv,
    "frost": _frost,
}
