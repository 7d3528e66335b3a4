"""Tropical cyclones of the western North Pacific, all of which JMA tracks."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import pairwise

from pydantic import AliasPath, AwareDatetime, BaseModel, Field, RootModel

from domain.clock import Deadline
from domain.place import Point
from domain.results import Unavailable
from tools.alerts.results import Name, Typhoon
from tools.alerts.scope import Scope
from tools.alerts.sources.feeds import Feeds, Incomplete, Limited

PAGE = "https://www.jma.go.jp/bosai/map.html#contents=typhoon"
NEAR_KM = 1000
MAX_CYCLONES = 8
# Reports come every three to six hours.
LONGEST_SILENCE = timedelta(hours=12)
LONGEST_BETWEEN_REPORTS = timedelta(hours=7)

_STEPS_BETWEEN_FIXES = 24


class _Cyclone(BaseModel):
    id: str = Field(alias="tropicalCyclone", pattern=r"^\w+$")
    number: str = Field("", alias="typhoonNumber")
    """A letter, until a depression first becomes a storm."""
    category: str = ""
    issued: AwareDatetime | None = Field(None, alias="issue")

    @property
    def has_weakened(self) -> bool:
        """Whether it is now a low or a depression. JMA lists it for a while after its end."""
        return self.category == "LOW" or (self.category == "TD" and self.number.isdigit())


class _Cyclones(RootModel[list[_Cyclone]]):
    root: list[_Cyclone] = Field(max_length=MAX_CYCLONES)


class _Part(BaseModel):
    """An entry in a cyclone's report: the title first, then present and forecast positions."""

    issued: AwareDatetime | None = Field(None, validation_alias=AliasPath("issue", "UTC"))
    name: str = Field("", validation_alias=AliasPath("name", "jp"))
    english: str = Field("", validation_alias=AliasPath("name", "en"))
    at: AwareDatetime | None = Field(None, validation_alias=AliasPath("validtime", "UTC"))
    position: tuple[float, float] | None = Field(
        None, validation_alias=AliasPath("position", "deg")
    )


class _Parts(RootModel[list[_Part]]):
    root: list[_Part] = Field(min_length=2)


def is_in_typhoon_basin(place: Point) -> bool:
    return 0 <= place.latitude <= 60 and place.longitude >= 100


def jma_typhoons(feeds: Feeds, scope: Scope, deadline: Deadline | None) -> list[Typhoon]:
    found = []
    failure = ""
    for cyclone in feeds.read("JMA", "/bosai/typhoon/data/targetTc.json", _Cyclones, deadline).root:
        try:
            typhoon = _typhoon(feeds, cyclone, scope, deadline)
        except Unavailable as error:
            failure = error.reason
            continue
        if typhoon and typhoon.closest_km <= NEAR_KM:
            found.append(typhoon)
    if failure:
        raise Incomplete("JMA", failure, found)
    if not all(map(is_in_typhoon_basin, scope.points)):
        raise Limited("JMA", "other oceans", found)
    return found


def _typhoon(
    feeds: Feeds, cyclone: _Cyclone, scope: Scope, deadline: Deadline | None
) -> Typhoon | None:
    """Return a cyclone as seen from where it comes closest, or None if it has ended."""
    is_silent = cyclone.issued and feeds.clock() - cyclone.issued > LONGEST_BETWEEN_REPORTS
    if cyclone.has_weakened and is_silent:
        return None
    path = f"/bosai/typhoon/data/{cyclone.id}/specifications.json"
    parts = feeds.read("JMA", path, _Parts, deadline).root
    title, zone = parts[0], scope.place.zone
    fixes = [(part.at, Point(*part.position)) for part in parts if part.at and part.position]
    if cyclone.has_weakened and len(fixes) < 2:  # A last report has no forecast.
        return None
    if not (title.issued and fixes):
        raise Unavailable("JMA", "unreadable reply")
    feeds.require_recent("JMA", title.issued, LONGEST_SILENCE)
    track = list(_track(fixes))
    rough = [point for _, point in track[:: _STEPS_BETWEEN_FIXES // 4]]
    town = min(scope.towns, key=lambda town: min(map(town.distance_km, rough)), default=None)
    spot = town or scope.place
    closest_km, closest_at = min((spot.distance_km(point), at) for at, point in track)
    return Typhoon(
        Name(title.name, title.english or title.name) if title.name else None,
        round(round(spot.distance_km(fixes[0][1])), -1),
        round(round(closest_km), -1),
        closest_at.replace(minute=0, second=0, microsecond=0).astimezone(zone),
        title.issued.astimezone(zone),
        PAGE,
        town.names if town else (),
    )


def _track(fixes: list[tuple[datetime, Point]]) -> Iterator[tuple[datetime, Point]]:
    """Interpolate between fixes, which are up to a day apart: a storm can pass between two."""
    for (start, here), (end, there) in pairwise(fixes):
        north = there.latitude - here.latitude
        east = (there.longitude - here.longitude + 180) % 360 - 180
        for step in range(_STEPS_BETWEEN_FIXES):
            share = step / _STEPS_BETWEEN_FIXES
            point = Point(here.latitude + north * share, here.longitude + east * share)
            yield start + (end - start) * share, point
    yield fixes[-1]
