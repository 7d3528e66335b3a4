"""Sunrise and sunset for a forecast day."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache

from astral import Observer, sun

from domain.place import Place


@dataclass(frozen=True)
class Daylight:
    """A day's sunrise and sunset. Near the poles either or both may be missing."""

    sunrise: datetime | None
    sunset: datetime | None
    is_light_at_noon: bool

    def is_light(self, moment: datetime) -> bool:
        rise, fall = self.sunrise, self.sunset
        if rise and fall and fall < rise:  # The sun sets after midnight.
            return moment < fall or moment >= rise
        return self.is_light_at_noon and (rise or moment) <= moment and (not fall or moment < fall)


@lru_cache(1024)
def daylight_on(place: Place, day: date) -> Daylight:
    observer = Observer(place.latitude, place.longitude)

    def time_of(event: Callable[..., datetime]) -> datetime | None:
        try:
            return event(observer, day, place.zone)
        except ValueError:
            return None

    rise, fall = time_of(sun.sunrise), time_of(sun.sunset)
    is_light = bool(rise or fall) or sun.elevation(observer, sun.noon(observer, day)) > 0
    return Daylight(rise, fall, is_light)
