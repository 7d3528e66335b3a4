"""Wikimedia's query API, under the one rate limit that all its sites share."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote

import tenacity
from pydantic import BaseModel
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from domain.clock import Deadline
from domain.language import Language
from domain.results import Unavailable
from domain.retries import retrying
from providers.base import Provider, Providers
from providers.cache import SingleFlightCache
from providers.http import HttpError
from providers.probe import Probe
from providers.rate_limit import Busy, Pause, RateWindow
from providers.wiki_page import Page

# Wikimedia's allowances, by whether the User-Agent says how to reach the operator.
PER_MINUTE_WITH_CONTACT = 200
PER_MINUTE_WITHOUT = 10
# What extra requests leave alone, so that six new cities in a minute each get one search.
_RESERVED_PER_MINUTE = 6
_TEMPORARY_ERRORS = ("too-busy", "backend-error", "maxlag", "internal_api_error", "empty")
_USUAL_PAUSE_SECONDS = 60.0
_LONGEST_PAUSE_SECONDS = 3600.0
_MAX_QUERY_LENGTH = 300
_SEARCH_RESULTS = 4
_MAX_ITEMS = 50


class _Pages(BaseModel):
    pages: list[Page] = []


class _Error(BaseModel):
    code: str


class _Label(BaseModel):
    value: str


class _Entity(BaseModel):
    labels: dict[str, _Label] = {}


class _Answer(BaseModel):
    query: _Pages = _Pages()
    entities: dict[str, _Entity] = {}
    error: _Error | None = None
    batchcomplete: Any = None
    """Present even when nothing is found, so a reply with none of these fields is broken."""


class ApiError(Unavailable):
    def __init__(self, service: str, code: str) -> None:
        super().__init__(service, f"error {code[:40]}")
        self.code = code


class Wikimedia(Provider):
    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        has_contact = self.settings.contact_address
        self._allowance = PER_MINUTE_WITH_CONTACT if has_contact else PER_MINUTE_WITHOUT
        self._window = RateWindow(self._allowance, 60, self._seconds)
        self._extras = RateWindow(self._allowance - _RESERVED_PER_MINUTE, 60, self._seconds)
        self._pause = Pause(self.clock)

    def _seconds(self) -> float:
        return self.clock().timestamp()

    def query(
        self,
        service: str,
        site: str,
        params: Mapping[str, Any],
        deadline: Deadline,
        is_extra: bool = False,
    ) -> list[Page]:
        """Return a query's pages. One that `is_extra` raises Busy when requests are scarce."""
        if is_extra and not self._extras.take():
            raise Busy(service)
        return self._ask(service, site, {"action": "query", **params}, deadline).query.pages

    def search(
        self,
        service: str,
        site: str,
        params: Mapping[str, Any],
        deadline: Deadline,
        is_extra: bool = False,
    ) -> list[Page]:
        """Return the pages that a search finds, best first."""
        pages = self.query(service, site, {"generator": "search", **params}, deadline, is_extra)
        return sorted(pages, key=lambda page: page.index)

    def labels(
        self, items: Sequence[str], language: Language, deadline: Deadline
    ) -> dict[str, str]:
        """Return Wikidata items' names in this language, else a related one, else English."""
        params = {
            "action": "wbgetentities",
            "ids": "|".join(items[:_MAX_ITEMS]),
            "props": "labels",
            "languages": language.lower(),
            "languagefallback": 1,
        }
        answer = self._ask("Wikidata", self.settings.wikidata_url, params, deadline)
        return {
            item: label.value
            for item, entity in answer.entities.items()
            for label in entity.labels.values()
        }

    def _ask(
        self, service: str, site: str, params: Mapping[str, Any], deadline: Deadline
    ) -> _Answer:
        """Make a request, and once more if the servers are too busy."""
        stop = tenacity.stop_after_attempt(2) | tenacity.stop_before_delay(deadline.remaining)
        attempt = partial(self._request, service, site, params, deadline)
        return retrying(self._is_temporary, deadline, stop=stop)(attempt)

    def _is_temporary(self, error: BaseException) -> bool:
        if isinstance(error, HttpError):
            return error.reply.status in (503, 504) and not self._pause.is_on
        return isinstance(error, ApiError) and any(each in error.code for each in _TEMPORARY_ERRORS)

    def _request(
        self, service: str, site: str, params: Mapping[str, Any], deadline: Deadline
    ) -> _Answer:
        if self._pause.is_on or not self._window.take():
            cure = "; set CONTACT to raise it" if self._allowance == PER_MINUTE_WITHOUT else ""
            raise Unavailable(service, f"rate limit reached{cure}")
        common = {"format": "json", "formatversion": 2}
        try:
            reply = self.http.request(
                service, f"{site}/w/api.php", deadline, params={**common, **params}
            )
        except HttpError as refusal:
            if refusal.reply.status == 429 or "Retry-After" in refusal.reply.headers:
                self._pause.start(_pause_asked_for(refusal.reply.headers.get("Retry-After", "")))
            raise
        answer = reply.parse(_Answer)
        if answer.error:
            raise ApiError(service, answer.error.code)
        if not answer.model_fields_set:
            raise ApiError(service, "empty reply")
        return answer


def _pause_asked_for(retry_after: str) -> timedelta:
    seconds = _USUAL_PAUSE_SECONDS
    with suppress(InvalidHeader):
        seconds = min(Retry().parse_retry_after(retry_after), _LONGEST_PAUSE_SECONDS)
    return timedelta(seconds=seconds)


class Article(NamedTuple):
    title: str
    url: str
    extract: str


def edition(language: Language) -> str:
    return language.partition("-")[0]


def article_url(title: str, language: Language) -> str:
    """Return an article's public address. Chinese opens in the chat's script."""
    folder = language.lower() if edition(language) == "zh" else "wiki"
    return f"https://{edition(language)}.wikipedia.org/{folder}/{quote(title.replace(' ', '_'))}"


class Wikipedia(Provider):
    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._cache = SingleFlightCache[list[Article]]("Wikipedia", self.clock, timedelta(days=1))

    def probes(self) -> Iterator[Probe]:
        ask = partial(self.search, "Taipei", "en")
        yield Probe("Wikipedia", ask, "sights", "WIKIPEDIA_URL, CONTACT", "Wikidata")

    def search(self, query: str, language: Language, deadline: Deadline) -> list[Article]:
        """Return the best few articles with their opening text."""
        if not (query := " ".join(query.split())[:_MAX_QUERY_LENGTH]):
            return []
        params = {
            "gsrsearch": query,
            "gsrlimit": _SEARCH_RESULTS,
            "prop": "extracts|info",
            "exintro": 1,
            "explaintext": 1,
            "exchars": 500,
        }

        def fetch() -> list[Article]:
            return [
                Article(page.title_in(language), article_url(page.title, language), page.extract)
                for page in self.pages(params, language, deadline)
            ]

        return self._cache.get((query, language), fetch, deadline, is_fresh=bool)

    def pages(
        self,
        params: Mapping[str, Any],
        language: Language,
        deadline: Deadline,
        is_extra: bool = False,
    ) -> list[Page]:
        """Search the language's edition. Ask for `info` to get titles in each Chinese script."""
        site = self.settings.wikipedia_url.replace("{language}", edition(language))
        if edition(language) == "zh":
            params = {**params, "variant": language.lower(), "inprop": "varianttitles"}
        return self.providers[Wikimedia].search("Wikipedia", site, params, deadline, is_extra)
