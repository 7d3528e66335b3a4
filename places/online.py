"""Looks up a name that the gazetteer lacks in the online geocoders, and checks their answers."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from domain.clock import Deadline
from domain.place import PlaceKind, Point
from domain.results import Unavailable
from language.detection import detect_language
from places.gazetteer import NameMatch
from places.gazetteer_file import Entry, Spelling
from places.geocoder import Geocoder
from places.labels import PlaceNamer
from places.query import PlaceQuery, Qualifier
from places.spelling import name_key, plainer_names
from providers.base import Providers
from providers.photon import Photon

MAX_CANDIDATES = 8
SECOND_OPINION_SECONDS = 1.0
UNCOUNTED_PROMINENCE = 2.0
# A café called Atlantis is not what a question about Atlantis means.
_BUSINESS_KEYS = ("shop", "office", "craft", "highway", "club", "healthcare")
_BUSINESS_VALUES = ("restaurant", "cafe", "bar", "pub", "fast_food", "nightclub", "parking")
_GENERIC_WORDS = re.compile(
    r"^(?:mount|lake|the)|(?:temple|shrine|station|island|nationalpark|[駅驿站]|车站)$"
)


@dataclass(frozen=True)
class _Hit:
    name: str
    point: Point
    kind: PlaceKind
    country_code: str
    areas: tuple[str, ...]
    prominence: float


@dataclass(frozen=True)
class OnlineLookup:
    providers: Providers
    namer: PlaceNamer
    deadline: Deadline

    def matches(self, query: PlaceQuery) -> list[NameMatch]:
        """Return the first service's matches. Raises Unavailable if none and one was down."""
        failure = None
        names = list(dict.fromkeys(filter(None, (query.english, query.name))))
        # The geocoder is best in English; OpenStreetMap's names are the local ones.
        for source, order in ((self._from_geocoder, names), (self._from_photon, names[::-1])):
            try:
                for name in order:
                    hits = [hit for hit in source(name, query) if _is_called(hit, name)]
                    found = (self._match(hit, query) for hit in hits[:MAX_CANDIDATES])
                    if matches := [match for match in found if match]:
                        return matches
            except Unavailable as error:
                failure = error
        if failure:
            raise failure
        return []

    def second_opinion(self, query: PlaceQuery) -> list[NameMatch]:
        """Return OpenStreetMap's best-known place of this name, if Photon answers quickly."""
        hurried = replace(self, deadline=self.deadline.within(SECOND_OPINION_SECONDS))
        try:
            found = hurried._from_photon(query.name, query)
            hits = [hit for hit in found if _is_called(hit, query.name)]
        except Unavailable:
            return []
        return [match for hit in hits[:1] if (match := self._match(hit, query))]

    def _from_geocoder(self, name: str, query: PlaceQuery) -> Iterator[_Hit]:
        detected = None if name_key(name).isascii() else detect_language(name, self.namer.language)
        for result in self.providers[Geocoder].search(
            name, self.deadline, language=detected or "en", country_code=query.country_code
        ):
            code = result.feature_code
            yield _Hit(
                result.name,
                Point(result.latitude, result.longitude),
                "city" if code.startswith("PPL") else "airport" if code == "AIRP" else "landmark",
                result.country_code,
                (result.admin1, result.admin2, result.admin3),
                max(UNCOUNTED_PROMINENCE, math.log10(max(1, result.population))),
            )

    def _from_photon(self, name: str, query: PlaceQuery) -> Iterator[_Hit]:
        areas = (area for each in query.qualifiers for area in each.areas if area.kind != "country")
        features = self.providers[Photon].search(
            name,
            self.deadline,
            near=next(areas, None),
            country_code=query.country_code,
            in_english=name_key(name).isascii(),
        )
        for feature in features:
            is_business = feature.osm_key in _BUSINESS_KEYS or feature.osm_value in _BUSINESS_VALUES
            if is_business and not query.qualifiers:
                continue
            yield _Hit(
                feature.name,
                feature.point,
                "city" if feature.osm_key == "place" else "landmark",
                feature.country_code,
                feature.areas,
                UNCOUNTED_PROMINENCE,
            )

    def _match(self, hit: _Hit, query: PlaceQuery) -> NameMatch | None:
        if abs(hit.point.latitude) > 90 or abs(hit.point.longitude) > 180:
            return None
        zone, town = self.namer.zone_and_neighbour(hit.point)
        country = hit.country_code or (town.country_code if town else "")
        nearest = town.division if town and town.country_code == country else ""
        division = self._stated_division(hit, country) or nearest
        if not all(_fits(hit, each, country, division) for each in query.qualifiers):
            return None
        north, east = round(hit.point.latitude, 4), round(hit.point.longitude, 4)
        entry = Entry(north, east, hit.kind, country, division, zone, hit.prominence, (hit.name,))
        return NameMatch(entry, Spelling.MAIN)

    def _stated_division(self, hit: _Hit, country: str) -> str:
        """Return the state that the service names. The nearest town may be across its border."""
        found = (match.entry for area in hit.areas for match in self.namer.gazetteer.named(area))
        states = (each for each in found if each.kind == "region" and not each.reach_km)
        return next((each.division for each in states if each.country_code == country), "")


def _is_called(hit: _Hit, name: str) -> bool:
    """Whether the hit has this name. Both services also return merely similar names."""
    return bool(_core_keys(hit.name) & _core_keys(name))


def _core_keys(name: str) -> set[str]:
    keys = {name_key(each) for each in plainer_names(name)}
    return (keys | {_GENERIC_WORDS.sub("", key) for key in keys}) - {""}


def _fits(hit: _Hit, qualifier: Qualifier, country_code: str, division: str) -> bool:
    is_inside = qualifier.holds(hit.point, country_code, division)
    if is_inside or qualifier.holds_loosely(hit.point, country_code):
        return True
    wanted = name_key(plainer_names(qualifier.text)[-1])
    keys = [name_key(area) for area in hit.areas if area]
    is_code = wanted.isascii() and len(wanted) <= 3
    return not is_code and any(
        wanted in key or SequenceMatcher(None, wanted, key).ratio() > 0.8 for key in keys
    )
