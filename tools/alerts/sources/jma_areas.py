"""Which of JMA's warning areas a place is in, by JMA's own tables."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from pydantic import BaseModel, Field, RootModel, model_validator

from domain.clock import Deadline
from domain.place import Point
from domain.results import Unavailable
from tools.alerts.results import Name
from tools.alerts.scope import Scope
from tools.alerts.sources.feeds import Feeds

TABLES_FRESH = timedelta(days=1)
OFFSHORE_KM = 30

# Every other prefecture has one office, numbered after it.
_OFFICES = {
    "01": ("011000", "012000", "013000", "014030", "014100", "015000", "016000", "017000"),
    "46": ("460040", "460100"),
    "47": ("471000", "472000", "473000", "474000"),
}


@dataclass(frozen=True)
class Area:
    office: str
    code: str = ""
    """Empty for all that the office covers."""
    name: Name | None = None


class _Entry(BaseModel):
    name: str
    english: str = Field("", alias="enName")
    parent: str

    @property
    def names(self) -> Name:
        return Name(self.name, self.english or self.name)


class _Hierarchy(BaseModel):
    """Towns (class 20) lie in groups (15), in districts (10), under offices."""

    offices: dict[str, _Entry] = {}
    class10s: dict[str, _Entry]
    class15s: dict[str, _Entry]
    class20s: dict[str, _Entry]

    @model_validator(mode="after")
    def _check_parents(self) -> Self:
        groups = {town.parent for town in self.class20s.values()}
        districts = {group.parent for group in self.class15s.values()}
        if not (groups <= self.class15s.keys() and districts <= self.class10s.keys()):
            raise ValueError("an area has no parent")
        return self

    def district(self, code: str, by_office: bool) -> Area:
        """Return a district. Across prefectures its name ("North") says less than its office's."""
        district = self.class10s[code]
        named = self.offices.get(district.parent, district) if by_office else district
        return Area(district.parent, code, named.names)

    def town(self, code: str) -> Area:
        town = self.class20s[code]
        return Area(self.class10s[self.class15s[town.parent].parent].parent, code, town.names)


@dataclass(frozen=True, slots=True)
class _Box:
    sw: tuple[float, float]
    ne: tuple[float, float]

    def distance_km(self, point: Point) -> float:
        north = min(max(point.latitude, self.sw[0]), self.ne[0])
        east = min(max(point.longitude, self.sw[1]), self.ne[1])
        return point.distance_km(Point(north, east))


class _Boxes(RootModel[dict[str, _Box]]):
    def containing(self, point: Point) -> list[str]:
        north, east = point.latitude, point.longitude
        return [
            code
            for code, box in self.root.items()
            if box.sw[0] <= north <= box.ne[0] and box.sw[1] <= east <= box.ne[1]
        ]


def prefectures_of(scope: Scope) -> tuple[str, ...]:
    """Return JMA's numbers for the prefectures, which are the same as in ISO 3166-2."""
    return tuple(sorted(code[3:] for code in scope.divisions if code.startswith("JP-")))


def warning_areas(feeds: Feeds, scope: Scope, deadline: Deadline | None) -> list[Area]:
    """Return the scope's warning areas, or its whole prefectures if JMA's tables fail."""
    prefectures = prefectures_of(scope)
    areas: list[Area] = []
    with suppress(Unavailable):
        areas = _from_tables(feeds, scope, deadline)
    if not (areas or prefectures):
        raise Unavailable("JMA", "no area for this place")
    offices = (office for each in prefectures for office in _OFFICES.get(each, (f"{each}0000",)))
    return areas or [Area(office) for office in offices]


def _from_tables(feeds: Feeds, scope: Scope, deadline: Deadline | None) -> list[Area]:
    place, prefectures = scope.place, prefectures_of(scope)
    tables = feeds.read("JMA", "/bosai/common/const/area.json", _Hierarchy, deadline, TABLES_FRESH)
    if place.kind in ("region", "country") and prefectures:
        codes = [code for code in tables.class10s if code.startswith(prefectures)]
        return [tables.district(code, by_office=len(prefectures) > 1) for code in codes]
    boxes = feeds.read(
        "JMA", "/bosai/common/const/class20relm.json", _Boxes, deadline, TABLES_FRESH
    )
    # Boxes overlap, so a neighbour may be taken in; each warning names its own town.
    codes = boxes.containing(place)
    if not codes:
        distances = {
            code: box.distance_km(place)
            for code, box in boxes.root.items()
            if code.startswith(prefectures or "")
        }
        nearest = sorted(distances, key=distances.__getitem__)[:1]
        codes = [code for code in nearest if prefectures or distances[code] <= OFFSHORE_KM]
    return [tables.town(code) for code in codes if code in tables.class20s]
