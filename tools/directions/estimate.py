"""A rough travel time from distance alone, or none where that would mislead."""

import math
from dataclasses import dataclass

from domain.place import Place, Point
from places.gazetteer import Gazetteer
from tools.spots.spot import LONGEST_WALK_KM, is_exact, walk_minutes

# Beyond this, the time depends on whether there is a fast train, and not on the distance.
FARTHEST_KM = 80
_CITY_KM = 10
_STEP_KM = 4
_TOWN_WITHIN_KM = 7

# Model-written. Islands reached by boat that lie too near a town for the gap to show:
# latitude, longitude and radius in kilometres.
_ISLANDS = {
    "Miyajima": (34.275, 132.310, 3.2),
    "Naoshima": (34.460, 133.990, 2.6),
    "Teshima": (34.482, 134.075, 3.5),
    "Shodoshima": (34.500, 134.270, 11),
    "Okunoshima": (34.309, 132.993, 1),
    "Nokonoshima": (33.622, 130.304, 2),
    "Sakurajima": (31.585, 130.655, 6.5),
    "Taketomi": (24.327, 124.087, 2.5),
    "Ie": (26.718, 127.790, 4.5),
    "Xiaoliuqiu": (22.340, 120.370, 3),
    "Guishan": (24.843, 121.950, 2),
    "Koh Larn": (12.918, 100.780, 3),
    "Koh Sichang": (13.150, 100.810, 4),
    "Koh Samet": (12.555, 101.452, 4),
    "Koh Chang": (12.040, 102.320, 14),
    "Koh Samui": (9.500, 100.000, 14),
    "Koh Phangan": (9.745, 100.030, 9),
    "Cheung Chau": (22.208, 114.029, 1.8),
    "Lamma": (22.208, 114.122, 3.4),
    "Gulangyu": (24.446, 118.063, 0.9),
    "Udo": (33.505, 126.955, 2),
    "Nami": (37.791, 127.525, 0.7),
    "Liberty Island": (40.690, -74.045, 0.4),
    "Alcatraz": (37.827, -122.423, 0.5),
    "Capri": (40.550, 14.230, 3.5),
}


@dataclass(frozen=True)
class RoughTime:
    least_minutes: int
    most_minutes: int
    is_on_foot: bool = False


def rough_time(start: Place, end: Place, gazetteer: Gazetteer) -> RoughTime | None:
    """Estimate a journey on foot or by public transport, within one built-up area."""
    km = start.distance_km(end)
    is_wide = {start.kind, end.kind} & {"region", "country"}
    if is_wide or km > FARTHEST_KM or start.country_code != end.country_code:
        return None
    if _island(start) != _island(end) or _crosses_empty_ground(start, end, gazetteer):
        return None
    if km <= LONGEST_WALK_KM:
        minutes = walk_minutes(km)
        is_door_to_door = is_exact(start) and is_exact(end)
        return RoughTime(minutes, math.ceil(minutes * 1.3), True) if is_door_to_door else None
    in_city, beyond = min(km, _CITY_KM), max(0, km - _CITY_KM)
    least, most = 10 + 2 * in_city + 0.5 * beyond, 20 + 3.5 * in_city + 1.8 * beyond
    return RoughTime(5 * round(least / 5), 5 * math.ceil(most / 5))


def _island(point: Point) -> str:
    holding = (
        name
        for name, (north, east, radius_km) in _ISLANDS.items()
        if point.distance_km(Point(north, east)) <= radius_km
    )
    return next(holding, "")


def _crosses_empty_ground(start: Point, end: Point, gazetteer: Gazetteer) -> bool:
    """Whether the straight line passes far from any town, as it does over sea or mountains."""
    steps = math.ceil(start.distance_km(end) / _STEP_KM)
    between = (
        Point(
            start.latitude + (end.latitude - start.latitude) * step / steps,
            start.longitude + (end.longitude - start.longitude) * step / steps,
        )
        for step in range(1, steps)
    )
    return not all(gazetteer.around(point, _TOWN_WITHIN_KM) for point in between)
