"""Official warnings, typhoons and earthquakes."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from typing import Literal

from domain.results import Facts, given
from places.gazetteer_file import name_in

Agency = Literal["JMA", "CWA", "TMD", "USGS"]
QUAKE_HOURS = 24
MAX_FACTS = 5

# Agencies call these advisories, but they kill.
_ALWAYS_SERIOUS = {"tsunami", "extremely heavy rain", "torrential rain", "extreme torrential rain"}


def strongest(intensities: Iterable[str]) -> str:
    """Return the highest seismic intensity. As plain text, "5+" would sort below "5-"."""
    return max(intensities, key=_intensity_rank, default="")


def _intensity_rank(intensity: str) -> tuple[str, bool]:
    return intensity[:1], intensity.endswith("+")


def stamp(moment: datetime) -> str:
    return f"{moment:%m-%d %H:%M}"


class Level(IntEnum):
    ADVISORY = 1
    WARNING = 2
    DANGER = 3
    EMERGENCY = 4


@dataclass(frozen=True)
class Name:
    """A name in the agency's own language and in English."""

    local: str
    english: str
    is_thai: bool = False


@dataclass(frozen=True)
class Alert:
    """An official warning or advisory. All times in this module are in the place's zone."""

    hazard: str
    level: Level
    areas: tuple[Name, ...]
    """Empty when all that is known is that it covers some of the prefecture."""
    issued: datetime
    agency: Agency
    url: str
    official_name: str = ""
    starts: datetime | None = None
    ends: datetime | None = None
    is_elsewhere: bool = False
    """Whether it is a tsunami alert for other coasts than this place's."""

    @property
    def is_serious(self) -> bool:
        is_grave = self.level >= Level.WARNING or self.hazard in _ALWAYS_SERIOUS
        return is_grave and not self.is_elsewhere

    @property
    def is_tsunami(self) -> bool:
        return "tsunami" in self.hazard

    @property
    def is_urgent(self) -> bool:
        """Whether it must be said before anything else."""
        return self.is_serious and (self.is_tsunami or self.level >= Level.DANGER)

    @property
    def rank(self) -> tuple[bool, bool, int]:
        """A sort key that puts the gravest first."""
        return not self.is_serious, not self.is_tsunami, -self.level

    def facts(self) -> Facts:
        names = [area.english for area in self.areas]
        more = f" and {len(names) - MAX_FACTS} more" if len(names) > MAX_FACTS else ""
        return given(
            alert=f"{self.hazard} {self.level.name.lower()}",
            official_name=self.official_name,
            area=", ".join(names[:MAX_FACTS]) + more or "part of the prefecture",
            other_coasts_only=self.is_elsewhere or None,
            issued=f"{self.agency} {stamp(self.issued)}",
            valid=self.starts and self.ends and f"{stamp(self.starts)} to {stamp(self.ends)}",
        )


@dataclass(frozen=True)
class Typhoon:
    name: Name | None
    """None for a depression that has no name yet."""
    distance_km: int
    closest_km: int
    closest_at: datetime
    """When the forecast track of its centre comes closest."""
    issued: datetime
    url: str
    town: tuple[str, ...] = ()
    """For an area, the gazetteer's names of the town that the distances are from."""

    @property
    def is_approaching(self) -> bool:
        return self.closest_km < self.distance_km

    def facts(self) -> Facts:
        closest = f"about {self.closest_km} km, {stamp(self.closest_at)}"
        return given(
            name=self.name.english if self.name else "tropical depression",
            km_away=self.distance_km,
            measured_from=name_in(self.town, "en") if self.town else "",
            forecast_closest=closest if self.is_approaching else None,
            issued=f"JMA {stamp(self.issued)}",
        )


@dataclass(frozen=True)
class Quake:
    at: datetime
    agency: Agency
    url: str
    magnitude: float | None = None
    """A first report has only the shaking: no magnitude, distance or epicentre."""
    distance_km: int | None = None
    where: Name | None = None
    """The epicentre or, from CWA, the county that shook most."""
    intensity: str = ""
    """The strongest shaking in the prefectures or counties asked about, from 1 to 7: 4, 5-, 5+."""

    @property
    def is_nearby(self) -> bool:
        """Whether it may have been felt here. Generous: an M7.7 can fell towers 1,000 km off."""
        if self.intensity or self.distance_km is None:
            return bool(self.intensity)
        size = self.magnitude if self.magnitude is not None else 7  # JMA gives none above 8.
        reach_km = 1500 if size >= 7 else 800 if size >= 6 else 400 if size >= 4.5 else 150
        return self.distance_km <= reach_km

    @property
    def is_strong(self) -> bool:
        return self.intensity >= "5" or (self.magnitude or 0) >= 6

    @property
    def is_dangerous(self) -> bool:
        """Whether it may have done damage here. With no distance, it is for a whole area."""
        size = self.magnitude if self.magnitude is not None else 7
        if self.intensity >= "5" or self.distance_km is None:
            return self.is_strong
        return size >= 5 and self.distance_km <= (400 if size >= 7 else 150 if size >= 6 else 40)

    @property
    def strength(self) -> tuple[bool, tuple[str, bool], float]:
        """A sort key that puts the one that matters most last."""
        return self.is_strong, _intensity_rank(self.intensity), self.magnitude or 0

    def facts(self) -> Facts:
        return given(
            at=stamp(self.at),
            agency=self.agency,
            magnitude=self.magnitude,
            km_away=self.distance_km,
            where=self.where and self.where.english,
            max_intensity=self.intensity,
        )


Hazard = Alert | Typhoon | Quake


@dataclass(frozen=True)
class WarningCheck:
    """The serious alerts for a place, as shown beside its weather."""

    alerts: tuple[Alert, ...] = ()
    has_failed: bool = False
    """Whether a feed could not be read, so that a warning may be missing."""
    hazards: frozenset[str] = frozenset()
    """What any alert for the place is about, mere advisories included."""
