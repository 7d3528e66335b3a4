"""Which of JMA's warning areas a place is in, by JMA's own tables."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from pydantic import BaseModel, Field, RootModel, model_validator

from domain.clock import Deadline
from domain.place import Place, Point
from domain.results import Unavailable
from tools.alerts.results import Name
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


def prefecture_of(place: Place) -> str:
    """Return JMA's number for the prefecture, which is the same as in ISO 3166-2."""
    return place.region_code.removeprefix("JP-")


def warning_areas(feeds: Feeds, place: Place, deadline: Deadline | None) -> list[Area]:
    """Return the place's warning areas, or its whole prefecture if JMA's tables fail."""
    prefecture = prefecture_of(place)
    areas: list[Area] = []
    with suppress(Unavailable):
        areas = _from_tables(feeds, place, deadline)
    if not (areas or prefecture):
        raise Unavailable("JMA", "no area for this place")
    return areas or [Area(office) for office in _OFFICES.get(prefecture, (f"{prefecture}0000",))]


def _from_tables(feeds: Feeds, place: Place, deadline: Deadline | None) -> list[Area]:
    prefecture = prefecture_of(place)
    tables = feeds.read("JMA", "/bosai/common/const/area.json", _Hierarchy, deadline, TABLES_FRESH)
    if place.kind in ("region", "country") and prefecture:
        return [
            Area(district.parent, code, district.names)
            for code, district in tables.class10s.items()
            if code.startswith(prefecture)
        ]
    boxes = feeds.read(
        "JMA", "/bosai/common/const/class20relm.json", _Boxes, deadline, TABLES_FRESH
    )
    # Boxes overlap, so a neighbour may be taken in; each warning names its own town.
    codes = boxes.containing(place)
    if not codes:
        distances = {
            code: box.distance_km(place)
            for code, box in boxes.root.items()
            if code.startswith(prefecture)
        }
        nearest = sorted(distances, key=distances.__getitem__)[:1]
        codes = [code for code in nearest if prefecture or distances[code] <= OFFSHORE_KM]
    return [tables.town(code) for code in codes if code in tables.class20s]
