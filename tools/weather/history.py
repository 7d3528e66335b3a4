"""What the same dates were like in past years, for days that no forecast reaches."""

import calendar
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import fmean
from typing import NamedTuple

from domain.place import Place
from domain.results import Facts, given
from tools.weather.facts import UNIT_NAMES, day_names
from tools.weather.results import Gap, WeatherResult
from tools.weather.spells import UMBRELLA_MM
from tools.weather.units import degrees

YEARS = 5
FEWEST_YEARS = 3
_SHORTEST_SAMPLE_DAYS = 7
_ARCHIVE_LAG = timedelta(days=7)
_SNOWY_CM = 0.5


class PastDay(NamedTuple):
    high: float
    low: float
    rain_mm: float
    snow_cm: float


def same_dates_before(first: date, last: date, today: date) -> list[tuple[date, date]]:
    """Return these dates in past years, newest first, widened to a week to be more typical."""
    margin = timedelta(max(0, _SHORTEST_SAMPLE_DAYS - (last - first).days) // 2)
    starts = (_in_year(first, today.year - back) for back in range(YEARS + 2))
    spans = ((start - margin, start + (last - first) + margin) for start in starts)
    return [span for span in spans if span[1] <= today - _ARCHIVE_LAG][:YEARS]


def _in_year(day: date, year: int) -> date:
    return date(year, day.month, min(day.day, calendar.monthrange(year, day.month)[1]))


@dataclass(frozen=True)
class Climate:
    first_year: int
    last_year: int
    high: float
    low: float
    highest: float
    lowest: float
    wet_percent: int
    snowy_percent: int

    @classmethod
    def of(cls, years: Sequence[int], days: Sequence[PastDay]) -> "Climate":
        return cls(
            min(years),
            max(years),
            high=fmean(day.high for day in days),
            low=fmean(day.low for day in days),
            highest=max(day.high for day in days),
            lowest=min(day.low for day in days),
            wet_percent=round(100 * fmean(day.rain_mm >= UMBRELLA_MM for day in days)),
            snowy_percent=round(100 * fmean(day.snow_cm >= _SNOWY_CM for day in days)),
        )


@dataclass(frozen=True)
class PastYears(WeatherResult):
    stays: tuple[tuple[Gap, Climate | None], ...]
    """Each gap with its averages, which are None if the archive could not be read."""
    is_offered: bool = True
    """False if the archive's terms rule it out for this bot."""

    def places(self) -> Sequence[Place]:
        return tuple(dict.fromkeys(gap.place for gap, _ in self.stays))

    def facts(self) -> Facts:
        return {
            "status": "No forecast reaches these dates. Say so, and call any figures past years'.",
            "units": UNIT_NAMES[self.units],
            "places": [
                {
                    "place": gap.place.title,
                    "dates": day_names(gap.first, gap.last),
                    "past_years": self._figures(climate)
                    if climate
                    else f"{'unavailable' if self.is_offered else 'not offered'}; do not guess",
                }
                for gap, climate in self.stays
            ],
        }

    def _figures(self, climate: Climate) -> Facts:
        return given(
            years=f"{climate.first_year}-{climate.last_year}",
            average_high=degrees(climate.high, self.units),
            average_low=degrees(climate.low, self.units),
            highest=degrees(climate.highest, self.units),
            lowest=degrees(climate.lowest, self.units),
            days_with_rain_or_snow=f"{climate.wet_percent}%",
            days_with_snow=f"{climate.snowy_percent}%",
        )
