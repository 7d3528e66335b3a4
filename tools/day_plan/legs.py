"""The way from one stop to the next, estimated from the straight line."""

import math
from typing import NamedTuple

from domain.place import Point
from places.coast import is_walkable, may_need_boat
from tools.spots.spot import walk_minutes

_MINUTES_FOR_A_BOAT = 45


class Pace(NamedTuple):
    max_stops: int
    longest_walk_km: float
    cost_per_km: float


USUAL_PACE = Pace(5, 1.2, 8)
EASY_PACE = Pace(3, 0.4, 16)


class Leg(NamedTuple):
    kilometres: float
    minutes: int
    is_walk: bool
    is_across_water: bool = False
    """Then `minutes` is only room left in the day, and is not shown as an estimate."""


def ride_minutes(kilometres: float) -> int:
    """A ride is a quarter of an hour of waiting and walking, then 20 km/h."""
    return math.ceil((15 + kilometres * 3) / 5) * 5


def leg_between(start: Point, end: Point, pace: Pace) -> Leg:
    kilometres = start.distance_km(end)
    if kilometres <= pace.longest_walk_km and is_walkable(start, end):
        return Leg(kilometres, math.ceil(walk_minutes(kilometres) / 5) * 5, True)
    if may_need_boat(start, end):
        return Leg(kilometres, ride_minutes(kilometres) + _MINUTES_FOR_A_BOAT, False, True)
    return Leg(kilometres, ride_minutes(kilometres), False)
