"""Everything found for a place, and what could not be checked."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal

from domain.place import Place
from domain.results import Facts, ToolResult, given
from tools.alerts.results import MAX_FACTS, Agency, Alert, Quake, Typhoon, stamp

Coverage = Literal["whole", "partial", "failed"]
Topic = Literal["tsunami", "warnings", "typhoons", "earthquakes"]
TOPICS: tuple[Topic, ...] = ("tsunami", "warnings", "typhoons", "earthquakes")

_RECENT = timedelta(hours=3)
# TMD's feed changes only with a new bulletin, so after this long a calm and a stall look alike.
_LONGEST_SILENCE = timedelta(days=1)
_OTHER_HAZARDS = {
    "JP": "river floods, volcanoes, heat, evacuation orders",
    "TW": "floods, landslides, heat, cold, evacuation orders",
}


@dataclass(frozen=True)
class FeedCheck:
    topic: Topic
    agency: Agency
    url: str
    coverage: Coverage


@dataclass(frozen=True)
class AlertReport(ToolResult):
    place: Place
    checked_at: datetime
    checks: tuple[FeedCheck, ...]
    """A topic with no check is one that no feed covers here."""
    alerts: tuple[Alert, ...] = ()
    typhoons: tuple[Typhoon, ...] = ()
    quakes: tuple[Quake, ...] = ()
    """The newest and the strongest, newest first."""
    more_quakes: int = 0
    is_area: bool = False
    """Whether all of a region or country was checked."""
    asked: frozenset[str] = frozenset()
    """The hazards that the question names."""
    is_alarm: bool = False
    """Whether the user seems to be feeling the hazard, which may not be reported yet."""
    latest_bulletin: datetime | None = None
    """For a feed of warnings with no other sign of life, when it last had something new."""

    def as_of(self, bulletin: datetime | None) -> "AlertReport":
        """Date the warnings by their latest bulletin. An old one, or none, gives no all-clear."""
        is_silent = not bulletin or self.checked_at - bulletin > _LONGEST_SILENCE
        checks = tuple(
            replace(check, coverage="partial")
            if is_silent and (check.topic, check.coverage) == ("warnings", "whole")
            else check
            for check in self.checks
        )
        local = bulletin.astimezone(self.place.zone) if bulletin else None
        return replace(self, checks=checks, latest_bulletin=local)

    @property
    def leading_quake(self) -> Quake | None:
        """The worst of the past hours' dangerous earthquakes. Only a tsunami goes before it."""
        since = self.checked_at - _RECENT
        found = (quake for quake in self.quakes if quake.is_dangerous and quake.at > since)
        return max(found, key=lambda quake: quake.strength, default=None)

    @property
    def act_on(self) -> set[str]:
        """The hazards whose advice leads the answer. A tsunami warning brings its own."""
        hazards = set(self.asked if self.is_alarm else ())
        hazards |= {"earthquakes"} if self.leading_quake else set()
        return hazards - {"tsunami"} if self.has_tsunami else hazards

    @property
    def unanswered(self) -> tuple[Topic, ...]:
        """The topics asked about that could not be checked, and for which nothing was found."""
        gaps = self.failed + self.uncovered
        return tuple(topic for topic in gaps if topic in self.asked and not self.has_found(topic))

    @property
    def checked(self) -> tuple[Topic, ...]:
        """The topics whose checks all succeeded, so that finding nothing is meaningful."""
        return tuple(topic for topic in TOPICS if self._coverage(topic) == {"whole"})

    @property
    def failed(self) -> tuple[Topic, ...]:
        return tuple(topic for topic in TOPICS if "failed" in self._coverage(topic))

    @property
    def partial(self) -> tuple[Topic, ...]:
        return tuple(topic for topic in TOPICS if self._coverage(topic) - {"whole"} == {"partial"})

    @property
    def uncovered(self) -> tuple[Topic, ...]:
        return tuple(topic for topic in TOPICS if not self._coverage(topic))

    @property
    def quiet(self) -> tuple[Topic, ...]:
        """The topics that were checked in full, and for which nothing is reported."""
        return tuple(topic for topic in self.checked if not self.has_found(topic))

    @property
    def has_no_sizeable_quake(self) -> bool:
        """Whether the local agency's list is partial, and USGS, which fills the gap, has none."""
        return "earthquakes" in self.partial and not self.quakes

    def _coverage(self, topic: Topic) -> set[Coverage]:
        return {check.coverage for check in self.checks if check.topic == topic}

    def has_found(self, topic: Topic) -> bool:
        if topic in ("tsunami", "warnings"):
            return any(alert.is_tsunami == (topic == "tsunami") for alert in self.alerts)
        return bool(self.typhoons if topic == "typhoons" else self.quakes)

    @property
    def title(self) -> str:
        """The place's title, without the town that stands for an area if all of it was checked."""
        return replace(self.place, measured_at="").title if self.is_area else self.place.title

    @property
    def is_only_a_point(self) -> bool:
        """Whether an area was asked about, but its extent is unknown."""
        return self.place.kind in ("region", "country") and not self.is_area

    @property
    def has_tsunami(self) -> bool:
        return any(alert.is_tsunami and alert.is_serious for alert in self.alerts)

    @property
    def needs_quake_advice(self) -> bool:
        recent = self.checked_at - _RECENT
        has_quake = any(quake.is_strong or quake.at > recent for quake in self.quakes)
        return (
            has_quake
            or "earthquakes" in self.act_on
            or bool({"earthquakes", "tsunami"} & set(self.failed))
        )

    def places(self) -> tuple[Place, ...]:
        return (self.place,)

    def facts(self) -> Facts:
        return given(
            place=self.title,
            checked_at_local_time=stamp(self.checked_at),
            checked_only_near_its_centre=self.is_only_a_point or None,
            none_reported=[*self.quiet, *["earthquakes of M4.5+"] * self.has_no_sizeable_quake],
            latest_warning_bulletin=self.latest_bulletin and stamp(self.latest_bulletin),
            may_be_incomplete=list(self.partial),
            could_not_check=list(self.failed + self.uncovered),
            say_first_that_you_cannot_tell=list(self.unanswered) or None,
            never_checked=_OTHER_HAZARDS.get(self.place.country_code, "all other hazards"),
            alerts=[alert.facts() for alert in self.alerts[:MAX_FACTS]],
            more_alerts_on_card=len(self.alerts[MAX_FACTS:]) or None,
            typhoons=[typhoon.facts() for typhoon in self.typhoons],
            earthquakes_24h=[quake.facts() for quake in self.quakes],
            more_earthquakes=self.more_quakes or None,
            rule="Never say it is safe, nor 'none' outside none_reported. Limits and safety advice "
            "are added for you.",
        )
