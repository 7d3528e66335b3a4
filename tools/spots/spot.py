"""Places worth going to: sights, restaurants, shops and services."""

import math
import re
from dataclasses import dataclass
from datetime import date, datetime
from typing import Annotated, Any, Literal

from pydantic import PlainSerializer, PlainValidator

from domain.categories import Category
from domain.chat import ShownSpot
from domain.place import Place, Point
from language.folding import fold
from language.specialities import Speciality, specialities
from places.map_links import directions_link, place_link, search_link
from tools.spots.kinds import KINDS, KINDS_BY_NAME, Kind, is_about_children, kinds_asked_for
from tools.spots.opening_hours import Hours

SpotSource = Literal[
    "Wikipedia", "Wikidata", "Wikivoyage", "OpenStreetMap", "Google Maps", "bundled"
]
# In the database, a kind is its name.
_StoredKind = Annotated[
    Kind | None,
    PlainValidator(KINDS_BY_NAME.get),
    PlainSerializer(lambda kind: kind and kind.name, str | None),
]

# 4.5 km/h, on streets that run 1.3 times the straight line.
WALK_MINUTES_PER_KM = 60 / 4.5 * 1.3
LONGEST_WALK_KM = 1.7
MAX_NAME_FACT = 60
MAX_ABOUT_FACT = 80


def walk_minutes(kilometres: float) -> int:
    return max(1, math.ceil(kilometres * WALK_MINUTES_PER_KM))


@dataclass(frozen=True, slots=True)
class Picture:
    url: str
    credit_url: str
    """The page that names its author and licence."""


@dataclass(frozen=True, slots=True)
class Spot:
    name: str
    point: Point
    source: SpotSource | None = None
    kind: _StoredKind = None
    description: str = ""
    address: str = ""
    article_url: str = ""
    picture: Picture | None = None
    rating: float | None = None
    rating_count: int = 0
    hours: Hours | None = None
    google_id: str = ""
    credits: tuple[str, ...] = ()
    """Third parties whose data Google passes on."""
    wikidata_id: str = ""
    is_recommended: bool = False
    """Whether it is one of the operator's own recommendations."""

    @property
    def is_indoor(self) -> bool | None:
        return self.kind.is_indoor if self.kind else None

    @property
    def map_link(self) -> str:
        if self.google_id:
            return place_link(self.google_id)
        position = f"{self.point.latitude},{self.point.longitude}"
        return search_link(self.name, self.point) if self.name else search_link(position)

    @property
    def reference(self) -> str:
        """The location that a button gives for it, since card numbers change."""
        return Place(self.point.latitude, self.point.longitude, self.name, "UTC").reference

    def directions(self, start: Point | None) -> str:
        is_near = start is not None and start.distance_km(self.point) <= LONGEST_WALK_KM
        return directions_link(self.point, "walking" if is_near else None, self.google_id)

    def as_shown(self) -> ShownSpot:
        if self.google_id:
            return ShownSpot("", google_id=self.google_id)
        return ShownSpot(self.name, self.point)

    def hours_on(self, day: date, now: datetime) -> list[str] | None:
        return self.hours.on(day, now.date()) if self.hours else None

    def facts(self, start: Place | None, now: datetime, day: date | None) -> dict[str, Any]:
        kilometres = start.distance_km(self.point) if start else None
        facts: dict[str, Any] = {
            "name": self.name[:MAX_NAME_FACT] or "(unnamed)",
            "about": self.description[:MAX_ABOUT_FACT] or (self.kind.name if self.kind else None),
            "indoor": self.is_indoor,
            "km": None if kilometres is None else round(kilometres, 2 if kilometres < 1 else 1),
            "walk_min_estimate": walk_from(start, self.point),
            "rating": self.rating,
            "our_recommendation": self.is_recommended or None,
        }
        if day:
            spans = self.hours_on(day, now)
            facts[f"{day:%a %Y-%m-%d}"] = "unknown" if spans is None else spans or "CLOSED"
        elif self.hours:
            facts["open_now"] = self.hours.is_open
            if moment := self.hours.changes_at:
                change = "closes" if self.hours.is_open else "opens"
                facts[change] = f"{moment.astimezone(now.tzinfo):%a %H:%M}"
        return {name: value for name, value in facts.items() if value is not None}


def is_exact(place: Place) -> bool:
    """Whether the place is a point to walk from, rather than the centre of a wide area."""
    return place.kind in ("pin", "landmark", "airport")


def walk_from(start: Place | None, point: Point) -> int | None:
    """Return the minutes on foot from `start`, or None if it is too far or not an exact point."""
    if start is None or not is_exact(start) or start.distance_km(point) > LONGEST_WALK_KM:
        return None
    return walk_minutes(start.distance_km(point))


@dataclass(frozen=True)
class SpotQuery:
    """A search for spots. With no category, `query` may name any kind of place."""

    category: Category | None
    query: str = ""
    indoor: bool | None = None
    open_now: bool = False
    max_walk_minutes: int | None = None
    day: date | None = None
    """The day to check opening hours for."""

    @property
    def reach_km(self) -> float:
        return self.max_walk_minutes / WALK_MINUTES_PER_KM if self.max_walk_minutes else math.inf

    @property
    def terms(self) -> list[str]:
        """The query split at commas, since it may be in several languages: "ramen, ラーメン"."""
        return [term.strip() for term in re.split("[,，、|]", self.query) if term.strip()]

    @property
    def speciality(self) -> Speciality | None:
        """The dish, shop or service that the query's first term names, if it is a listed one."""
        return specialities().get(fold("".join(self.terms[:1])))

    def terms_in(self, country_code: str) -> list[str]:
        """Return the terms, with the word that local signs use if the query gives none."""
        if len(self.terms) != 1 or not self.speciality:
            return self.terms
        return list(dict.fromkeys([*self.terms, self.speciality.on_signs_in(country_code)]))

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """The kinds of sight asked for. None at all means any."""
        asked = {kind for term in self.terms for kind in kinds_asked_for(term)}
        if not asked and (self.terms or not self.indoor):
            return ()
        fitting = (kind for kind in KINDS if self.indoor in (None, kind.is_indoor))
        return tuple(kind for kind in fitting if kind in asked or not asked)

    @property
    def is_browsing(self) -> bool:
        """Whether any place of a kind will do, rather than one that the query names."""
        return not self.terms or bool(kinds_asked_for(self.terms[0]))

    @property
    def search_text(self) -> str:
        """The search as one would type it into a map."""
        term = "".join(self.terms[:1])
        is_sight_named = self.category == "sights" and term and not is_about_children(term)
        if self.category is None or is_sight_named or (self.speciality and self.category != "food"):
            return term
        setting = "indoor" if self.indoor and self.category == "sights" else ""
        return " ".join(filter(None, (term, setting, MAP_WORDS[self.category])))

    def map_link(self, near: Point) -> str:
        return search_link(self.search_text, near)

    def allows(self, spot: Spot, start: Point) -> bool:
        has_setting = self.category != "sights" or self.indoor in (None, spot.is_indoor)
        return has_setting and start.distance_km(spot.point) <= self.reach_km


MAP_WORDS: dict[Category, str] = {
    "sights": "tourist attractions",
    "food": "restaurants",
    "cafe": "cafes",
    "bar": "bars",
    "convenience_store": "convenience stores",
    "supermarket": "supermarkets",
    "shopping": "shopping",
    "pharmacy": "pharmacies",
    "hospital": "hospitals",
    "atm": "ATM",
    "toilet": "public toilets",
    "lockers": "luggage lockers",
    "station": "train stations",
    "lodging": "hotels",
}
