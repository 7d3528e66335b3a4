"""Locates an address, a venue or a map link. A doubtful match counts as none."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from domain.place import Place, Point
from domain.results import AmbiguousPlace, Unavailable, UnknownPlace
from language.folding import fold
from places.airports import AIRPORT_WORD, airport_hint
from places.gazetteer import SAME_POINT_KM, Gazetteer
from places.link_reading import MapLink
from places.nearness import METRO_AREA_KM, is_same_town
from places.query import WELL_KNOWN
from places.spelling import name_key
from places.whereabouts import whereabouts
from providers.photon import Feature, Photon
from tools.context import ToolContext
from tools.notebook.map_links import find_map_link
from tools.notebook.results import LinkedPlace
from tools.notebook.short_links import ShortLinks

SAME_SPOT_KM = 0.3
_LOOKUP_SECONDS = 2.5
_WORD = re.compile(r"[\d-]+|[^\W\d]+")
_STREET = re.compile(
    r"[东西南北中]?[路街]| (?:(?:east|west|north|south) )?(?:road|rd|street|st|ave)\b"
)


@dataclass(frozen=True)
class Locator:
    context: ToolContext

    def named(self, text: str) -> Place | None:
        """Resolve text as any tool would, or return None if it is unknown. May be ambiguous."""
        if self.context.places.hotel_stand_in(text):
            return None
        hurried = replace(self.context, deadline=self.context.deadline.within(_LOOKUP_SECONDS))
        try:
            return hurried.places.resolve(text)
        except (UnknownPlace, Unavailable):
            return None

    def terminal(self, text: str, is_airport: bool) -> Place | None:
        """Find an airport or a station, or at least its town, which gives the time zone."""
        if is_airport and (airport := self.context.places.airport(text, is_flight=True)):
            return airport
        text = re.sub(r"(?i)[ ,]*(?:terminal ?|\bT)\d$", "", text)
        place = self.named(text)
        return place or (self.named(AIRPORT_WORD.sub("", text)) if airport_hint(text) else None)

    def link(self, url: str, name: str = "", address: str = "") -> LinkedPlace:
        """Read a map link. `name` and `address` stand in for what it leaves out."""
        link = self._read(url)
        name, address = link.name or name, link.address or address
        if link.point:
            return LinkedPlace(name, address, self.at(link.point, name), is_by_name=False)
        near = link.centre or (self.town_in(address) if address else self.area())
        place = self._landmark(name, near) or self.venue(name, address, near)
        # The middle of a whole town's map is no position for something that has a name.
        if not place and link.centre and (link.view == "close" or (link.view and not name)):
            place = self.at(link.centre, name)
            return LinkedPlace(name, address, place, is_by_name=False, is_map_centre=True)
        return LinkedPlace(name, address, place, is_by_name=True, url=url)

    def is_map_centre(self, place: Place | None, text: str) -> bool:
        """Whether the place is only the middle of the map that a link in the text shows."""
        if not (place and (url := find_map_link(text))):
            return False
        link = self._read(url)
        return bool(link.view and link.centre and place.distance_km(link.centre) <= SAME_POINT_KM)

    def area(self) -> Place | None:
        """Return the town to search in when nothing else says: the coming trip's, or here."""
        chat, now = self.context.chat, self.context.now()
        if (trip := chat.preferences.trip) and not trip.place_at(now):
            return trip.stops[0].place
        return whereabouts(chat, now)

    def at(self, point: Point, name: str) -> Place:
        place = self.context.places.at(point, name)
        return replace(place, kind="landmark") if name else place

    def venue(self, name: str, address: str, near: Point | None) -> Place | None:
        """Find the one place that has this very name, or else this street and number."""
        if by_name := self._search(name, near):
            same = [each for each in by_name if name_key(each.name) == name_key(name)]
            if point := _one_spot(same) or _one_spot([e for e in same if _is_at(e, address)]):
                return self.at(point, name)
        has_number = any(map(str.isdigit, address))
        found = self._search(address, near) if has_number else ()
        point = _one_spot([each for each in found if _is_at(each, address)])
        return self.at(point, name) if point else None

    def town_in(self, address: str) -> Place | None:
        """Return the best-known town that an address mentions, if it is beyond doubt."""
        text = fold(address)
        mentions = self.context.providers[Gazetteer].mentions(text)
        towns = [each for each in mentions if each.kind == "city" and each.prominence >= WELL_KNOWN]
        # A street can be named after a city, as in "London Road" or 南京東路.
        towns = [each for each in towns if not _STREET.match(text, each.end)]
        if town := max(towns, key=lambda each: each.prominence, default=None):
            with suppress(AmbiguousPlace):
                return self.named(text[town.start : town.end])
        return None

    def _read(self, url: str) -> MapLink:
        try:
            return self.context.providers[ShortLinks].read(url, self.context.deadline)
        except Unavailable:
            return MapLink()

    def _landmark(self, name: str, near: Point | None) -> Place | None:
        """Find the one well-known sight or airport that has this very name in the same town."""
        matches = self.context.providers[Gazetteer].named(name) if name else ()
        found = {
            entry
            for entry in (match.entry for match in matches)
            if entry.kind in ("landmark", "airport") and near and is_same_town(entry, near)
        }
        return self.at(found.pop(), name) if len(found) == 1 else None

    def _search(self, text: str, near: Point | None) -> tuple[Feature, ...]:
        if not text:
            return ()
        try:
            return self.context.providers[Photon].search(
                text,
                self.context.deadline.within(_LOOKUP_SECONDS),
                near=near,
                radius_km=METRO_AREA_KM,
                in_english=fold(text).isascii(),
            )
        except Unavailable:
            return ()


def _one_spot(features: list[Feature]) -> Point | None:
    """Return the features' position, unless they are apart, as the branches of a chain are."""
    points = [each.point for each in features]
    is_one = points and all(points[0].distance_km(each) <= SAME_SPOT_KM for each in points)
    return points[0] if is_one else None


def _is_at(feature: Feature, address: str) -> bool:
    """Whether the address holds the feature's street and house number."""
    street = _WORD.findall(fold(feature.address.partition(",")[0]))
    text = fold(address)
    numbers = {word for word in street if word[0].isdigit()}
    has_numbers = bool(numbers) and numbers <= set(_WORD.findall(text))
    return has_numbers and len(numbers) < len(street) and all(word in text for word in street)
