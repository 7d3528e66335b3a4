"""A shared cache of the agencies' files, which waits before retrying one that failed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any, TypeVar

from domain.clock import Deadline
from domain.results import Unavailable
from providers.base import Provider, Providers
from providers.cache import SingleFlightCache
from providers.http import Reply, Shape
from tools.alerts.results import Agency, Hazard
from tools.alerts.sources.tmd_connection import TmdConnection

FRESH = timedelta(minutes=1)
RETRY_AFTER = timedelta(seconds=20)
# How long past its freshness a copy may still put a warning on a weather card.
GRACE = timedelta(minutes=30)
# As a deadline: answer from fresh copies, or raise NeedsFetch.
NO_FETCH = Deadline(0)

Content = TypeVar("Content")


class NeedsFetch(Exception):
    """A check that may not fetch met a file that is missing or no longer fresh."""


class Incomplete(Unavailable):
    """Part of a check failed. What it did find is still shown."""

    def __init__(self, service: str, reason: str, found: Sequence[Hazard]) -> None:
        super().__init__(service, reason)
        self.found = found


class Limited(Incomplete):
    """The feed works but covers only part of what was asked, so it cannot give an all-clear."""


@dataclass(frozen=True)
class _Copy:
    retry_at: datetime
    failure: str = ""
    content: Any = None
    usable_until: datetime | None = None


class Feeds(Provider):
    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._copies = SingleFlightCache[_Copy]("alerts", self.clock, timedelta(days=2), 192)

    def read(
        self,
        agency: Agency,
        path: str,
        shape: type[Shape],
        deadline: Deadline | None,
        fresh_for: timedelta = FRESH,
    ) -> Shape:
        """Return a parsed file, or raise Unavailable. With no deadline, use only the cache."""
        return self.read_with(lambda reply: reply.parse(shape), agency, path, deadline, fresh_for)

    def read_with(
        self,
        parse: Callable[[Reply], Content],
        agency: Agency,
        path: str,
        deadline: Deadline | None,
        fresh_for: timedelta = FRESH,
    ) -> Content:
        """Do as `read` does, for a file that is not JSON."""
        key = agency, path
        copy = self._copies.peek(key)
        if deadline is None:
            if not (copy and copy.usable_until and self.clock() < copy.usable_until):
                raise Unavailable(agency, "not fetched yet")
        else:
            if not (copy and self._is_fresh(copy)):
                if deadline is NO_FETCH:
                    raise NeedsFetch
                fetch = partial(self._fetch, parse, agency, path, deadline, fresh_for)
                copy = self._copies.get(key, fetch, deadline, self._is_fresh)
            if copy.failure:
                raise Unavailable(agency, copy.failure)
        content: Content = copy.content
        return content

    def _is_fresh(self, copy: _Copy) -> bool:
        return self.clock() < copy.retry_at

    def _fetch(
        self,
        parse: Callable[[Reply], object],
        agency: Agency,
        path: str,
        deadline: Deadline,
        fresh_for: timedelta,
    ) -> _Copy:
        if not deadline.remaining:  # The caller's fault, so not held against the feed.
            raise Unavailable(agency, "no time left")
        url = getattr(self.settings, f"{agency.lower()}_url") + path
        now = self.clock()
        try:
            if agency == "TMD":
                content = parse(self.providers[TmdConnection].get(url, deadline))
            else:
                content = parse(self.http.request(agency, url, deadline))
        except Unavailable as error:
            last = self._copies.peek((agency, path)) or _Copy(now)
            return _Copy(self.clock() + RETRY_AFTER, error.reason, last.content, last.usable_until)
        return _Copy(now + fresh_for, "", content, now + fresh_for + GRACE)

    def require_recent(self, agency: Agency, updated: datetime, limit: timedelta) -> None:
        """Raise Unavailable if a feed is older than `limit`: a frozen feed can still answer."""
        if self.clock() - updated > limit:
            raise Unavailable(agency, "stale feed")
