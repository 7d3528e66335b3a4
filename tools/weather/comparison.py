"""Two places on the same days, with the differences worked out."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import fmean

from domain.place import Place
from domain.results import Facts, given
from tools.weather.aspects import aspect_facts
from tools.weather.facts import day_line, day_name, sun_line
from tools.weather.outlook import Outlook, Verdict
from tools.weather.results import (
    SUN_TIMES,
    CurrentWeather,
    Gap,
    Outlooks,
    WeatherForecast,
    WeatherResult,
)
from tools.weather.spells import UMBRELLA_MM
from tools.weather.units import degrees

# Smaller differences than these are within a forecast's error, so they count as a tie.
_CHANCE_MARGIN = 20
_RAIN_MARGIN = 0.25
_DETAILED_DAYS = 3
_WETNESS: dict[Verdict, int] = {"dry": 0, "maybe": 1, "wet": 2}


@dataclass(frozen=True)
class Side:
    days: tuple[Outlook, ...]
    temperature_now: float | None = None

    @property
    def place(self) -> Place:
        return self.days[0].place

    @property
    def high(self) -> float:
        return fmean(day.high for day in self.days)

    @property
    def low(self) -> float:
        return fmean(day.low for day in self.days)

    @property
    def rain_mm(self) -> float | None:
        amounts = [day.rain_mm for day in self.days if day.rain_mm is not None]
        return sum(amounts) if len(amounts) == len(self.days) else None

    @property
    def rain_chance(self) -> float | None:
        chances = [day.rain_chance for day in self.days if day.rain_chance is not None]
        return fmean(chances) if len(chances) == len(self.days) else None

    @property
    def is_warned(self) -> bool:
        return any(day.is_warned for day in self.days)

    @property
    def has_snow(self) -> bool:
        return any(day.has_snow for day in self.days)

    @property
    def may_be_icy(self) -> bool:
        return any(day.may_be_icy for day in self.days)

    @property
    def wetness(self) -> int:
        return sum(_WETNESS.get(day.verdict, 0) for day in self.days)


@dataclass(frozen=True)
class Comparison(WeatherResult):
    now: datetime
    first: Side
    second: Side
    outlooks: Outlooks
    """Both sides' days, gaps and warnings."""

    @property
    def is_rain_known(self) -> bool:
        return self.first.rain_mm is not None and self.second.rain_mm is not None

    @property
    def drier(self) -> Side | None:
        """The drier side, or None: by rain in waking hours, then its amount, then its chance.

        A side under a warning is never named, since that would recommend it.
        """
        first, second = self.first, self.second
        if first.rain_mm is None or second.rain_mm is None:
            return None
        leads = [
            (first.wetness - second.wetness, 1),
            (
                first.rain_mm - second.rain_mm,
                max(UMBRELLA_MM, _RAIN_MARGIN * max(first.rain_mm, second.rain_mm)),
            ),
        ]
        if first.rain_chance is not None and second.rain_chance is not None:
            leads.append((first.rain_chance - second.rain_chance, _CHANCE_MARGIN))
        side = next((second if by > 0 else first for by, least in leads if abs(by) >= least), None)
        return None if side and side.is_warned else side

    def difference(self, first: float, second: float) -> int:
        """Subtract two temperatures after rounding, to agree with the figures on the card."""
        return degrees(first, self.units) - degrees(second, self.units)

    def places(self) -> Sequence[Place]:
        return self.first.place, self.second.place

    def facts(self) -> Facts:
        first, second, count = self.first, self.second, len(self.first.days)
        is_warned = first.is_warned or second.is_warned
        tie = "" if is_warned else "a tie" if self.is_rain_known else "unknown"
        average = "average_" if count > 1 else ""
        return given(
            **self.outlooks.context_facts(self.now, self.units),
            drier=self.drier.place.title if self.drier else tie,
            snow_in=[side.place.title for side in (first, second) if side.has_snow],
            **{
                f"{average}high": self._warmer(first.high, second.high),
                f"{average}low": self._warmer(first.low, second.low),
            },
            places={
                side.place.title: {
                    day_name(day.day): day_line(day, self.units, is_brief=count > _DETAILED_DAYS)
                    for day in side.days
                }
                for side in (first, second)
            },
            **aspect_facts(self.outlooks.days, self.about),
            sun={
                s.place.name: sun_line(s.days[0])
                for s in (first, second)
                if self.about in SUN_TIMES
            },
        )

    def _warmer(self, first: float, second: float) -> str:
        by = self.difference(first, second)
        warmer = self.first if by > 0 else self.second
        return f"{warmer.place.title} is {abs(by)}° warmer" if by else "the same"


def comparison_of(first: object, second: object) -> Comparison | None:
    """Compare two results of one kind for two places at the same times, or return None."""
    gaps: tuple[Gap, ...] = ()
    if isinstance(first, CurrentWeather) and isinstance(second, CurrentWeather):
        if first.air or second.air:  # The comparison has no room for it.
            return None
        one, other = (Side((each.ahead,), each.conditions.temperature) for each in (first, second))
        alerts = first.alerts + second.alerts
    elif isinstance(first, WeatherForecast) and isinstance(second, WeatherForecast):
        if len(first.places()) > 1 or len(second.places()) > 1 or _times(first) != _times(second):
            return None
        one, other = Side(first.days), Side(second.days)
        gaps = first.outlooks.gaps + second.outlooks.gaps
        alerts = first.outlooks.alerts + second.outlooks.alerts
    else:
        return None
    if one.place == other.place:
        return None
    both = Outlooks(one.days + other.days, gaps, tuple(dict.fromkeys(alerts)))
    return Comparison(
        first.units,
        first.now,
        one,
        other,
        both,
        about=first.about or second.about,
        is_unit_saved=first.is_unit_saved or second.is_unit_saved,
    )


def _times(forecast: WeatherForecast) -> list[object]:
    return [(day.day, day.asked_hours) for day in forecast.days]
