"""The results of the weather tools."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal

from domain.chat import Units
from domain.place import Place
from domain.results import Facts, ToolError, ToolResult, given
from tools.alerts.results import Alert
from tools.weather.facts import (
    UNIT_NAMES,
    day_line,
    day_name,
    day_names,
    hour_line,
    local_time,
    rain_line,
    staleness,
    sun_line,
)
from tools.weather.forecast import ForecastSource, Hour
from tools.weather.outlook import Outlook
from tools.weather.units import speed

About = Literal["rain", "snow", "temperature", "clothes", "wind", "sun", "air"]

DETAILED_DAYS = 7
_MOST_HOURS_TOLD = 12
AIR_BANDS = {
    50: "good",
    100: "moderate",
    150: "unhealthy for sensitive groups",
    200: "unhealthy",
    300: "very unhealthy",
}


@dataclass(frozen=True)
class WeatherResult(ToolResult):
    units: Units


@dataclass(frozen=True)
class AirQuality:
    us_aqi: int
    pm2_5: float | None

    @property
    def band(self) -> str:
        return next((name for top, name in AIR_BANDS.items() if self.us_aqi <= top), "hazardous")


@dataclass(frozen=True)
class CurrentWeather(WeatherResult):
    now: datetime
    """In the place's zone."""
    conditions: Hour
    ahead: Outlook
    """The next twelve hours."""
    today: Outlook | None
    alerts: tuple[Alert, ...] = ()
    air: AirQuality | Literal["unavailable"] | None = None
    """None when it was not asked for."""

    @property
    def place(self) -> Place:
        return self.ahead.place

    def places(self) -> Sequence[Place]:
        return (self.place,)

    def facts(self) -> Facts:
        now, ahead, air, units = self.conditions, self.ahead, self.air, self.units
        air_facts: object = air
        if isinstance(air, AirQuality):
            air_facts = given(us_aqi=air.us_aqi, level=air.band, pm2_5=air.pm2_5)
        return given(
            place=self.place.title,
            local_time=local_time(self.now),
            units=UNIT_NAMES[units],
            official_warnings=[alert.facts() for alert in self.alerts],
            now=hour_line(now._replace(rain_mm=None), units),
            humidity=None if now.humidity is None else f"{now.humidity:.0f}%",
            wind=None if now.wind_kmh is None else speed(now.wind_kmh, units),
            next_12_hours=rain_line(ahead, units),
            today=self.today and day_line(self.today, units),
            sun=sun_line(ahead),
            air_quality=air_facts,
            caution=staleness(ahead.source, self.now),
        )


GapReason = Literal["beyond the forecast", "unavailable"]


@dataclass(frozen=True)
class Gap:
    """Days that were asked for and have no forecast."""

    place: Place
    first: date
    last: date
    reason: GapReason


@dataclass(frozen=True)
class Outlooks:
    days: tuple[Outlook, ...]
    gaps: tuple[Gap, ...] = ()
    alerts: tuple[Alert, ...] = ()

    @property
    def places(self) -> tuple[Place, ...]:
        return tuple(dict.fromkeys(day.place for day in self.days))

    @property
    def oldest_source(self) -> ForecastSource:
        sources = (day.source for day in self.days)
        return min(sources, key=lambda source: (not source.is_stale, source.fetched_at))

    def context_facts(self, now: datetime, units: Units) -> Facts:
        """Return the facts shared by forecasts and comparisons: time, units, warnings and gaps."""
        return given(
            local_time=local_time(now),
            units=UNIT_NAMES[units],
            official_warnings=[alert.facts() for alert in self.alerts],
            no_forecast=[
                f"{gap.place.name}, {day_names(gap.first, gap.last)}: {gap.reason}"
                for gap in self.gaps
            ],
            caution=staleness(self.oldest_source, now) if self.days else "",
        )


@dataclass(frozen=True)
class WeatherForecast(WeatherResult):
    now: datetime
    """In the zone of the first day's place."""
    outlooks: Outlooks
    """Has at least one day."""
    is_hourly: bool = False
    holidays: Mapping[date, str] = field(default_factory=dict)

    @property
    def days(self) -> tuple[Outlook, ...]:
        return self.outlooks.days

    def places(self) -> Sequence[Place]:
        return self.outlooks.places

    def facts(self) -> Facts:
        places, first, units = self.places(), self.days[0], self.units
        days = {}
        for index, day in enumerate(self.days):
            name = day_name(day.day) + (f" {day.place.name}" if len(places) > 1 else "")
            days[name] = day_line(day, units, is_brief=index >= DETAILED_DAYS)
        hours = first.hours[:: 1 if len(first.hours) <= _MOST_HOURS_TOLD else 2]
        return given(
            place="; ".join(place.title for place in places),
            **self.outlooks.context_facts(self.now, units),
            days=days,
            hours={f"{h.start:%H:%M}": hour_line(h, units) for h in hours if self.is_hourly},
            sun=sun_line(first) if len(self.days) == 1 else "",
            public_holidays={day_name(day): name for day, name in self.holidays.items()},
        )


class TimeHasPassed(ToolError):
    status = "in_the_past"

    def __init__(self, place: Place, day: date, now: datetime) -> None:
        super().__init__(
            f"That time ({day_name(day)}) is over: it is {local_time(now)} in {place.title}. "
            "Past weather is not looked up; say so. If a later date was meant, call again."
        )
        self.place = place
        self.day = day
