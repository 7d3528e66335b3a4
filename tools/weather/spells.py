"""Stretches of rain or snow, and the one name for what falls in a run of hours."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from statistics import median_high

from tools.weather.forecast import HOUR, Falls, Forecast, Hour, Sky

UMBRELLA_MM = 1.0
_PASSING_HOURS = 2
_LOOK_AHEAD = 18 * HOUR


@dataclass(frozen=True)
class Period:
    start: datetime
    end: datetime

    @property
    def end_clock(self) -> str:
        return f"{self.end:%H:%M}".replace("00:00", "24:00")

    def clock(self) -> str:
        return f"{self.start:%H:%M}–{self.end_clock}"


@dataclass(frozen=True)
class Spell(Period):
    """A stretch of rain or snow. A single dry hour does not end it."""

    sky: Sky
    """What falls for most of it."""
    is_under_way: bool
    """Whether it is already falling in the first hour, so it may have begun before `start`."""
    goes_on: bool
    """Whether no dry hour follows it, so it may last beyond `end`."""
    stops: datetime | None
    """When it really ends, which may be after the hours asked about. None if that is unknown."""


def falls_in(hours: Sequence[Hour]) -> Falls:
    """Return what falls in the wet hours or, with none, what would."""
    kinds = {hour.falls for hour in hours if hour.is_wet}
    if not kinds:
        return "snow" if all(hour.falls == "snow" for hour in hours) else "rain"
    if kinds <= {"snow", "ice"}:
        return "ice" if "ice" in kinds else "snow"
    return "rain" if kinds <= {"rain", "ice"} else "rain and snow"


def wet_sky(hours: Sequence[Hour]) -> Sky:
    """Name what falls for most of the wet hours, without hiding that some of it is snow."""
    skies = [hour.sky for hour in hours if hour.sky and hour.sky.is_wet]
    usual = median_high(skies or [Sky.SHOWERS])
    is_mixed = falls_in(hours) == "rain and snow" and usual is not Sky.SLEET
    return Sky.RAIN_AND_SNOW if is_mixed else usual


def is_passing(hours: Sequence[Hour]) -> bool:
    """Whether all that falls in these hours is a light shower or flurry."""
    wet = [hour for hour in hours if hour.is_wet]
    is_light = 0 < sum(hour.rain_mm or 0 for hour in wet) < UMBRELLA_MM
    is_brief = len(wet) <= min(_PASSING_HOURS, len(hours) // 4)
    return is_light and is_brief and not any(hour.sky and hour.sky.is_severe for hour in wet)


def _runs(hours: Sequence[Hour]) -> list[list[int]]:
    runs: list[list[int]] = []
    for index in (index for index, hour in enumerate(hours) if hour.is_wet):
        if runs and index - runs[-1][-1] <= 2:
            runs[-1].append(index)
        else:
            runs.append([index])
    return runs


def spells_in(hours: Sequence[Hour], forecast: Forecast) -> tuple[Spell, ...]:
    spells = []
    for run in _runs(hours):
        first, last = hours[run[0]], hours[run[-1]]
        sky = wet_sky([hours[index] for index in run])
        if sky is Sky.RAIN and run[0] and is_passing(hours):
            sky = Sky.SHOWERS
        goes_on = not any(hour.is_dry for hour in hours[run[-1] :])
        stops = _real_end(last, forecast) if goes_on else last.end
        spells.append(Spell(first.start, last.end, sky, run[0] == 0, goes_on, stops))
    return tuple(spells)


def _real_end(last: Hour, forecast: Forecast) -> datetime | None:
    zone = last.start.tzinfo or UTC
    later = forecast.hours(last.start, last.start.astimezone(UTC) + _LOOK_AHEAD, zone)
    final = _runs(later)[0][-1]
    return later[final].end if any(hour.is_dry for hour in later[final : final + 2]) else None
