"""Official warnings, typhoons and earthquakes, and what could not be checked."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum
from typing import Literal

from domain.place import Place
from domain.results import Facts, ToolResult, given

Agency = Literal["JMA", "CWA", "USGS"]
Topic = Literal["tsunami", "warnings", "typhoons", "earthquakes"]
TOPICS: tuple[Topic, ...] = ("tsunami", "warnings", "typhoons", "earthquakes")
QUAKE_HOURS = 24
MAX_FACTS = 5

# Agencies call these advisories, but they kill.
_ALWAYS_SERIOUS = {"tsunami", "extremely heavy rain", "torrential rain", "extreme torrential rain"}
_OTHER_HAZARDS = {
    "JP": "river floods, volcanoes, heat, evacuation orders",
    "TW": "floods, landslides, heat, cold, evacuation orders",
}


def _stamp(moment: datetime) -> str:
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
    def rank(self) -> tuple[bool, bool, int]:
        """A sort key that puts the gravest first."""
        return not self.is_serious, "tsunami" not in self.hazard, -self.level

    def facts(self) -> Facts:
        names = [area.english for area in self.areas]
        more = f" and {len(names) - MAX_FACTS} more" if len(names) > MAX_FACTS else ""
        return given(
            alert=f"{self.hazard} {self.level.name.lower()}",
            official_name=self.official_name,
            area=", ".join(names[:MAX_FACTS]) + more or "part of the prefecture",
            other_coasts_only=self.is_elsewhere or None,
            issued=f"{self.agency} {_stamp(self.issued)}",
            valid=self.starts and self.ends and f"{_stamp(self.starts)} to {_stamp(self.ends)}",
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

    @property
    def is_approaching(self) -> bool:
        return self.closest_km < self.distance_km

    def facts(self) -> Facts:
        closest = f"about {self.closest_km} km, {_stamp(self.closest_at)}"
        return given(
            name=self.name.english if self.name else "tropical depression",
            km_away=self.distance_km,
            forecast_closest=closest if self.is_approaching else None,
            issued=f"JMA {_stamp(self.issued)}",
        )


@dataclass(frozen=True)
class Quake:
    at: datetime
    agency: Agency
    url: str
    magnitude: float | None = None
    """A first report has only the shaking: no magnitude, distance or epicentre."""
    distance_km: int | None = None
    epicentre: Name | None = None
    intensity: str = ""
    """The strongest shaking in the place's prefecture or county: 1 to 4, 5-, 5+, 6-, 6+ or 7."""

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

    def facts(self) -> Facts:
        return given(
            at=_stamp(self.at),
            agency=self.agency,
            magnitude=self.magnitude,
            km_away=self.distance_km,
            epicentre=self.epicentre and self.epicentre.english,
            max_intensity_in_prefecture_or_county=self.intensity,
        )


Hazard = Alert | Typhoon | Quake


@dataclass(frozen=True)
class FeedCheck:
    topic: Topic
    agency: Agency
    url: str
    succeeded: bool


@dataclass(frozen=True)
class AlertReport(ToolResult):
    place: Place
    checked_at: datetime
    checks: tuple[FeedCheck, ...]
    """A topic with no check is one that no feed covers here."""
    alerts: tuple[Alert, ...] = ()
    typhoons: tuple[Typhoon, ...] = ()
    quakes: tuple[Quake, ...] = ()
    """Newest first."""

    @property
    def checked(self) -> tuple[Topic, ...]:
        """The topics whose checks all succeeded, so that finding nothing is meaningful."""
        return tuple(topic for topic in TOPICS if self._outcomes(topic) == {True})

    @property
    def failed(self) -> tuple[Topic, ...]:
        return tuple(topic for topic in TOPICS if False in self._outcomes(topic))

    @property
    def uncovered(self) -> tuple[Topic, ...]:
        return tuple(topic for topic in TOPICS if not self._outcomes(topic))

    @property
    def unchecked(self) -> tuple[Topic, ...]:
        return self.failed + self.uncovered

    def _outcomes(self, topic: Topic) -> set[bool]:
        return {check.succeeded for check in self.checks if check.topic == topic}

    @property
    def only_around(self) -> str:
        """The town whose prefecture or county was checked on behalf of a wider place, if any."""
        return self.place.measured_at if "warnings" not in self.uncovered else ""

    @property
    def has_tsunami(self) -> bool:
        return any("tsunami" in alert.hazard and alert.is_serious for alert in self.alerts)

    @property
    def needs_quake_advice(self) -> bool:
        recent = self.checked_at - timedelta(hours=3)
        has_quake = any(quake.is_strong or quake.at > recent for quake in self.quakes)
        return has_quake or bool({"earthquakes", "tsunami"} & set(self.failed))

    def places(self) -> tuple[Place, ...]:
        return (self.place,)

    def facts(self) -> Facts:
        return given(
            place=self.place.title,
            checked_at_local_time=_stamp(self.checked_at),
            checked=list(self.checked),
            warnings_only_for_prefecture_or_county_of=self.only_around,
            could_not_check=list(self.unchecked),
            never_checked=_OTHER_HAZARDS.get(self.place.country_code, "all other hazards"),
            alerts=[alert.facts() for alert in self.alerts[:MAX_FACTS]],
            more_alerts_on_card=len(self.alerts[MAX_FACTS:]) or None,
            typhoons=[typhoon.facts() for typhoon in self.typhoons],
            earthquakes_24h=[quake.facts() for quake in self.quakes],
            rule="Never say it is safe: reports lag by minutes. If asked about a quake or tsunami, "
            "say to follow staff, and to go to high ground after strong shaking or a warning.",
        )
