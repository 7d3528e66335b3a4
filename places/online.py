"""Asks the online geocoders about a name that the gazetteer lacks, and distrusts their answers."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from domain.clock import Deadline
from domain.language import Language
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
        """Raises Unavailable if nothing was found and a service that might know is down."""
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
        """OpenStreetMap's best-known bearer of the name, if Photon is quick to say."""
        hurried = replace(self, deadline=self.deadline.within(SECOND_OPINION_SECONDS))
        try:
            hits = [
                hit
                for hit in hurried._from_photon(query.name, query)
                if _is_called(hit, query.name)
            ]
        except Unavailable:
            return []
        return [match for hit in hits[:1] if (match := self._match(hit, query))]

    def _from_geocoder(self, name: str, query: PlaceQuery) -> Iterator[_Hit]:
        is_latin = name_key(name).isascii()
        language: Language = (
            "en" if is_latin else detect_language(name, self.namer.language) or "en"
        )
        for result in self.providers[Geocoder].search(
            name, self.deadline, language=language, country_code=query.country_code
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
        division = town.division if town and town.country_code == country else ""
        if not all(_fits(hit, each, country, division) for each in query.qualifiers):
            return None
        north, east = round(hit.point.latitude, 4), round(hit.point.longitude, 4)
        entry = Entry(north, east, hit.kind, country, division, zone, hit.prominence, (hit.name,))
        return NameMatch(entry, Spelling.MAIN)


def _is_called(hit: _Hit, name: str) -> bool:
    """Both services also return names that are merely alike, which would be another place."""
    return bool(_cores(hit.name) & _cores(name))


def _cores(name: str) -> set[str]:
    keys = {name_key(each) for each in plainer_names(name)}
    return (keys | {_GENERIC_WORDS.sub("", key) for key in keys}) - {""}


def _fits(hit: _Hit, qualifier: Qualifier, country_code: str, division: str) -> bool:
    point = hit.point
    if qualifier.holds(point, country_code, division) or qualifier.holds_loosely(
        point, country_code
    ):
        return True
    wanted = name_key(plainer_names(qualifier.text)[-1])
    keys = [name_key(area) for area in hit.areas if area]
    is_code = wanted.isascii() and len(wanted) <= 3
    return not is_code and any(
        wanted in key or SequenceMatcher(None, wanted, key).ratio() > 0.8 for key in keys
    )
