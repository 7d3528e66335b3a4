"""A shared cache of the agencies' files, which waits before retrying one that failed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from pydantic import BaseModel

from domain.clock import Deadline
from domain.results import Unavailable
from providers.base import Provider, Providers
from providers.cache import SingleFlightCache
from providers.http import Shape
from tools.alerts.results import Agency, Hazard

FRESH = timedelta(minutes=1)
RETRY_AFTER = timedelta(seconds=20)
# How long past its freshness a copy may still put a warning on a weather card.
GRACE = timedelta(minutes=30)


class Incomplete(Unavailable):
    """Part of a check failed. What it did find is still shown."""

    def __init__(self, service: str, reason: str, found: Sequence[Hazard]) -> None:
        super().__init__(service, reason)
        self.found = found


@dataclass(frozen=True)
class _Copy:
    retry_at: datetime
    failure: str = ""
    content: Any = None
    usable_until: datetime | None = None


class Feeds(Provider):
    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._copies = SingleFlightCache[_Copy]("alerts", self.clock, timedelta(days=2), 128)

    def read(
        self,
        agency: Agency,
        path: str,
        shape: type[Shape],
        deadline: Deadline | None,
        fresh_for: timedelta = FRESH,
    ) -> Shape:
        """Return a parsed file, or raise Unavailable. With no deadline, use only the cache."""
        if deadline is None:
            copy = self._copies.peek(path)
            if not (copy and copy.usable_until and self.clock() < copy.usable_until):
                raise Unavailable(agency, "not fetched yet")
        else:
            copy = self._copies.get(
                path,
                lambda: self._fetch(agency, path, shape, deadline, fresh_for),
                deadline,
                lambda copy: self.clock() < copy.retry_at,
            )
            if copy.failure:
                raise Unavailable(agency, copy.failure)
        content: Shape = copy.content
        return content

    def _fetch(
        self,
        agency: Agency,
        path: str,
        shape: type[BaseModel],
        deadline: Deadline,
        fresh_for: timedelta,
    ) -> _Copy:
        if not deadline.remaining:  # The caller's fault, so not held against the feed.
            raise Unavailable(agency, "no time left")
        url = getattr(self.settings, f"{agency.lower()}_url") + path
        now = self.clock()
        try:
            content = self.http.request(agency, url, deadline).parse(shape)
        except Unavailable as error:
            last = self._copies.peek(path) or _Copy(now)
            return _Copy(self.clock() + RETRY_AFTER, error.reason, last.content, last.usable_until)
        return _Copy(now + fresh_for, "", content, now + fresh_for + GRACE)

    def require_recent(self, agency: Agency, updated: datetime, limit: timedelta) -> None:
        """Raise Unavailable if a feed is older than `limit`: a frozen feed can still answer."""
        if self.clock() - updated > limit:
            raise Unavailable(agency, "stale feed")
