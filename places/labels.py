"""Turns a gazetteer entry or a bare point into a Place, named in the chat's language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from domain.language import HAN_LANGUAGES, Language
from domain.place import Place, PlaceKind, Point
from places.gazetteer import Gazetteer
from places.gazetteer_file import Entry, name_in
from places.spelling import name_key, plainer_names
from places.whereabouts import USUAL_COUNTRIES

ALERT_COUNTRIES = ("JP", "TW")
ALWAYS_WITH_STATE = ("US", "CA", "AU")
KNOWN_WITHOUT_STATE = 6.0
SEARCH_RADII_KM = (2, 8, 30, 150)
TRANSLATED_TOWN_KM = 6
NAMING_KM = 30
# A border may lie between a point and a town farther off than this.
SURE_ZONE_KM = 6
BORDER_KM = 12
_DISTRICT_KM = 1
_BETWEEN_HAN = re.compile("(?<=[\u3400-\u9fff])・(?=[\u3400-\u9fff])")
_DIVISION_WORD = re.compile(
    "^(?:จังหวัด|เทศมณฑล|Префектура |Уезд |Штат )| (?:Prefecture|County|State)$"
)
_OWN_SCRIPT: dict[Language, str] = {
    "zh-TW": "[\u3400-\u9fff]",
    "zh-CN": "[\u3400-\u9fff]",
    "ja": "[ぁ-ヺ\u3400-\u9fff]",
    "th": "[ก-๎]",
    "ru": "[А-яЁё]",
}
_LOCAL_LANGUAGES: dict[str, Language] = {
    **{country: language for language, country in USUAL_COUNTRIES.items()},
    "HK": "zh-TW",
    "MO": "zh-TW",
    "BY": "ru",
    "KZ": "ru",
    "KG": "ru",
}


def local_name(gazetteer: Gazetteer, place: Place) -> str:
    """Return a place's name as its country writes it, to show to a driver.

    Where that script is neither Korean nor one of our languages', it is the English name. A place
    that the gazetteer lacks, or cannot translate, keeps the name that it has.
    """
    entry = gazetteer.entry_at(place, place.name)
    if entry is None:
        return place.name
    if entry.local_name:
        return entry.local_name
    language = _LOCAL_LANGUAGES.get(place.country_code, "en")
    name = name_in(entry.names, language)
    is_untranslated = language != "en" and not re.search(_OWN_SCRIPT[language], name)
    return place.name if is_untranslated else name


@dataclass(frozen=True)
class PlaceNamer:
    gazetteer: Gazetteer
    language: Language

    def of_entry(self, entry: Entry, written: str = "") -> Place:
        """Build an entry's Place. Lacking a translation, use `written` if in the chat's script."""
        name = name_in(entry.names, self.language)
        if self._is_own_script(written) and not self._is_own_script(name):
            name = written
        seat = name_in(entry.seat_names, self.language) if entry.seat_names else ""
        with_state = entry.kind != "region" and (
            entry.country_code in ALWAYS_WITH_STATE or entry.prominence < KNOWN_WITHOUT_STATE
        )
        return Place(
            entry.latitude,
            entry.longitude,
            name,
            entry.timezone,
            entry.country_code,
            _region_code(entry),
            "" if entry.kind == "country" else self._area(entry, name, with_state),
            entry.kind,
            "" if seat == name else seat,
        )

    def of_point(self, point: Point, name: str = "", kind: PlaceKind = "pin") -> Place:
        point = Point(round(point.latitude, 6), round(point.longitude, 6))
        zone, town = self.zone_and_neighbour(point)
        if not name:
            is_close = town and point.distance_km(town) <= NAMING_KM
            name = self._town_name(point, town) if town and is_close else _degrees(point)
        if town is None:
            return Place(point.latitude, point.longitude, name, zone, kind=kind)
        area = self._area(town, name, with_state=True)
        country, region = town.country_code, _region_code(town)
        return Place(point.latitude, point.longitude, name, zone, country, region, area, kind)

    def main_town(self, point: Point) -> str:
        """Name the best-known town close by. Empty if the nearest name is surely the right one."""
        around = self.gazetteer.around(point, TRANSLATED_TOWN_KM)
        towns = [each for each in around if each.kind == "city" and len(each.names) > 1]
        if not towns or point.distance_km(towns[0]) <= _DISTRICT_KM:
            return ""
        return name_in(max(towns, key=lambda town: town.prominence).names, self.language)

    def joined(self, *small_to_large: str) -> str:
        parts = [part for part in small_to_large if part]
        if self.language not in HAN_LANGUAGES:
            return ", ".join(parts)
        return _BETWEEN_HAN.sub("", "・".join(parts[::-1]))

    def _is_own_script(self, name: str) -> bool:
        return self.language != "en" and bool(re.search(_OWN_SCRIPT[self.language], name))

    def _town_name(self, point: Point, neighbour: Entry) -> str:
        """Name the town at a point, preferring a translated name close by to a romanised one."""
        nearest = None
        for town in self._spots_by_distance(point):
            if point.distance_km(town) > (TRANSLATED_TOWN_KM if nearest else NAMING_KM):
                break
            if town.kind == "city" and town.division == neighbour.division:
                if len(town.names) > 1:
                    return name_in(town.names, self.language)
                nearest = nearest or town
        return name_in((nearest or neighbour).names, self.language)

    def _area(self, entry: Entry, name: str, with_state: bool) -> str:
        country = self._coded_name(entry.country_code)
        state = self._coded_name(entry.division) if with_state and "-" in entry.division else ""
        state = _DIVISION_WORD.sub("", state)
        is_repeat = state and name_key(plainer_names(state)[-1]) == name_key(name)
        state = "" if is_repeat else state
        # Japanese never writes 日本 before a prefecture.
        is_implied = country == name or (
            state and (self.language, entry.country_code) == ("ja", "JP")
        )
        return self.joined(state, "" if is_implied else country)

    def _coded_name(self, code: str) -> str:
        entries = self.gazetteer.coded(code)
        return name_in(entries[0].names, self.language) if entries else ""

    def zone_and_neighbour(self, point: Point) -> tuple[str, Entry | None]:
        """Return a point's time zone, and the nearby entry that gives its country and division."""
        nearest = next(self._spots_by_distance(point), None)
        distance = point.distance_km(nearest) if nearest else 0
        if nearest and self._is_surely_in_zone(point, nearest, distance):
            return nearest.timezone, nearest
        import tzfpy  # Its map is large, and most points never need it.

        zone = tzfpy.get_tz(point.longitude, point.latitude) or "UTC"
        # Prefer a neighbour in the same zone, which is on the same side of any border.
        for spot in self._spots_by_distance(point):
            if point.distance_km(spot) > distance + NAMING_KM:
                break
            if spot.timezone == zone:
                return zone, spot
        return zone, nearest if distance <= NAMING_KM else None

    def _is_surely_in_zone(self, point: Point, nearest: Entry, distance: float) -> bool:
        if nearest.country_code in ALERT_COUNTRIES:  # Islands, with no border to cross.
            return distance <= NAMING_KM
        return distance <= SURE_ZONE_KM and self.gazetteer.is_all_in_zone(
            point, BORDER_KM, nearest.timezone
        )

    def _spots_by_distance(self, point: Point) -> Iterator[Entry]:
        """Yield towns and landmarks nearest first, widening the search only when needed."""
        seen = 0
        for radius_km in SEARCH_RADII_KM:
            spots = self.gazetteer.around(point, radius_km)
            yield from (spot for spot in spots[seen:] if not spot.seat_names)
            seen = len(spots)


def _region_code(entry: Entry) -> str:
    return entry.division if entry.country_code in ALERT_COUNTRIES else ""


def _degrees(point: Point) -> str:
    north, east = "NS"[point.latitude < 0], "EW"[point.longitude < 0]
    return f"{abs(point.latitude):.2f}°{north} {abs(point.longitude):.2f}°{east}"
