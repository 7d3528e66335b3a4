"""Picks the best hours of a day to be outdoors."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from tools.weather.daylight import Daylight
from tools.weather.forecast import Hour
from tools.weather.spells import Period

POSSIBLE_PERCENT = 35
STRONG_WIND_KMH = 39  # Beaufort 6, when an umbrella is hard to use.
STRONG_UV = 6
_OUTING_HOURS = range(7, 20)
_IDEAL_FEEL = 20
_BEARABLE_FEEL = (-20, 38)


def _discomfort(hour: Hour, daylight: Daylight, now: datetime) -> float | None:
    """Score an hour for going out (lower is better), or return None if it is unsuitable."""
    feel = hour.temperature if hour.feels_like is None else hour.feels_like
    wind, chance = hour.wind_kmh or 0, hour.rain_chance or 0
    if (
        hour.start.hour not in _OUTING_HOURS
        or feel is None
        or not _BEARABLE_FEEL[0] < feel < _BEARABLE_FEEL[1]
        or wind >= STRONG_WIND_KMH
        or chance >= POSSIBLE_PERCENT
        or not hour.is_dry
        or hour.start < now
        or not daylight.is_light(hour.start + timedelta(minutes=30))
    ):
        return None
    return abs(feel - _IDEAL_FEEL) + chance / 10 + wind / 10 + max(0, (hour.uv or 0) - STRONG_UV)


def best_hours(hours: Sequence[Hour], daylight: Daylight, now: datetime) -> Period | None:
    scores = [_discomfort(hour, daylight, now) for hour in hours]
    for length in (3, 2):
        runs = ((scores[first : first + length], first) for first in range(len(hours) - length + 1))
        if usable := [(sum(filter(None, run)), first) for run, first in runs if None not in run]:
            _, first = min(usable)
            return Period(hours[first].start, hours[first + length - 1].end)
    return None
