"""A rough travel time from distance alone, or none where that would mislead."""

import math
from dataclasses import dataclass

from domain.place import Place, Point
from places.coast import is_walkable, may_need_boat, positions_between
from places.gazetteer import Gazetteer
from tools.spots.spot import LONGEST_WALK_KM, is_exact, walk_minutes

# Beyond this, the time depends on whether there is a fast train, and not on the distance.
FARTHEST_KM = 80
_CITY_KM = 10
_STEP_KM = 4
_TOWN_WITHIN_KM = 7


@dataclass(frozen=True)
class RoughTime:
    least_minutes: int
    most_minutes: int
    is_on_foot: bool = False


def rough_time(start: Place, end: Place, gazetteer: Gazetteer) -> RoughTime | None:
    """Estimate a journey on foot or by public transport, within one built-up area."""
    if not _is_local(start, end) or start.country_code != end.country_code:
        return None
    if may_need_boat(start, end) or _crosses_empty_ground(start, end, gazetteer):
        return None
    km = start.distance_km(end)
    if km <= LONGEST_WALK_KM and is_walkable(start, end):
        minutes = walk_minutes(km)
        is_door_to_door = is_exact(start) and is_exact(end)
        return RoughTime(minutes, math.ceil(minutes * 1.3), True) if is_door_to_door else None
    in_city, beyond = min(km, _CITY_KM), max(0, km - _CITY_KM)
    least, most = 10 + 2 * in_city + 0.5 * beyond, 20 + 3.5 * in_city + 1.8 * beyond
    return RoughTime(5 * round(least / 5), 5 * math.ceil(most / 5))


def is_across_water(start: Place, end: Place) -> bool:
    """Whether the journey is short enough for a boat to be the likely way."""
    return _is_local(start, end) and may_need_boat(start, end)


def is_on_other_land(start: Place, end: Place) -> bool:
    """Whether no road is known between two places. A wide area's centre says nothing of it."""
    return not _is_wide(start, end) and may_need_boat(start, end)


def _is_wide(start: Place, end: Place) -> bool:
    return bool({start.kind, end.kind} & {"region", "country"})


def _is_local(start: Place, end: Place) -> bool:
    return not _is_wide(start, end) and start.distance_km(end) <= FARTHEST_KM


def _crosses_empty_ground(start: Point, end: Point, gazetteer: Gazetteer) -> bool:
    """Whether the straight line passes far from any town, as it does over sea or mountains."""
    between = positions_between(start, end, _STEP_KM)
    return not all(gazetteer.around(Point(*each), _TOWN_WITHIN_KM) for each in between)
