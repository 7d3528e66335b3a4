"""Whether it is dark at a place, from the sun's position."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from astral import Observer
from astral.sun import elevation

from domain.place import Place
from domain.results import Facts, ToolResult

SUNSET_DEGREES = -0.833
DARK_DEGREES = -6.0
"""The end of civil twilight, when lights are needed outdoors."""
_STEP = timedelta(minutes=20)
_LOOK_AHEAD = timedelta(hours=25)


@dataclass(frozen=True)
class Darkness(ToolResult):
    place: Place
    moment: datetime
    sun_degrees: float
    sun_crosses: datetime | None
    """The next sunrise or sunset; None in polar night and under the midnight sun."""
    changes: datetime | None
    """When it next gets dark, or light; None if not within a day."""

    @classmethod
    def at(cls, place: Place, moment: datetime) -> "Darkness":
        return cls(
            place,
            moment.astimezone(place.zone),
            _sun_degrees(place, moment),
            _next_crossing(place, moment, SUNSET_DEGREES),
            _next_crossing(place, moment, DARK_DEGREES),
        )

    @property
    def is_dark(self) -> bool:
        return self.sun_degrees < DARK_DEGREES

    @property
    def is_sun_up(self) -> bool:
        return self.sun_degrees >= SUNSET_DEGREES

    def places(self) -> tuple[Place, ...]:
        return (self.place,)

    def facts(self) -> Facts:
        polar = "none: midnight sun" if self.is_sun_up else "none: polar night"
        return {
            "place": self.place.title,
            "time": _format_time(self.moment),
            "is_dark": self.is_dark,
            "sky": "night" if self.is_dark else "day" if self.is_sun_up else "twilight",
            "next_sunset" if self.is_sun_up else "next_sunrise": _format_time(
                self.sun_crosses, polar
            ),
            "gets_light" if self.is_dark else "gets_dark": _format_time(self.changes),
        }


def _format_time(moment: datetime | None, otherwise: str = "not within a day") -> str:
    return f"{moment:%a %Y-%m-%d %H:%M}" if moment else otherwise


def _sun_degrees(place: Place, moment: datetime) -> float:
    observer = Observer(place.latitude, place.longitude)
    return elevation(observer, moment.astimezone(UTC), with_refraction=False)


def _next_crossing(place: Place, start: datetime, degrees: float) -> datetime | None:
    """Find when the sun next crosses an elevation. Astral's own events raise near the poles."""
    moment, step = start.astimezone(UTC), _STEP
    is_below = _sun_degrees(place, start) < degrees
    while step > timedelta(seconds=10):
        if moment - start > _LOOK_AHEAD:
            return None
        if (_sun_degrees(place, moment + step) < degrees) == is_below:
            moment += step
        else:
            step /= 2
    return (moment + 2 * step).astimezone(place.zone)
