"""A place's weather hour by hour, from any service. Figures are metric; None is unknown."""

import math
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, tzinfo
from enum import IntEnum, auto
from itertools import chain, islice, repeat
from typing import Literal, NamedTuple

HOUR = timedelta(hours=1)
FORECAST_DAYS = 16
LIKELY_PERCENT = 60
# Below the first, rain freezes where it lands. Below the second, it is really snow.
_FREEZES_BELOW = -0.5
_SNOWS_BELOW = -3

Falls = Literal["rain", "snow", "rain and snow", "ice"]


class Sky(IntEnum):
    """Sky conditions from fair to foul, so that `max` gives the worst."""

    CLEAR = auto()
    MOSTLY_CLEAR = auto()
    PARTLY_CLOUDY = auto()
    OVERCAST = auto()
    FOG = auto()
    DRIZZLE = auto()
    SHOWERS = auto()
    RAIN = auto()
    HEAVY_RAIN = auto()
    RAIN_AND_SNOW = auto()
    """Each in turn. Only a stretch of hours has this."""
    SLEET = auto()
    SNOW = auto()
    HEAVY_SNOW = auto()
    FREEZING_RAIN = auto()
    THUNDERSTORM = auto()
    POSSIBLY_SEVERE_WEATHER = auto()
    """A code that we do not know, which must not pass for something mild."""

    @property
    def is_wet(self) -> bool:
        return self >= Sky.DRIZZLE

    @property
    def is_snow(self) -> bool:
        return self in (Sky.SNOW, Sky.HEAVY_SNOW)

    @property
    def is_severe(self) -> bool:
        return self is Sky.HEAVY_RAIN or self >= Sky.HEAVY_SNOW

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


_SKIES: dict[float | None, Sky] = {sky: sky for sky in Sky}


class Hour(NamedTuple):
    """One hour's weather. Temperature and wind are at `start`; rain and sky cover the hour."""

    start: datetime
    sky: Sky | None
    temperature: float | None
    feels_like: float | None
    rain_mm: float | None
    """Snow counts as the water it melts to."""
    rain_chance: float | None
    wind_kmh: float | None
    humidity: float | None
    uv: float | None

    @property
    def end(self) -> datetime:
        return (self.start.astimezone(UTC) + HOUR).astimezone(self.start.tzinfo)

    @property
    def is_wet(self) -> bool:
        if self.rain_mm or (self.rain_chance or 0) >= LIKELY_PERCENT:
            return True
        return self.sky is not None and self.sky.is_wet

    @property
    def is_dry(self) -> bool:
        """Whether the hour is known to be dry. One with no figures is neither wet nor dry."""
        return self.rain_mm is not None and not self.is_wet

    @property
    def falls(self) -> Falls:
        """What falls in this hour, or would if it were wet."""
        if self.sky is Sky.FREEZING_RAIN:
            return "ice"
        if self.sky is Sky.SLEET:
            return "rain and snow"
        if self.sky is not None and Sky.DRIZZLE <= self.sky <= Sky.HEAVY_SNOW:
            return "snow" if self.sky.is_snow else "rain"
        return "snow" if self.temperature is not None and self.temperature <= 0 else "rain"

    def reconciled(self) -> "Hour":
        """Return the hour with a sky that agrees with its rain and temperature.

        Services take these from different models, so rain can come with a clear sky, or at -8°C.
        """
        sky, celsius = self.sky, self.temperature
        if not self.is_wet:
            return self
        if sky is None or not sky.is_wet:
            return self._replace(sky=Sky.SNOW if self.falls == "snow" else Sky.SHOWERS)
        if sky > Sky.HEAVY_RAIN or celsius is None or celsius >= _FREEZES_BELOW:
            return self
        snow = Sky.HEAVY_SNOW if sky is Sky.HEAVY_RAIN else Sky.SNOW
        return self._replace(sky=snow if celsius < _SNOWS_BELOW else Sky.FREEZING_RAIN)


@dataclass(frozen=True)
class ForecastSource:
    name: Literal["Open-Meteo", "MET Norway"]
    fetched_at: datetime
    is_stale: bool = False
    """Whether this is the last good forecast, used because no service could be reached."""


class Observation(NamedTuple):
    """The weather at the time of the fetch, which is finer than the hourly figures."""

    sky: Sky | None
    temperature: float
    feels_like: float | None


def pack(length: int, *series: Iterable[float | None]) -> tuple[Sequence[float], ...]:
    """Pack each series into `length` floats, with NaN for unknowns: 4 bytes each instead of 32."""
    padded = (islice(chain(values, repeat(None)), length) for values in series)
    return tuple(array("f", [math.nan if v is None else v for v in values]) for values in padded)


@dataclass(frozen=True)
class Forecast:
    source: ForecastSource
    expires_at: datetime
    start: datetime
    """In UTC. Days are cut in the place's own zone later, so clock changes come out right."""
    series: tuple[Sequence[float], ...]
    """From `pack`: one for each field of Hour after `start`, in that order."""
    reading: Observation | None = None
    rough_from: datetime | None = None
    """From here on, hours are spread out from six-hour steps."""
    last_modified: str = ""

    def hours(self, start: datetime, end: datetime, zone: tzinfo) -> list[Hour]:
        """Return the hours that begin from `start` up to `end`, as far as the forecast goes."""
        first, last = (max(0, math.ceil((each - self.start) / HOUR)) for each in (start, end))
        columns = [[None if v != v else v for v in values[first:last]] for values in self.series]
        return [
            Hour(
                (self.start + index * HOUR).astimezone(zone), _SKIES.get(sky), *figures
            ).reconciled()
            for index, (sky, *figures) in enumerate(zip(*columns, strict=True), first)
        ]

    def with_observed_rain(self, moment: datetime) -> "Forecast":
        """Return the forecast with any rain observed at `moment`, which hourly figures can miss."""
        hour = self.at(moment)
        if not hour or not hour.sky or not hour.sky.is_wet:
            return self
        skies = array("f", self.series[0])
        skies[(hour.start - self.start) // HOUR] = hour.sky
        return replace(self, series=(skies, *self.series[1:]))

    def at(self, moment: datetime) -> Hour | None:
        """Return the best figures for `moment`, or None if even its temperature is unknown."""
        # MET Norway's first step can be the coming hour, so that one will do as well.
        utc = moment.astimezone(UTC)
        near = self.hours(utc - HOUR + timedelta.resolution, utc + HOUR, moment.tzinfo or UTC)
        if not near:
            return None
        hour = near[0]
        if self.reading and not self.source.is_stale:
            sky, temperature, feels_like = self.reading
            seen = hour._replace(
                sky=sky or hour.sky, temperature=temperature, feels_like=feels_like
            )
            # A dry sky now stands, even if rain is due later in the hour.
            return seen.reconciled() if seen.sky and seen.sky.is_wet else seen
        return None if hour.temperature is None else hour
