"""Sights by fame, from Wikidata and Wikipedia side by side. Either alone will do."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from urllib.parse import quote

from domain.clock import Deadline
from domain.language import Language
from domain.place import Place, PlaceKind, Point
from domain.results import Unavailable
from language.folding import fold
from language.han_scripts import in_script_of
from providers.base import Provider, Providers
from providers.cache import SingleFlightCache
from providers.probe import TAIPEI, Probe
from providers.wikimedia import Page, Wikimedia, Wikipedia, article_url, edition
from tools.spots.kinds import ATTRACTION, KINDS, is_no_sight, kind_of_sight
from tools.spots.spot import Picture, Spot

RADIUS_KM: dict[PlaceKind, int] = {
    "pin": 3,
    "landmark": 3,
    "city": 12,
    "airport": 15,
    "region": 30,
    "country": 30,
}
WIDEST_KM = 30
_ENOUGH = 3
_LIFETIME = timedelta(days=7)
_ROUND_SECONDS = 3.5
# The larger this is, the more a place in both lists counts against the top of one.
_RANK_DAMPING = 10
_TALLEST_LINE_IMAGE = 1024

_CLASSES = {name: kind for kind in KINDS for name in kind.classes}
# Whatever has a population, has been demolished or closed, or is a station or a university.
_NOT_SIGHTS = "P1082|P576|P3999|P31=Q55488|P31=Q928830|P31=Q3918"
_COMMON = {"gsrlimit": 50, "colimit": "max", "piprop": "thumbnail|name", "pithumbsize": 500}

# By Wikidata ID, most famous first. None marks what is known not to be a sight.
Ranking = dict[str, Spot | None]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SearchArea:
    centre: Point
    radius_km: int
    language: Language

    @property
    def keyword(self) -> str:
        return f"nearcoord:{self.radius_km}km,{self.centre.latitude},{self.centre.longitude}"


Lookup = Callable[[SearchArea, Deadline], Ranking]


class Sights(Provider):
    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._cache = SingleFlightCache[Ranking]("Wikimedia", self.clock, _LIFETIME, 128)
        self._labels = SingleFlightCache[dict[str, str]]("Wikidata", self.clock, _LIFETIME, 128)

    def probes(self) -> Iterator[Probe]:
        ask = partial(self.on_wikidata, SearchArea(TAIPEI, 12, "zh-TW"))
        yield Probe("Wikidata", ask, "sights", "WIKIDATA_URL, CONTACT", "Wikipedia")

    def near(
        self,
        place: Place,
        language: Language,
        shown: Callable[[list[Spot]], list[Spot]],
        deadline: Deadline,
    ) -> list[Spot]:
        """Return sights, most famous first. Raises Unavailable if a source failed and none is left.

        `shown` picks those that the caller will show. Names are fetched only if one has none.
        """
        # Rounded to a kilometre: neighbours share the answer, and a pin's spot is not sent.
        centre = Point(round(place.latitude, 2), round(place.longitude, 2))
        area = SearchArea(centre, RADIUS_KM[place.kind], language)
        results = self._ask([self._on_wikipedia, self.on_wikidata], area, deadline)
        sights = _merge(results)
        if len(sights) < _ENOUGH and not isinstance(results[-1], Unavailable):
            # Few small places have sights in walking range.
            wider = self._ask([self.on_wikidata], replace(area, radius_km=WIDEST_KM), deadline)
            results += wider
            sights |= {key: spot for key, spot in _merge(wider).items() if key not in sights}
        failures = [each for each in results if isinstance(each, Unavailable)]
        if not all(spot.name for spot in shown(_other_than(place, sights))):
            try:
                sights |= self._fetch_names(sights, language, deadline)
            except Unavailable as error:
                failures.append(error)
        named = [spot for spot in _other_than(place, sights) if spot.name]
        if failures and not named:
            raise failures[0]
        for failure in failures:
            extra = {"service": failure.service, "cause": failure.reason}
            log.warning("a source of sights failed", extra=extra)
        return named

    def _ask(
        self, lookups: Sequence[Lookup], area: SearchArea, deadline: Deadline
    ) -> list[Ranking | Unavailable]:
        soon = deadline.within(_ROUND_SECONDS)
        fetches = [
            partial(self._cache.get, (lookup, area), partial(lookup, area, soon), soon)
            for lookup in lookups
        ]
        return self.providers.gather(fetches, soon)

    def _fetch_names(
        self, sights: dict[str, Spot], language: Language, deadline: Deadline
    ) -> dict[str, Spot]:
        """Fetch missing names. A search reads one exact language, so "zh" lacks "zh-tw"."""
        soon = deadline.within(_ROUND_SECONDS)
        items = tuple(item for item, spot in sights.items() if not spot.name)
        fetch = partial(self.providers[Wikimedia].labels, items, language, soon)
        labels = self._labels.get((items, language), fetch, soon)
        return {
            item: replace(sights[item], name=in_script_of(language, labels.get(item, "")))
            for item in items
        }

    def on_wikidata(self, area: SearchArea, deadline: Deadline) -> Ranking:
        classes = "|".join(f"P31={name}" for name in _CLASSES)
        params = _COMMON | {
            "gsrsearch": f"{area.keyword} haswbstatement:{classes} -haswbstatement:{_NOT_SIGHTS}",
            "prop": "coordinates|entityterms|pageprops|pageimages|links",
            "ppprop": "wb-sitelinks",
            "wbetterms": "label|description",
            "wbetlanguage": edition(area.language),
            # An item's page links to its classes, which spares a second request for them.
            "pltitles": "|".join(_CLASSES),
            "pllimit": "max",
        }
        site = self.settings.wikidata_url
        pages = self.providers[Wikimedia].search("Wikidata", site, params, deadline)
        pages.sort(key=lambda page: -page.pageprops.sitelinks)
        return {page.title: _item(page, area.language) for page in pages if page.coordinates}

    def _on_wikipedia(self, area: SearchArea, deadline: Deadline) -> Ranking:
        params = _COMMON | {
            "gsrsearch": area.keyword,
            "gsrqiprofile": "popular_inclinks_pv",
            "prop": "coordinates|description|pageimages|pageprops|pageterms|info",
            "ppprop": "wikibase_item",
            # English terms tell a sight from a station, whatever the article's language.
            "wbptterms": "label|description",
            "wbptlanguage": "en",
        }
        ranking: Ranking = {}
        for page in self.providers[Wikipedia].pages(params, area.language, deadline):
            key = page.pageprops.wikibase_item or page.title
            description = "".join(page.terms.description) or page.description
            kind = kind_of_sight("".join(page.terms.label) or page.title, description)
            if is_no_sight(description):
                ranking[key] = None
            elif kind and page.coordinates:
                ranking[key] = replace(_article(page, area.language), kind=kind)
        return ranking


def _other_than(place: Place, sights: dict[str, Spot]) -> list[Spot]:
    """Return the sights other than the city or region itself."""
    itself = None if place.kind in ("landmark", "pin") else fold(place.name)
    return [spot for spot in sights.values() if fold(spot.name) != itself]


def _item(page: Page, language: Language) -> Spot:
    linked = {_CLASSES.get(link.title) for link in page.links}
    return Spot(
        in_script_of(language, "".join(page.entityterms.label)),
        _point(page),
        "Wikidata",
        kind=next((kind for kind in KINDS if kind in linked), ATTRACTION),
        description=in_script_of(language, "".join(page.entityterms.description)),
        picture=_picture(page, "https://commons.wikimedia.org"),
    )


def _article(page: Page, language: Language) -> Spot:
    title = page.title_in(language)
    return Spot(
        in_script_of(language, title.partition(" (")[0]),
        _point(page),
        "Wikipedia",
        description=in_script_of(language, page.description),
        article_url=article_url(page.title, language),
        picture=_picture(page, f"https://{edition(language)}.wikipedia.org"),
    )


def _point(page: Page) -> Point:
    return Point(page.coordinates[0].lat, page.coordinates[0].lon)


def _picture(page: Page, site: str) -> Picture | None:
    """Return the page's thumbnail, if it can be credited and LINE can show it."""
    if not page.thumbnail or not page.pageimage or page.thumbnail.height > _TALLEST_LINE_IMAGE:
        return None
    return Picture(page.thumbnail.source, f"{site}/wiki/File:{quote(page.pageimage)}")


def _merge(results: Sequence[Ranking | Unavailable]) -> dict[str, Spot]:
    """Merge rankings by reciprocal rank. The first one's wording wins; later ones fill its gaps."""
    rankings = [each for each in results if not isinstance(each, Unavailable)]
    excluded = {key for ranking in rankings for key, spot in ranking.items() if spot is None}
    scores: defaultdict[str, float] = defaultdict(float)
    spots: dict[str, Spot] = {}
    for ranking in rankings:
        sights = ((key, spot) for key, spot in ranking.items() if spot and key not in excluded)
        for rank, (key, spot) in enumerate(sights):
            scores[key] += 1 / (_RANK_DAMPING + rank)
            spots[key] = _fill_gaps(spots[key], spot) if key in spots else spot
    return {key: spots[key] for key in sorted(scores, key=lambda key: -scores[key])}


def _fill_gaps(spot: Spot, other: Spot) -> Spot:
    return replace(
        spot,
        kind=other.kind if spot.kind is ATTRACTION else spot.kind,
        description=spot.description or other.description,
        picture=spot.picture or other.picture,
    )
