"""Finds the Wikivoyage page for a place, and the listing for a venue."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from domain.clock import Deadline
from domain.language import Language
from domain.place import Place, Point
from domain.results import Unavailable
from places.gazetteer import Gazetteer
from places.nearness import METRO_AREA_KM
from places.spelling import name_key
from providers.base import Providers
from providers.wikimedia import edition
from tools.spots.kinds import kind_of_name
from tools.spots.wikivoyage.client import EDITIONS, Wikivoyage
from tools.spots.wikivoyage.pages import GuidePage, Listing

# How far a page's point may be from a place of the same name.
_NAMESAKE_KM = {"region": 400, "country": 5000}
_SAME_DISTRICT_KM = 3
_SAME_NAME_KM = 2
_SAME_VENUE_KM = 0.4
_TOWNS_TO_SEARCH = 2
_SHORTEST_PART_BYTES = 6


@dataclass(frozen=True)
class GuideFinder:
    providers: Providers
    language: Language
    deadline: Deadline
    is_extra: bool = False
    """Whether the caller can do without, so that its requests give way to others."""

    def page_for(self, place: Place) -> GuidePage | None:
        """Return the place's own page, or for a point the nearest. English, if that has one."""
        if place.kind != "pin" and (page := self.named_page(place)):
            return page
        if place.kind in _NAMESAKE_KM:
            return None
        titles = self._client.titles_near(place, self.deadline, self.is_extra)
        keys = set(map(name_key, self.names(place)))
        own = [title for title in titles if name_key(_bare(title)) in keys]
        # A town with no page must not get its neighbour's, but a quarter may get its district's.
        nearest = [
            title
            for title, km in list(titles.items())[:1]
            if place.kind != "city" or ("/" in title and km <= _SAME_DISTRICT_KM)
        ]
        if title := next(iter(own + nearest), None):
            return self._page("en", title)
        return self._named(self._edition, place.name, place) if self._edition != "en" else None

    def named_page(self, place: Place) -> GuidePage | None:
        return self._named("en", self.names(place)[0], place)

    def city_of(self, page: GuidePage) -> GuidePage:
        """Return the page of the city that a district is in, or else the page itself."""
        city, slash, _ = page.title.partition("/")
        return (self._page(page.edition, city) if slash else None) or page

    def translation(self, page: GuidePage) -> GuidePage | None:
        """Return the same page in the chat's edition, if there is one and it can be had."""
        if title := page.translations.get(self._edition):
            with suppress(Unavailable):
                return self._page(self._edition, title)
        return None

    def listings(self, page: GuidePage) -> list[Listing]:
        """Return a page's listings, with those of its districts."""
        return [*page.listings, *self._client.district_listings(page, self.deadline, self.is_extra)]

    def names(self, place: Place) -> tuple[str, ...]:
        """Return the place's names in all languages, the English one first."""
        entry = self.providers[Gazetteer].entry_at(place, place.name)
        return (*filter(None, entry.names if entry else ()), place.name)

    def venue(
        self, names: Collection[str], near: Place, is_there: bool, wikidata_id: str = ""
    ) -> Listing | None:
        """Return a venue's listing. It is at `near` if `is_there`, and otherwise in that town."""
        for page in self._towns(near, is_there):
            point = near if is_there else None
            found = _listing_of(self.listings(page), names, point, wikidata_id)
            own = None
            with suppress(Unavailable):
                if translated := self.translation(page):
                    item = found.wikidata_id if found else wikidata_id
                    own = _listing_of(self.listings(translated), names, point, item)
            if choices := [each for each in (own, found) if each]:
                return max(choices, key=lambda each: (each.has_details, each.edited or date.min))
        return None

    def _towns(self, near: Place, is_there: bool) -> Iterator[GuidePage]:
        if not is_there:
            if page := self.page_for(near):
                yield self.city_of(page)
            return
        titles = self._client.titles_near(near, self.deadline, self.is_extra)
        towns = list(dict.fromkeys(title.partition("/")[0] for title in titles))
        yield from filter(None, (self._page("en", town) for town in towns[:_TOWNS_TO_SEARCH]))

    @property
    def _client(self) -> Wikivoyage:
        return self.providers[Wikivoyage]

    @property
    def _edition(self) -> str:
        return edition(self.language) if edition(self.language) in EDITIONS else "en"

    def _page(self, edition: str, title: str) -> GuidePage | None:
        page = self._client.page(edition, title, self.deadline, self.is_extra)
        return page if page.title else None

    def _named(self, edition: str, name: str, place: Place) -> GuidePage | None:
        """Return the page of this name, unless it is about a namesake."""
        page = self._page(edition, name)
        reach_km = _NAMESAKE_KM.get(place.kind, METRO_AREA_KM)
        return page if page and page.point and place.distance_km(page.point) <= reach_km else None


def _bare(title: str) -> str:
    return title.rpartition("/")[2].partition(" (")[0]


def _listing_of(
    listings: list[Listing], names: Collection[str], point: Point | None, wikidata_id: str
) -> Listing | None:
    """Pick the venue's listing by its ID or name. Nearness alone could give a neighbour's hours."""
    keys = set(map(name_key, names)) - {""}
    kinds = set(map(kind_of_name, names)) - {None}
    exact, longer = [], []
    for listing in listings:
        if wikidata_id and listing.wikidata_id == wikidata_id:
            return listing
        km = point.distance_km(listing.point) if point and listing.point else None
        if km and km > _SAME_NAME_KM:
            continue
        own = set(map(name_key, (listing.name, *listing.other_names)))
        if own & keys:
            exact.append(listing)
        elif listing.chapter in ("see", "do") and (km or 0) <= _SAME_VENUE_KM:
            # "Osaka Aquarium Kaiyukan" is Kaiyukan, but Osaka Castle Park is not the castle.
            parts = (key for key in keys if len(key.encode()) >= _SHORTEST_PART_BYTES)
            is_part = any(each.endswith(key) for key in parts for each in own)
            if is_part and km is not None and (not kinds or kind_of_name(listing.name) in kinds):
                longer.append(listing)
    found = exact or (longer if len(longer) == 1 else [])
    return max(found, key=lambda each: each.has_details, default=None)
