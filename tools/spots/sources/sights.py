"""Sights by fame, from Wikidata, Wikipedia and Wikivoyage, or failing those from a bundled list."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from domain.clock import Deadline
from domain.language import Language
from domain.place import Place, PlaceKind, Point
from domain.results import Unavailable
from language.folding import fold
from language.han_scripts import in_script_of
from places.gazetteer import Gazetteer
from providers.base import Provider, Providers
from providers.probe import TAIPEI, Probe
from providers.rate_limit import Busy
from providers.wikimedia import ApiError, Wikimedia, Wikipedia, edition
from tools.spots.kinds import ATTRACTION, Kind
from tools.spots.sources import rankings
from tools.spots.sources.bundled import bundled_sights, is_famous
from tools.spots.sources.lasting_cache import LastingCache
from tools.spots.sources.rankings import CLASSES, DOUBTS, Vote
from tools.spots.spot import Spot
from tools.spots.wikivoyage.finder import GuideFinder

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
_ENOUGH_OF_A_KIND = 5
_ROUND_SECONDS = 3.5

# Whatever has closed or is gone, or is a station or a university.
_NOT_SIGHTS = "P3999|P31=Q19860854|P31=Q55488|P31=Q928830|P31=Q3918"
_COMMON = {"gsrlimit": 50, "colimit": "max", "piprop": "thumbnail|name", "pithumbsize": 500}

Answer = list[Vote] | Unavailable

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SearchArea:
    centre: Point
    radius_km: int
    language: Language

    @property
    def keyword(self) -> str:
        return f"nearcoord:{self.radius_km}km,{self.centre.latitude},{self.centre.longitude}"


class Sights(Provider):
    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._votes = LastingCache[list[Vote]](providers, "Wikimedia", list[Vote], 192)
        self._labels = LastingCache[dict[str, str]](providers, "Wikidata", dict[str, str], 128)

    def probes(self) -> Iterator[Probe]:
        ask = partial(self.on_wikidata, SearchArea(TAIPEI, 12, "zh-TW"))
        yield Probe("Wikidata", ask, "sights", "WIKIDATA_URL, CONTACT", "Wikipedia")

    def near(
        self,
        place: Place,
        language: Language,
        shown: Callable[[list[Spot]], list[Spot]],
        deadline: Deadline,
        kinds: Sequence[Kind] = (),
    ) -> list[Spot]:
        """Return sights, most famous first. Raises Unavailable if a source failed and none is left.

        `shown` picks those that the caller will show. Names are fetched only if one has none.
        `kinds` are searched for specially, if the most famous sights hold few of them.
        """
        # Rounded to a kilometre: neighbours share the answer, and a pin's spot is not sent.
        centre = Point(round(place.latitude, 2), round(place.longitude, 2))
        area = SearchArea(centre, RADIUS_KM[place.kind], language)
        answers = self._first_round(place, area, deadline)
        sights = _merge(answers)
        if not isinstance(answers[1], Unavailable):
            # Few small places have sights in walking range, and few quarters have an aquarium.
            wider = replace(area, radius_km=WIDEST_KM)
            rounds = [(area, _ENOUGH_OF_A_KIND), (wider, 1)] if kinds else [(wider, _ENOUGH)]
            for further, enough in rounds:
                if _count(sights.values(), kinds) < enough:
                    answers += self._ask([partial(self._wikidata, further, kinds)], deadline)
                    sights |= {k: spot for k, spot in _merge(answers).items() if k not in sights}
        failures = [each for each in answers if isinstance(each, Unavailable)]
        if not all(spot.name for spot in shown(_other_than(place, sights))):
            try:
                sights |= self._fetch_names(sights, language, deadline)
            except Unavailable as error:
                failures.append(error)
        found = [spot for spot in _other_than(place, sights) if spot.name]
        if not found or (failures and _count(found, kinds) < _ENOUGH):
            bundled = bundled_sights(self.providers[Gazetteer], place, area.radius_km, language)
            found += [b for b in bundled if not any(rankings.is_same_sight(b, f) for f in found)]
        if failures and not found:
            raise failures[0]
        for failure in (each for each in failures if not isinstance(each, Busy)):
            extra = {"service": failure.service, "cause": failure.reason}
            log.warning("a source of sights failed", extra=extra)
        return found

    def _first_round(self, place: Place, area: SearchArea, deadline: Deadline) -> list[Answer]:
        """Ask Wikipedia, Wikidata and the guide. If requests are scarce, Wikidata has to do."""
        lookups = [
            partial(self._wikipedia, area, True),
            partial(self._wikidata, area, ()),
            partial(self._guide, place, area),
        ]
        answers = self._ask(lookups, deadline)
        if isinstance(answers[0], Busy) and isinstance(answers[1], Unavailable):
            answers[:1] = self._ask([partial(self._wikipedia, area, False)], deadline)
        return answers

    def _ask(
        self, lookups: Sequence[Callable[[Deadline], list[Vote]]], deadline: Deadline
    ) -> list[Answer]:
        soon = deadline.within(_ROUND_SECONDS)
        return self.providers.gather([partial(lookup, soon) for lookup in lookups], soon)

    def _fetch_names(
        self, sights: dict[str, Spot], language: Language, deadline: Deadline
    ) -> dict[str, Spot]:
        """Fetch missing names. A search reads one exact language, so "zh" lacks "zh-tw"."""
        soon = deadline.within(_ROUND_SECONDS)
        items = tuple(item for item, spot in sights.items() if not spot.name)
        fetch = partial(self.providers[Wikimedia].labels, items, language, soon)
        labels = self._labels.get((self.settings.wikidata_url, items, language), fetch, soon)
        return {
            item: replace(sights[item], name=in_script_of(language, labels.get(item, "")))
            for item in items
        }

    def _wikidata(self, area: SearchArea, kinds: Sequence[Kind], deadline: Deadline) -> list[Vote]:
        key = self.settings.wikidata_url, area, *(kind.name for kind in kinds)
        return self._votes.get(key, partial(self.on_wikidata, area, deadline, kinds), deadline)

    def on_wikidata(
        self, area: SearchArea, deadline: Deadline, kinds: Sequence[Kind] = ()
    ) -> list[Vote]:
        classes = [name for kind in kinds for name in kind.classes] if kinds else CLASSES
        wanted, usual = "haswbstatement:" + "|".join(f"P31={name}" for name in classes), ATTRACTION
        if not classes:
            wanted, usual = f'"{kinds[0].name.replace("_", " ")}"', kinds[0]
        params = _COMMON | {
            "gsrsearch": f"{area.keyword} {wanted} -haswbstatement:{_NOT_SIGHTS}",
            "prop": "coordinates|entityterms|pageprops|pageimages|links",
            "ppprop": "wb-sitelinks",
            "wbetterms": "label|description",
            "wbetlanguage": edition(area.language),
            # An item's page links to its classes, which spares a second request for them.
            "pltitles": "|".join((*CLASSES, *DOUBTS)),
            "pllimit": "max",
        }
        search = partial(self.providers[Wikimedia].search, "Wikidata", self.settings.wikidata_url)
        try:
            # Without this profile, the fifty that come back are not the most famous.
            pages = search(params | {"gsrqiprofile": "wikibase_config_entity_weight"}, deadline)
        except ApiError as error:
            if error.code != "badvalue":
                raise
            pages = search(params, deadline)
        return rankings.wikidata_votes(pages, area.language, usual)

    def _wikipedia(self, area: SearchArea, is_extra: bool, deadline: Deadline) -> list[Vote]:
        params = _COMMON | {
            "gsrsearch": area.keyword,
            "gsrqiprofile": "popular_inclinks_pv",
            "prop": "coordinates|description|pageimages|pageprops|pageterms|info",
            "ppprop": "wikibase_item",
            # English terms tell a sight from a station, whatever the article's language.
            "wbptterms": "label|description",
            "wbptlanguage": "en",
        }

        def fetch() -> list[Vote]:
            pages = self.providers[Wikipedia].pages(params, area.language, deadline, is_extra)
            return rankings.wikipedia_votes(pages, area.language)

        return self._votes.get((self.settings.wikipedia_url, "articles", area), fetch, deadline)

    def _guide(self, place: Place, area: SearchArea, deadline: Deadline) -> list[Vote]:
        def fetch() -> list[Vote]:
            finder = GuideFinder(self.providers, area.language, deadline, is_extra=True)
            if not (page := finder.page_for(place)):
                return []
            close = [
                each
                for each in finder.listings(page)
                if each.point and area.centre.distance_km(each.point) <= area.radius_km
            ]
            return rankings.guide_votes(page, close, area.language)

        return self._votes.get((self.settings.wikivoyage_url, "guide", area), fetch, deadline)


def _merge(answers: Sequence[Answer]) -> dict[str, Spot]:
    return rankings.merge([a for a in answers if not isinstance(a, Unavailable)], is_famous)


def _count(spots: Iterable[Spot], kinds: Sequence[Kind]) -> int:
    return sum(not kinds or spot.kind in kinds for spot in spots)


def _other_than(place: Place, sights: dict[str, Spot]) -> list[Spot]:
    """Return the sights other than the city or region itself."""
    itself = None if place.kind in ("landmark", "pin") else fold(place.name)
    return [spot for spot in sights.values() if fold(spot.name) != itself]
