"""Web search by the first service that is set up and answers, with Wikipedia as the last."""

import html
import logging
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta
from functools import partial
from typing import Any

from pydantic import AliasChoices, BaseModel, Field, HttpUrl, ValidationError

from domain.clock import Deadline
from domain.language import Language
from domain.results import NothingFound, Unavailable
from providers.base import Provider, Providers
from providers.cache import SingleFlightCache
from providers.http import HttpError
from providers.probe import Probe
from providers.wikimedia import Wikipedia
from tools.web_search.results import WIKIPEDIA, WebPage, WebResults

MAX_PAGES = 4
MAX_SNIPPET_LENGTH = 400
MAX_TITLE_LENGTH = 100

_PAID = ("Tavily", "Brave")
_BRAVE_MAX_WORDS = 50
_BRAVE_LANGUAGES = {"ja": "jp", "zh-TW": "zh-hant", "zh-CN": "zh-hans"}
_HIGHLIGHT = re.compile(r"</?(?:strong|b|em)>")

log = logging.getLogger(__name__)


class _Hit(BaseModel):
    """One result, as any of the three services words it."""

    title: str | None = None
    url: str | None = None
    text: str | None = Field(None, validation_alias=AliasChoices("content", "description"))
    published: str | None = Field(None, validation_alias=AliasChoices("page_age", "publishedDate"))


class _Hits(BaseModel):
    results: list[_Hit]
    unresponsive_engines: list[Any] = []


class _BraveReply(BaseModel):
    web: _Hits | None = None


class WebSearch(Provider):
    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._cache = SingleFlightCache[WebResults]("web search", self.clock, timedelta(minutes=10))

    def probes(self) -> Iterator[Probe]:
        for name, ask, setting in self._configured():
            yield Probe(name, partial(ask, "Taipei", "en"), "web search", setting, "Wikipedia")

    def _configured(self) -> Iterator[tuple[str, Callable[..., list[_Hit]], str]]:
        """Yield the name, search method and setting of each service that is set up."""
        for name, ask, setting in (
            ("Tavily", self.tavily, "TAVILY_API_KEY"),
            ("Brave", self.brave, "BRAVE_API_KEY"),
            ("SearXNG", self.searxng, "SEARXNG_URL"),
        ):
            if getattr(self.settings, setting.lower()):
                yield name, ask, setting

    def search(
        self, query: str, language: Language, deadline: Deadline, may_pay: Callable[[str], bool]
    ) -> WebResults:
        """Search the web, asking `may_pay(service)` before each request that costs money."""
        results = self._cache.get(
            (query.casefold(), language),
            lambda: self._first_answer(query, language, deadline, may_pay),
            deadline,
            # Wikipedia has its own cache, and must not stand in once a service is back.
            is_fresh=lambda results: results.service != WIKIPEDIA,
        )
        if not results.pages:
            raise NothingFound
        return results

    def _first_answer(
        self, query: str, language: Language, deadline: Deadline, may_pay: Callable[[str], bool]
    ) -> WebResults:
        for service, ask, _setting in self._configured():
            try:
                if service in _PAID and not may_pay(service):
                    raise Unavailable(service, "MONTHLY_PAID_LOOKUPS is used up")
                return WebResults(query, service, _pages(ask(query, language, deadline)))
            except Unavailable as error:
                log.warning("service failed", extra={"service": service, "cause": error.reason})
        articles = self.providers[Wikipedia].search(query, language, deadline)
        hits = (_Hit.model_construct(title=a.title, url=a.url, text=a.extract) for a in articles)
        return WebResults(query, WIKIPEDIA, _pages(hits))

    def tavily(self, query: str, _language: Language, deadline: Deadline) -> list[_Hit]:
        assert self.settings.tavily_api_key
        reply = self.http.request(
            "Tavily",
            f"{self.settings.tavily_url}/search",
            deadline,
            headers={"Authorization": f"Bearer {self.settings.tavily_api_key.get_secret_value()}"},
            body={"query": query, "max_results": MAX_PAGES, "search_depth": "basic"},
        )
        return reply.parse(_Hits).results

    def brave(self, query: str, language: Language, deadline: Deadline) -> list[_Hit]:
        assert self.settings.brave_api_key
        reply = self.http.request(
            "Brave",
            f"{self.settings.brave_url}/res/v1/web/search",
            deadline,
            headers={"X-Subscription-Token": self.settings.brave_api_key.get_secret_value()},
            params={
                "q": " ".join(query.split()[:_BRAVE_MAX_WORDS]),
                "count": MAX_PAGES,
                "country": "ALL",
                "search_lang": _BRAVE_LANGUAGES.get(language, language),
                "text_decorations": "false",
            },
        )
        web = reply.parse(_BraveReply).web
        return web.results if web else []

    def searxng(self, query: str, language: Language, deadline: Deadline) -> list[_Hit]:
        # To SearXNG, a word that starts with one of these picks an engine or a redirect.
        words = " ".join(word.lstrip("!:<") for word in query.split())
        params = {"q": words, "format": "json", "language": language}
        url = f"{self.settings.searxng_url}/search"
        try:
            hits = self.http.request("SearXNG", url, deadline, params=params).parse(_Hits)
        except HttpError as refusal:
            if refusal.reply.status == 403:
                raise Unavailable("SearXNG", "HTTP 403; add json to search.formats") from None
            raise
        if not hits.results and hits.unresponsive_engines:
            raise Unavailable("SearXNG", "its engines did not answer")
        return hits.results


def _pages(hits: Iterable[_Hit]) -> tuple[WebPage, ...]:
    pages: dict[str, WebPage] = {}
    for hit in hits:
        try:
            url = HttpUrl(hit.url or "")
        except ValidationError:
            continue
        title = _plain(hit.title, MAX_TITLE_LENGTH) or url.host or ""
        snippet = _plain(hit.text, MAX_SNIPPET_LENGTH)
        pages.setdefault(str(url), WebPage(title, str(url), snippet, (hit.published or "")[:10]))
        if len(pages) == MAX_PAGES:
            break
    return tuple(pages.values())


def _plain(text: str | None, limit: int) -> str:
    plain = " ".join(html.unescape(_HIGHLIGHT.sub("", text or "")).split())
    return plain if len(plain) <= limit else plain[: limit - 1] + "…"
