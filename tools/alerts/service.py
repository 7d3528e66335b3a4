"""Official alerts for a place, from whichever agencies cover it."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from cachetools import TTLCache

from domain.clock import Deadline
from domain.place import Place
from domain.results import Unavailable
from providers.base import Provider, Providers
from providers.probe import TAIPEI, TOKYO, Probe
from tools.alerts.results import (
    QUAKE_HOURS,
    Agency,
    Alert,
    AlertReport,
    FeedCheck,
    Hazard,
    Quake,
    Topic,
    Typhoon,
)
from tools.alerts.sources import cwa, jma_quakes, jma_tsunami, jma_typhoons, jma_warnings, usgs
from tools.alerts.sources.feeds import FRESH, Feeds, Incomplete

CHECK_SECONDS = 6.0
MAX_QUAKES = 3
# Agencies time one earthquake a little differently, and JMA only to the minute.
SAME_QUAKE = timedelta(seconds=90)

_Result = tuple[bool, Sequence[Hazard]]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Source:
    topic: Topic
    agency: Agency
    page: str
    find: Callable[[Feeds, Place, Deadline | None], Sequence[Hazard]]


_WARNINGS = {
    "JP": (
        _Source("tsunami", "JMA", jma_tsunami.PAGE, jma_tsunami.jma_tsunami),
        _Source("warnings", "JMA", jma_warnings.PAGE, jma_warnings.jma_warnings),
    ),
    "TW": (_Source("warnings", "CWA", cwa.WARNINGS_PAGE, cwa.cwa_warnings),),
}
_QUAKES = {
    "JP": (_Source("earthquakes", "JMA", jma_quakes.PAGE, jma_quakes.jma_quakes),),
    "TW": (_Source("earthquakes", "CWA", cwa.QUAKES_PAGE, cwa.cwa_quakes),),
}
_TYPHOONS = _Source("typhoons", "JMA", jma_typhoons.PAGE, jma_typhoons.jma_typhoons)
_WORLD_QUAKES = _Source("earthquakes", "USGS", usgs.PAGE, usgs.usgs_quakes)


class Alerts(Provider):
    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._feeds = providers[Feeds]
        self._refreshed: TTLCache[Place, bool] = TTLCache(
            1024, FRESH.total_seconds(), timer=lambda: self.clock().timestamp()
        )
        self._lock = threading.Lock()

    def probes(self) -> Iterator[Probe]:
        feeds = self._feeds
        yield Probe(
            "JMA", partial(jma_quakes.jma_quakes, feeds, TOKYO), "alerts for Japan", "JMA_URL"
        )
        yield Probe("CWA", partial(cwa.cwa_warnings, feeds, TAIPEI), "alerts for Taiwan", "CWA_URL")
        yield Probe("USGS", partial(usgs.usgs_quakes, feeds, TOKYO), "earthquakes", "USGS_URL")

    def report(self, place: Place, deadline: Deadline) -> AlertReport:
        country = place.country_code
        sources = [*_WARNINGS.get(country, ()), *_QUAKES.get(country, ()), _WORLD_QUAKES]
        if jma_typhoons.is_in_typhoon_basin(place):
            sources.append(_TYPHOONS)
        results = self._check_all(sources, place, deadline)
        found = [finding for _, findings in results for finding in findings]
        now = self.clock().astimezone(place.zone)
        return AlertReport(
            place,
            now,
            tuple(
                FeedCheck(source.topic, source.agency, source.page, succeeded)
                for source, (succeeded, _) in zip(sources, results, strict=True)
            ),
            _gravest_first(found),
            tuple(each for each in found if isinstance(each, Typhoon)),
            _notable([each for each in found if isinstance(each, Quake)], now),
        )

    def serious(self, place: Place, deadline: Deadline) -> tuple[Alert, ...]:
        """Fetch the serious alerts. Empty may mean unchecked: never word it as "no warnings"."""
        return _serious(self._check_all(_WARNINGS.get(place.country_code, ()), place, deadline))

    def serious_now(self, place: Place) -> tuple[Alert, ...]:
        """Return cached serious alerts, refreshed in the background at most once a minute."""
        if place.country_code not in _WARNINGS:
            return ()
        with self._lock:
            is_due = place not in self._refreshed
            if is_due:
                self._refreshed[place] = True
        if is_due:
            deadline = Deadline.after(CHECK_SECONDS)
            with suppress(RuntimeError):  # The process is stopping.
                for source in _WARNINGS[place.country_code]:
                    self.providers.start(partial(self._check, source, place, deadline))
        return _serious(self._check(each, place, None) for each in _WARNINGS[place.country_code])

    def _check_all(
        self, sources: Sequence[_Source], place: Place, deadline: Deadline
    ) -> list[_Result]:
        # The checks time out before `gather` does, so that their partial findings are kept.
        sooner = deadline.within(CHECK_SECONDS)
        checks = [partial(self._check, source, place, sooner) for source in sources]
        results = self.providers.gather(checks, deadline.within(CHECK_SECONDS + 0.5))
        return [(False, ()) if isinstance(each, Unavailable) else each for each in results]

    def _check(self, source: _Source, place: Place, deadline: Deadline | None) -> _Result:
        """Run one check, and return whether it was complete and what it found."""
        try:
            return True, source.find(self._feeds, place, deadline)
        except Unavailable as error:
            if deadline:
                extra = {"service": source.agency, "cause": error.reason}
                log.warning("alert check failed", extra=extra)
            return False, error.found if isinstance(error, Incomplete) else ()
        except Exception:  # One odd file must not lose other warnings, or the forecast.
            log.exception("alert check crashed", extra={"service": source.agency})
            return False, ()


def _serious(results: Iterable[_Result]) -> tuple[Alert, ...]:
    alerts = _gravest_first(finding for _, found in results for finding in found)
    return tuple(alert for alert in alerts if alert.is_serious)


def _gravest_first(found: Iterable[Hazard]) -> tuple[Alert, ...]:
    alerts = (each for each in found if isinstance(each, Alert))
    return tuple(sorted(alerts, key=lambda alert: alert.rank))


def _notable(quakes: list[Quake], now: datetime) -> tuple[Quake, ...]:
    """Pick the newest nearby earthquake and the strongest of the rest, newest first."""
    since = now - timedelta(hours=QUAKE_HOURS)
    near = [quake for quake in quakes if quake.at > since and quake.is_nearby]
    local = [quake for quake in near if quake.agency != "USGS"]
    near = local + [
        quake
        for quake in near
        if quake.agency == "USGS" and not any(_is_same(quake, other) for other in local)
    ]
    near.sort(key=lambda quake: quake.at, reverse=True)
    rest = sorted(near[1:], key=lambda quake: (not quake.is_strong, -(quake.magnitude or 0)))
    return tuple(sorted(near[:1] + rest[: MAX_QUAKES - 1], key=lambda q: q.at, reverse=True))


def _is_same(quake: Quake, other: Quake) -> bool:
    first, second = quake.magnitude, other.magnitude
    are_alike = first is None or second is None or abs(first - second) < 1
    return are_alike and abs(quake.at - other.at) < SAME_QUAKE
