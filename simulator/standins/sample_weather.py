"""Made-up weather that suits the latitude and season, for the weather stand-ins to serve."""

import math
import random
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from tzfpy import get_tz

from domain.clock import Clock
from domain.place import Point
from simulator.standins.base import StandIn

_SAME_PLACE_KM = 12


class SampleHour(NamedTuple):
    """The weather at one hour. `rain` and `code` cover the hour that follows."""

    temperature: float
    feels_like: float
    rain: float
    chance: int
    code: int
    wind: float
    humidity: int
    uv: float


@dataclass(frozen=True)
class SampleDay:
    low: float
    high: float
    rain: range
    """Hours on the local clock."""
    mm_an_hour: float
    cloud: int
    """A WMO code from 0 to 3."""
    wind: float
    uv: float
    us_aqi: int
    """The day's worst air."""
    code: int | None = None
    """The WMO code of its wet hours. By default it follows from the temperature and amount."""
    fog: range = range(0)
    """Hours on the local clock."""

    def at(self, hour: int) -> SampleHour:
        # Coldest at five and warmest at two.
        since_dawn = (hour - 5) % 24
        phase = since_dawn / 9 if since_dawn <= 9 else 1 + (since_dawn - 9) / 15
        warmth = (1 - math.cos(math.pi * phase)) / 2
        celsius = self.low + (self.high - self.low) * warmth
        is_wet = hour in self.rain
        falling = 73 if celsius <= 0 else 65 if self.mm_an_hour >= 4 else 61
        return SampleHour(
            temperature=round(celsius, 1),
            feels_like=round(celsius + (celsius - 22) / 8 - self.wind / 15, 1),
            rain=self.mm_an_hour if is_wet else 0.0,
            chance=80 if is_wet else self.cloud * 5,
            code=(self.code or falling) if is_wet else 45 if hour in self.fog else self.cloud,
            wind=round(self.wind * (0.6 + 0.4 * warmth), 1),
            humidity=92 if is_wet else round(80 - 28 * warmth),
            uv=round(self.uv * max(0, 1 - ((hour - 12) / 6) ** 2) / (3 if is_wet else 1), 1),
        )


def usual_day(point: Point, day: date) -> SampleDay:
    latitude = abs(point.latitude)
    dice = random.Random(
        hash((round(point.latitude, 1), round(point.longitude, 1), day.toordinal()))
    )
    summer = math.cos((day.timetuple().tm_yday - 205) / 365 * math.tau)
    summer *= math.copysign(1, point.latitude)
    mean = 28 - 0.62 * max(0, latitude - 15) + summer * min(13, latitude * 0.3)
    mean += dice.uniform(-2, 2)
    rain_from = dice.randrange(3, 19)
    rain = range(rain_from, rain_from + dice.randrange(3, 9)) if dice.random() < 0.3 else range(0)
    spread = dice.uniform(2.5, 4.5)
    sun_height = math.cos(math.radians(min(90, abs(latitude - 23 * summer))))
    return SampleDay(
        low=mean - spread,
        high=mean + spread,
        rain=rain,
        mm_an_hour=round(dice.uniform(0.4, 2.5), 1),
        cloud=3 if rain else dice.randrange(4),
        wind=dice.uniform(6, 24),
        uv=11 * sun_height**2.5,
        us_aqi=dice.randrange(15, 110),
    )


def zone_at(point: Point) -> ZoneInfo:
    return ZoneInfo(get_tz(point.longitude, point.latitude) or "UTC")


class WeatherStandIn(StandIn):
    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self._changes: list[tuple[Point | None, date | None, dict[str, Any]]] = []

    def set_weather(
        self, near: Point | None = None, day: date | None = None, **fields: Any
    ) -> None:
        """Set fields of SampleDay, by default everywhere and always. Later calls win.

        `set_weather(kyoto, date(2027, 1, 6), rain=range(14, 24), low=2, high=9)`;
        `set_weather(rain=range(0))` keeps the whole world dry.
        """
        self._changes.append((near, day, fields))

    def day_at(self, point: Point, day: date) -> SampleDay:
        sample = usual_day(point, day)
        for near, on, fields in self._changes:
            if on in (None, day) and (not near or near.distance_km(point) < _SAME_PLACE_KM):
                sample = replace(sample, **fields)
        return sample

    def hours_at(self, point: Point, moments: list[datetime]) -> list[SampleHour]:
        zone = zone_at(point)
        local = [moment.astimezone(zone) for moment in moments]
        days = {day: self.day_at(point, day) for day in {moment.date() for moment in local}}
        return [days[moment.date()].at(moment.hour) for moment in local]
