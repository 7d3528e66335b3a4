"""The results of the weather tools."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from datetime import date, datetime, timedelta
from typing import Literal

from domain.chat import Units
from domain.place import Place
from domain.results import Facts, ToolError, ToolResult, Unavailable, given
from tools.alerts.agencies import weather_agency_url
from tools.alerts.results import Alert, WarningCheck
from tools.weather.air import AirDay, AirGap, AirQuality
from tools.weather.aspects import aspect_facts
from tools.weather.daylight import daylight_on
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

About = Literal[
    "rain",
    "snow",
    "temperature",
    "clothes",
    "wind",
    "sun",
    "sunrise",
    "sunset",
    "air",
    "fog",
    "thunder",
    "humidity",
    "uv",
    "frost",
    "other",
]
SUN_TIMES = ("sun", "sunrise", "sunset")

DETAILED_DAYS = 7
_MOST_HOURS_TOLD = 12
_HEED = "Lead with the warning. Give no all-clear, and suggest nothing outdoors."
_UNCHECKED = "could not be checked; never say there are none"


def warning_facts(alerts: Sequence[Alert], has_failed: bool) -> Facts:
    return given(
        official_warnings=[alert.facts() for alert in alerts],
        say=_HEED if alerts else "",
        other_official_warnings=_UNCHECKED if has_failed else "",
    )


@dataclass(frozen=True)
class WeatherResult(ToolResult):
    units: Units
    _: KW_ONLY
    about: About | None = None
    """What the user wants to know, which the summary answers."""
    is_unit_saved: bool = False
    """Whether this question made Fahrenheit the chat's unit."""


@dataclass(frozen=True)
class CurrentWeather(WeatherResult):
    now: datetime
    """In the place's zone."""
    conditions: Hour
    ahead: Outlook
    """The next twelve hours."""
    today: Outlook | None
    alerts: tuple[Alert, ...] = ()
    air: AirQuality | AirGap | None = None
    """None when it was not asked for."""

    @property
    def place(self) -> Place:
        return self.ahead.place

    @property
    def next_sunrise(self) -> datetime | None:
        """Tomorrow's sunrise, if the sun was asked about and has set."""
        sunset = self.ahead.daylight.sunset
        has_set = self.about in SUN_TIMES and sunset and self.now > sunset
        return daylight_on(self.place, self.now.date() + timedelta(1)).sunrise if has_set else None

    def places(self) -> Sequence[Place]:
        return (self.place,)

    def facts(self) -> Facts:
        now, ahead, air, units = self.conditions, self.ahead, self.air, self.units
        return given(
            place=self.place.title,
            local_time=local_time(self.now),
            units=UNIT_NAMES[units],
            **warning_facts(self.alerts, ahead.are_warnings_unchecked),
            now=hour_line(now._replace(rain_mm=None), units),
            humidity=None if now.humidity is None else f"{now.humidity:.0f}%",
            wind=None if now.wind_kmh is None else speed(now.wind_kmh, units),
            next_12_hours=(day_line if self.about else rain_line)(ahead, units),
            today=self.today and day_line(self.today, units),
            **aspect_facts([ahead], self.about),
            sun=sun_line(ahead),
            next_sunrise=self.next_sunrise and f"{self.next_sunrise:%H:%M}",
            air_quality=air.facts() if isinstance(air, AirQuality) else air,
            caution=staleness(ahead.source, self.now),
        )


GapReason = Literal["beyond the forecast"] | AirGap


@dataclass(frozen=True)
class Gap:
    """Days that were asked for and have no forecast."""

    place: Place
    first: date
    last: date
    reason: GapReason

    def line(self) -> str:
        return f"{self.place.name}, {day_names(self.first, self.last)}: {self.reason}"


@dataclass(frozen=True)
class Outlooks:
    days: tuple[Outlook, ...]
    gaps: tuple[Gap, ...] = ()
    alerts: tuple[Alert, ...] = ()

    @property
    def places(self) -> tuple[Place, ...]:
        return tuple(dict.fromkeys(day.place for day in self.days))

    @property
    def are_warnings_unchecked(self) -> bool:
        return any(day.are_warnings_unchecked for day in self.days)

    @property
    def oldest_source(self) -> ForecastSource:
        sources = (day.source for day in self.days)
        return min(sources, key=lambda source: (not source.is_stale, source.fetched_at))

    def context_facts(self, now: datetime, units: Units) -> Facts:
        """Return the facts shared by forecasts and comparisons: time, units, warnings and gaps."""
        return given(
            local_time=local_time(now),
            units=UNIT_NAMES[units],
            **warning_facts(self.alerts, self.are_warnings_unchecked),
            no_forecast=[gap.line() for gap in self.gaps],
            less_certain_from=next((day_name(d.day) for d in self.days if d.is_less_certain), ""),
            caution=staleness(self.oldest_source, now) if self.days else "",
        )


@dataclass(frozen=True)
class WeatherForecast(WeatherResult):
    now: datetime
    """In the zone of the first day's place."""
    outlooks: Outlooks
    """Has at least one day."""
    is_hourly: bool = False
    holidays: Mapping[str, Mapping[date, str]] = field(default_factory=dict)
    """By country code, for each country of the forecast."""
    has_past_years: bool = True

    @property
    def days(self) -> tuple[Outlook, ...]:
        return self.outlooks.days

    def places(self) -> Sequence[Place]:
        return self.outlooks.places

    def facts(self) -> Facts:
        places, first, units = self.places(), self.days[0], self.units
        days = {}
        for index, day in enumerate(self.days):
            name = day_name(day.first_date) + (f" {day.place.name}" if len(places) > 1 else "")
            days[name] = day_line(day, units, is_brief=index >= DETAILED_DAYS)
        hours = first.hours[:: 1 if len(first.hours) <= _MOST_HOURS_TOLD else 2]
        return given(
            place="; ".join(place.title for place in places),
            **self.outlooks.context_facts(self.now, units),
            days=days,
            **aspect_facts(self.days, self.about),
            hours={f"{h.start:%H:%M}": hour_line(h, units) for h in hours if self.is_hourly},
            sun=sun_line(first) if len(self.days) == 1 or self.about in SUN_TIMES else "",
            public_holidays={
                day_name(day) + f" in {country}" * (len(self.holidays) > 1): name
                for country, names in self.holidays.items()
                for day, name in names.items()
            },
        )


@dataclass(frozen=True)
class AirForecast(ToolResult):
    days: tuple[AirDay, ...]
    gaps: tuple[Gap, ...]
    warnings: WarningCheck

    def places(self) -> Sequence[Place]:
        places = [day.place for day in self.days] or [gap.place for gap in self.gaps]
        return tuple(dict.fromkeys(places))

    def facts(self) -> Facts:
        return given(
            **warning_facts(self.warnings.alerts, self.warnings.has_failed),
            air_quality_model_estimate={
                place.title: {day_name(d.day): d.line() for d in self.days if d.place == place}
                for place in self.places()
                if self.days
            },
            no_air_forecast=[gap.line() for gap in self.gaps],
        )


class WeatherDown(Unavailable):
    """There is no forecast, but any warning in force is still told."""

    def __init__(self, cause: Unavailable, place: Place, warnings: WarningCheck) -> None:
        super().__init__(cause.service, cause.reason, weather_agency_url(place.country_code))
        self.place = place
        self.warnings = warnings

    def facts(self) -> Facts:
        return {**super().facts(), **warning_facts(self.warnings.alerts, self.warnings.has_failed)}


class TimeHasPassed(ToolError):
    status = "in_the_past"

    def __init__(self, place: Place, day: date, now: datetime) -> None:
        super().__init__(
            f"That time ({day_name(day)}) is over: it is {local_time(now)} in {place.title}. "
            "Past weather is not looked up; say so. If a later date was meant, call again."
        )
        self.place = place
        self.day = day
        self.is_today = day >= now.date()
