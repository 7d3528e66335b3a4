"""Tells from the bundled coast map, which is good to about 300 m, whether the sea is in the way."""

import math
from functools import lru_cache
from itertools import groupby, pairwise, product

from domain.place import Point
from places.coast_file import BRIDGED, CELL, SEA, TILE_CELLS, cell_of, read_tile, tile_of

_STEP_KM = 0.25
_SHORE_CELLS = 2
# Docks and river mouths up to this wide have a bridge nearby.
_WIDEST_INLET_KM = 1.5
_WIDEST_ON_FOOT_KM = 0.5
# How far a road may bow out from the straight line to go round a bay, as a share of its length.
_BOWS = (0.07, -0.07, 0.15, -0.15, 0.3, -0.3)
# Coves that no road reaches, which a map of the coast cannot show. Model-labelled.
_ROADLESS = {
    "Railay and Tonsai": Point(8.012, 98.838),
    "Funauki": Point(24.340, 123.729),
    "San Fruttuoso": Point(44.316, 9.175),
    "Loutro": Point(35.199, 24.079),
    "Agia Roumeli": Point(35.230, 23.961),
}
_COVE_KM = 1.2

_tile = lru_cache(8)(read_tile)


def may_need_boat(start: Point, end: Point) -> bool:
    """Whether no bridge is known between the two, or the way round by land is far longer."""
    if _cove_at(start) != _cove_at(end):
        return True
    one, other = _landmass(start), _landmass(end)
    if one is None or other is None:
        return False
    if SEA in (one, other) or one | BRIDGED != other | BRIDGED:
        return True
    if (one | other) & BRIDGED or _widest_water_km(start, end) <= _WIDEST_INLET_KM:
        return False
    return all(_widest_water_km(*_bowed(start, end, bow)) > _WIDEST_INLET_KM for bow in _BOWS)


def is_walkable(start: Point, end: Point) -> bool:
    """Whether a short way keeps to land. A harbour with only a tunnel under it does not."""
    return not may_need_boat(start, end) and _widest_water_km(start, end) <= _WIDEST_ON_FOOT_KM


def _cove_at(point: Point) -> str | None:
    return next((name for name, at in _ROADLESS.items() if at.distance_km(point) <= _COVE_KM), None)


def _cell(row: int, column: int) -> int | None:
    cells, at = _tile(tile_of(row, column)), row % TILE_CELLS * TILE_CELLS + column % TILE_CELLS
    return CELL.unpack_from(cells, at * CELL.size)[0] if cells else None


def _landmass(point: Point) -> int | None:
    """Return the land that a point is on, or just off. Far from any town there is no map."""
    row, column = cell_of(point.latitude, point.longitude)
    if (own := _cell(row, column)) != SEA:
        return own
    for reach in range(1, _SHORE_CELLS + 1):
        steps = product(range(-reach, reach + 1), repeat=2)
        shores = {land for north, east in steps if (land := _cell(row + north, column + east))}
        if shores:
            return max(shores) if len({each | BRIDGED for each in shores}) == 1 else SEA
    return SEA


def _widest_water_km(*path: Point) -> float:
    is_wet = (
        _cell(*cell_of(north, east)) == SEA
        for one, other in pairwise(path)
        for north, east in positions_between(one, other, _STEP_KM)
    )
    return max((len(list(run)) for wet, run in groupby(is_wet) if wet), default=0) * _STEP_KM


def positions_between(start: Point, end: Point, step_km: float) -> list[tuple[float, float]]:
    """Return latitudes and longitudes at even steps along the straight line, less its ends."""
    steps = math.ceil(start.distance_km(end) / step_km)
    north, east = end.latitude - start.latitude, end.longitude - start.longitude
    return [
        (start.latitude + north * step / steps, start.longitude + east * step / steps)
        for step in range(1, steps)
    ]


def _bowed(start: Point, end: Point, bow: float) -> list[Point]:
    north, east = end.latitude - start.latitude, end.longitude - start.longitude
    squeeze = math.cos(math.radians(start.latitude))
    bends = (
        Point(
            start.latitude + north * share + bow * east * squeeze,
            start.longitude + east * share - bow * north / squeeze,
        )
        for share in (0.2, 0.8)
    )
    return [start, *bends, end]
