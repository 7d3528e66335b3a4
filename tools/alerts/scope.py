"""What an alert check must cover: one spot, or all of a region or country."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

from domain.place import Place, Point
from places.gazetteer import Gazetteer
from places.gazetteer_file import PATH, Entry, SortedLines, band_of, cell, name_in
from places.nearness import area_covers

# An area is outlined by its best-known town in each square of half a degree.
_SQUARES_PER_DEGREE = 2
_SQUARE_KM = 80
_SEAT_KM = 0.1
_TOWN_SEARCH_KM = (10, 100)


@dataclass(frozen=True)
class Scope:
    place: Place
    divisions: frozenset[str]
    """The prefectures, counties or provinces that it touches, by the gazetteer's codes."""
    towns: tuple[Entry, ...] = ()
    """Towns spread all over an area. Empty for a spot, or an area whose extent is unknown."""
    names: frozenset[str] = frozenset()
    """The English names of an area and of its states."""

    @property
    def is_area(self) -> bool:
        return bool(self.towns)

    @property
    def points(self) -> tuple[Point, ...]:
        return self.towns or (self.place,)

    def distance_km(self, point: Point) -> int:
        """Return how far a point is. For an area, it is never further than from any town in it."""
        nearest = min(map(point.distance_km, self.points))
        return round(max(0, nearest - _SQUARE_KM * self.is_area))


@lru_cache(512)
def scope_of(place: Place, gazetteer: Gazetteer) -> Scope:
    if not (area := _area_entry(place, gazetteer)):
        division = place.region_code or _nearest_division(place, gazetteer)
        return Scope(place, frozenset(filter(None, [division])))
    return Scope(place, *_outline(area))


def _area_entry(place: Place, gazetteer: Gazetteer) -> Entry | None:
    """Find the gazetteer's region or country. Several can share one town's point."""
    if place.kind not in ("region", "country"):
        return None
    areas = [entry for entry in gazetteer.around(place, _SEAT_KM) if entry.kind == place.kind]
    named = {match.entry for match in gazetteer.named(place.name)}
    return next((area for area in areas if place.name in area.names or area in named), None)


def _nearest_division(place: Place, gazetteer: Gazetteer) -> str:
    """Return a Thai place's province, which a Place does not carry and TMD's warnings name."""
    radii = _TOWN_SEARCH_KM if place.country_code == "TH" else ()
    near = (entry for km in radii for entry in gazetteer.around(place, km))
    return next((e.division for e in near if e.country_code == "TH" and e.division), "")


@lru_cache(32)
def _outline(area: Entry) -> tuple[frozenset[str], tuple[Entry, ...], frozenset[str]]:
    inside = [
        entry
        for entry in _entries_of(area.country_code)
        if area_covers(area, entry, entry.country_code, entry.division)
    ]
    squares = {
        (
            entry.latitude * _SQUARES_PER_DEGREE // 1,
            entry.longitude * _SQUARES_PER_DEGREE // 1,
        ): entry
        for entry in sorted(inside, key=attrgetter("prominence"))
        if entry.kind not in ("region", "country")
    }
    states = [entry for entry in inside if entry.kind == "region" and area.kind == "country"]
    return (
        frozenset(entry.division for entry in inside if entry.division),
        tuple(squares.values()) or (area,),
        frozenset(name_in(entry.names, "en") for entry in (area, *states)),
    )


def _entries_of(country_code: str) -> Iterator[Entry]:
    lines = SortedLines(PATH).between(cell(0, -180), cell(band_of(90), 180))
    field = f"\t{country_code}\t".encode()
    return (Entry.of(line) for line in lines if field in line)
