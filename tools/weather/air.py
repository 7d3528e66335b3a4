"""Air quality, now and for the coming days."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal, NamedTuple

from domain.place import Place
from domain.results import Facts, given

AirGap = Literal["unavailable", "not offered by this bot"]

AIR_BANDS = {
    50: "good",
    100: "moderate",
    150: "unhealthy for sensitive groups",
    200: "unhealthy",
    300: "very unhealthy",
}


@dataclass(frozen=True)
class AirQuality:
    us_aqi: int
    pm2_5: float | None

    @property
    def band(self) -> str:
        return next((name for top, name in AIR_BANDS.items() if self.us_aqi <= top), "hazardous")

    def facts(self) -> Facts:
        return given(us_aqi=self.us_aqi, level=self.band, pm2_5=self.pm2_5)


class AirHour(NamedTuple):
    start: datetime
    air: AirQuality


@dataclass(frozen=True)
class AirDay:
    place: Place
    day: date
    hours: Sequence[AirHour]
    """The hours not yet over, in the place's zone. Never empty."""

    @property
    def worst(self) -> AirHour:
        return max(self.hours, key=lambda hour: hour.air.us_aqi)

    def line(self) -> str:
        worst, least = self.worst, min(hour.air.us_aqi for hour in self.hours)
        air = worst.air
        particles = "" if air.pm2_5 is None else f", PM2.5 {air.pm2_5:.0f}"
        at = f"{worst.start:%H:%M}" + " next day" * (worst.start.date() > self.day)
        return f"{air.band}, US AQI {least} to {air.us_aqi} at {at}{particles}"
