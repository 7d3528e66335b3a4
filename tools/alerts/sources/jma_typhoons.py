"""Tropical cyclones of the western North Pacific, all of which JMA tracks."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import pairwise

from pydantic import AliasPath, AwareDatetime, BaseModel, Field, RootModel

from domain.clock import Deadline
from domain.place import Place, Point
from domain.results import Unavailable
from tools.alerts.results import Name, Typhoon
from tools.alerts.sources.feeds import Feeds, Incomplete

PAGE = "https://www.jma.go.jp/bosai/map.html#contents=typhoon"
NEAR_KM = 1000
MAX_CYCLONES = 8
# Reports come every three to six hours.
LONGEST_SILENCE = timedelta(hours=12)

_STEPS_BETWEEN_FIXES = 24


class _Cyclone(BaseModel):
    id: str = Field(alias="tropicalCyclone", pattern=r"^\w+$")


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


def jma_typhoons(feeds: Feeds, place: Place, deadline: Deadline | None) -> list[Typhoon]:
    found = []
    failure = ""
    for cyclone in feeds.read("JMA", "/bosai/typhoon/data/targetTc.json", _Cyclones, deadline).root:
        path = f"/bosai/typhoon/data/{cyclone.id}/specifications.json"
        try:
            typhoon = _typhoon(feeds.read("JMA", path, _Parts, deadline).root, place)
            feeds.require_recent("JMA", typhoon.issued, LONGEST_SILENCE)
        except Unavailable as error:
            failure = error.reason
            continue
        if typhoon.closest_km <= NEAR_KM:
            found.append(typhoon)
    if failure:
        raise Incomplete("JMA", failure, found)
    return found


def _typhoon(parts: list[_Part], place: Place) -> Typhoon:
    title = parts[0]
    fixes = [(part.at, Point(*part.position)) for part in parts if part.at and part.position]
    if not (title.issued and fixes):
        raise Unavailable("JMA", "unreadable reply")
    closest_km, closest_at = min((place.distance_km(point), at) for at, point in _track(fixes))
    return Typhoon(
        Name(title.name, title.english or title.name) if title.name else None,
        round(round(place.distance_km(fixes[0][1])), -1),
        round(round(closest_km), -1),
        closest_at.replace(minute=0, second=0, microsecond=0).astimezone(place.zone),
        title.issued.astimezone(place.zone),
        PAGE,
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
