"""Fetches Wikivoyage's pages, and keeps them once read."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from domain.clock import Deadline
from domain.place import Point
from domain.results import Unavailable
from providers.base import Provider, Providers
from providers.probe import Probe
from providers.wiki_page import Page
from providers.wikimedia import Wikimedia
from tools.spots.sources.lasting_cache import LastingCache
from tools.spots.wikivoyage.pages import GuidePage, Listing, page_url
from tools.spots.wikivoyage.reading import read_page

SERVICE = "Wikivoyage"
EDITIONS = ("en", "zh", "ja", "ru")
_WIDEST_SEARCH_METRES = 20_000
_MAX_PAGES = 50
_CONTENT = {"rvprop": "content|timestamp", "rvslots": "main"}


class Wikivoyage(Provider):
    """With `is_extra`, a request gives way to others when the allowance is short."""

    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._pages = LastingCache[GuidePage](providers, SERVICE, GuidePage, 48)
        self._districts = LastingCache[list[Listing]](providers, SERVICE, list[Listing], 12)
        self._nearby = LastingCache[dict[str, Point]](providers, SERVICE, dict[str, Point], 128)

    def probes(self) -> Iterator[Probe]:
        def ask(deadline: Deadline) -> None:
            if not self._fetch_page("en", "Nara", deadline, False).paragraphs:
                raise Unavailable(SERVICE, "a known page came back empty")

        yield Probe(SERVICE, ask, "travel guides", "WIKIVOYAGE_URL, CONTACT")

    def page(self, edition: str, title: str, deadline: Deadline, is_extra: bool) -> GuidePage:
        fetch = partial(self._fetch_page, edition, title, deadline, is_extra)
        return self._pages.get((self._site(edition), "page", title), fetch, deadline)

    def district_listings(
        self, city: GuidePage, deadline: Deadline, is_extra: bool
    ) -> list[Listing]:
        """Return the listings of a split city, which are on subpages such as Tokyo/Roppongi."""
        params = _CONTENT | {
            "generator": "allpages",
            "gapprefix": f"{city.title}/",
            "gapfilterredir": "nonredirects",
            "gaplimit": _MAX_PAGES,
            "prop": "revisions",
        }

        def fetch() -> list[Listing]:
            return [
                listing
                for page in self._ask(city.edition, params, deadline, is_extra)
                for listing in read_page(page.wikitext, page_url(city.edition, page.title), True)[1]
            ]

        key = self._site(city.edition), "districts", city.title
        return self._districts.get(key, fetch, deadline) if city.has_districts else []

    def titles_near(self, point: Point, deadline: Deadline, is_extra: bool) -> dict[str, float]:
        """Return the English pages within 20 km and their distances, nearest first."""
        # Rounded to a kilometre: neighbours share the answer, and a pin's spot is not sent.
        position = f"{point.latitude:.2f}|{point.longitude:.2f}"
        params = {
            "generator": "geosearch",
            "ggscoord": position,
            "ggsradius": _WIDEST_SEARCH_METRES,
            "ggslimit": _MAX_PAGES,
            "prop": "coordinates",
            "colimit": "max",
        }

        def fetch() -> dict[str, Point]:
            pages = self._ask("en", params, deadline, is_extra)
            return {page.title: page.point for page in pages if page.point}

        found = self._nearby.get((self._site("en"), "near", position), fetch, deadline)
        km = {title: point.distance_km(there) for title, there in found.items()}
        return dict(sorted(km.items(), key=lambda each: each[1]))

    def _fetch_page(
        self, edition: str, title: str, deadline: Deadline, is_extra: bool
    ) -> GuidePage:
        params = _CONTENT | {
            "titles": title.replace("|", " "),
            "redirects": 1,
            "converttitles": 1,
            "prop": "revisions|coordinates|langlinks",
            "lllimit": "max",
        }
        page = next(iter(self._ask(edition, params, deadline, is_extra)), None)
        if page and (page.missing or page.invalid):
            return GuidePage()
        if not page or not page.wikitext:
            raise Unavailable(SERVICE, "unreadable reply")
        paragraphs, listings = read_page(page.wikitext, page_url(edition, page.title))
        return GuidePage(
            edition,
            page.title,
            page.point or next((each.point for each in listings if each.point), None),
            (stamp := page.revisions[0].timestamp) and stamp.date(),
            paragraphs,
            listings,
            {link.lang: link.title for link in page.langlinks if link.lang in EDITIONS},
            f"[[{page.title}/" in page.wikitext.replace("_", " ") or "[[/" in page.wikitext,
        )

    def _site(self, edition: str) -> str:
        return self.settings.wikivoyage_url.replace("{language}", edition)

    def _ask(
        self, edition: str, params: dict[str, Any], deadline: Deadline, is_extra: bool
    ) -> list[Page]:
        site = self._site(edition)
        return self.providers[Wikimedia].query(SERVICE, site, params, deadline, is_extra)
