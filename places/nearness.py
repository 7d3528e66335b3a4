"""The rules for whether two places are the same town, close by, or one inside the other."""

from domain.place import Point
from places.gazetteer_file import Entry

SAME_TOWN_KM = 12
METRO_AREA_KM = 25
TERRITORIES = {"CN": ("HK", "MO"), "US": ("PR", "GU", "MP", "VI"), "FR": ("PF", "NC", "RE")}


def is_same_town(one: Point, other: Point) -> bool:
    return one.distance_km(other) <= SAME_TOWN_KM


def is_same_metro_area(one: Point, other: Point) -> bool:
    return one.distance_km(other) <= METRO_AREA_KM


def area_covers(area: Entry, point: Point, country_code: str, division: str) -> bool:
    """Whether a country, region or city holds a point with this country and division."""
    if area.kind == "country":
        return country_code in (area.country_code, *TERRITORIES.get(area.country_code, ()))
    if area.country_code != country_code:
        return False
    if area.kind == "region" and not area.reach_km:
        return area.division == division
    return area.distance_km(point) <= (area.reach_km or METRO_AREA_KM)
