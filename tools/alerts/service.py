"""Official alerts for a place, from whichever agencies cover it."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from operator import attrgetter

from domain.clock import Deadline
from domain.place import Place
from domain.results import Unavailable
from places.gazetteer import Gazetteer
from providers.base import Provider
from providers.probe import TAIPEI, TOKYO, Probe
from tools.alerts.report import AlertReport, Coverage, FeedCheck, Topic
from tools.alerts.results import (
    QUAKE_HOURS,
    Agency,
    Alert,
    Hazard,
    Name,
    Quake,
    Typhoon,
    WarningCheck,
)
from tools.alerts.scope import Scope, scope_of
from tools.alerts.sources import cwa, jma_quakes, jma_tsunami, jma_typhoons, jma_warnings, tmd, usgs
from tools.alerts.sources.feeds import NO_FETCH, Feeds, Incomplete, Limited, NeedsFetch

CHECK_SECONDS = 6.0
MAX_QUAKES = 3
# Agencies time one earthquake a little differently, and JMA only to the minute.
SAME_QUAKE = timedelta(seconds=90)

_BANGKOK = Place(13.75, 100.5, "Bangkok", "Asia/Bangkok", "TH")

_Result = tuple[Coverage, Sequence[Hazard]]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Source:
    topic: Topic
    agency: Agency
    page: str
    find: Callable[[Feeds, Scope, Deadline | None], Sequence[Hazard]]


WARNING_FEEDS = {
    "JP": (
        _Source("tsunami", "JMA", jma_tsunami.PAGE, jma_tsunami.jma_tsunami),
        _Source("warnings", "JMA", jma_warnings.PAGE, jma_warnings.jma_warnings),
    ),
    "TW": (_Source("warnings", "CWA", cwa.WARNINGS_PAGE, cwa.cwa_warnings),),
    "TH": (_Source("warnings", "TMD", tmd.PAGE, tmd.tmd_warnings),),
}
_QUAKES = {
    "JP": (_Source("earthquakes", "JMA", jma_quakes.PAGE, jma_quakes.jma_quakes),),
    "TW": (_Source("earthquakes", "CWA", cwa.QUAKES_PAGE, cwa.cwa_quakes),),
}
_TYPHOONS = _Source("typhoons", "JMA", jma_typhoons.PAGE, jma_typhoons.jma_typhoons)
_WORLD_QUAKES = _Source("earthquakes", "USGS", usgs.PAGE, usgs.usgs_quakes)


class Alerts(Provider):
    def probes(self) -> Iterator[Probe]:
        for source, place, purpose in (
            (_QUAKES["JP"][0], TOKYO, "alerts for Japan"),
            (WARNING_FEEDS["TW"][0], TAIPEI, "alerts for Taiwan"),
            (WARNING_FEEDS["TH"][0], _BANGKOK, "alerts for Thailand"),
            (_WORLD_QUAKES, TOKYO, "earthquakes"),
        ):
            ask = partial(source.find, self.providers[Feeds], self._scope(place))
            yield Probe(source.agency, ask, purpose, f"{source.agency}_URL")

    def report(self, place: Place, deadline: Deadline) -> AlertReport:
        country, scope = place.country_code, self._scope(place)
        sources = [*WARNING_FEEDS.get(country, ()), *_QUAKES.get(country, ()), _WORLD_QUAKES]
        if any(map(jma_typhoons.is_in_typhoon_basin, scope.points)):
            sources.append(_TYPHOONS)
        # The checks time out before the wait does, so that their partial findings are kept.
        started = [self._start(each, scope, deadline.within(CHECK_SECONDS)) for each in sources]
        until = deadline.within(CHECK_SECONDS + 0.5)
        results = [finish(until) for finish in started]
        found = [finding for _, findings in results for finding in findings]
        now = self.clock().astimezone(place.zone)
        quakes = _nearby([each for each in found if isinstance(each, Quake)], now)
        shown = _notable(quakes)
        return AlertReport(
            place,
            now,
            tuple(
                FeedCheck(source.topic, source.agency, source.page, coverage)
                for source, (coverage, _) in zip(sources, results, strict=True)
            ),
            _gravest_first(found),
            tuple(each for each in found if isinstance(each, Typhoon)),
            tuple(replace(each, distance_km=None) if scope.is_area else each for each in shown),
            len(quakes) - len(shown),
            scope.is_area,
        )

    def start_check(self, place: Place) -> Callable[[Deadline], WarningCheck]:
        """Start checking for serious alerts. The function returned waits for them."""
        sources = WARNING_FEEDS.get(place.country_code, ())
        deadline = Deadline.after(CHECK_SECONDS)  # A late file still serves the next card.
        started = [self._start(source, self._scope(place), deadline) for source in sources]

        def finish(until: Deadline) -> WarningCheck:
            results = [each(until) for each in started]
            alerts = _gravest_first(finding for _, found in results for finding in found)
            return WarningCheck(
                tuple(alert for alert in alerts if alert.is_serious),
                has_failed=any(coverage == "failed" for coverage, _ in results),
                hazards=frozenset(alert.hazard for alert in alerts),
            )

        return finish

    def serious(self, place: Place, deadline: Deadline) -> tuple[Alert, ...]:
        """Fetch the serious alerts. Empty may mean unchecked: never word it as "no warnings"."""
        return self.start_check(place)(deadline.within(CHECK_SECONDS + 0.5)).alerts

    def _scope(self, place: Place) -> Scope:
        return scope_of(place, self.providers[Gazetteer])

    def _start(
        self, source: _Source, scope: Scope, deadline: Deadline
    ) -> Callable[[Deadline], _Result]:
        """Start one check, on another thread only if it has to fetch."""
        future: Future[_Result] = Future()
        try:
            future.set_result(self._check(source, scope, NO_FETCH))
        except NeedsFetch:
            future = self.providers.start(partial(self._check, source, scope, deadline))

        def finish(until: Deadline) -> _Result:
            try:
                coverage, found = future.result(until.remaining)
            except TimeoutError:
                coverage, found = "failed", ()
            if coverage == "failed":  # A warning seen minutes ago is most likely still in force.
                found = max(found, self._check(source, scope, None)[1], key=len)
            return coverage, found

        return finish

    def _check(self, source: _Source, scope: Scope, deadline: Deadline | None) -> _Result:
        """Run one check, and return how much it covered and what it found."""
        try:
            return "whole", source.find(self.providers[Feeds], scope, deadline)
        except Limited as limit:
            return "partial", limit.found
        except Unavailable as error:
            if deadline and deadline is not NO_FETCH:
                extra = {"service": source.agency, "cause": error.reason}
                log.warning("alert check failed", extra=extra)
            return "failed", error.found if isinstance(error, Incomplete) else ()
        except NeedsFetch:
            raise
        except Exception:  # One odd file must not lose other warnings, or the forecast.
            log.exception("alert check crashed", extra={"service": source.agency})
            return "failed", ()


def _gravest_first(found: Iterable[Hazard]) -> tuple[Alert, ...]:
    """Sort the alerts, joining those that differ only in their areas."""
    areas: dict[Alert, dict[Name, None]] = {}
    for alert in (each for each in found if isinstance(each, Alert)):
        areas.setdefault(replace(alert, areas=()), {}).update(dict.fromkeys(alert.areas))
    alerts = (replace(alert, areas=tuple(names)) for alert, names in areas.items())
    return tuple(sorted(alerts, key=attrgetter("rank")))


def _nearby(quakes: list[Quake], now: datetime) -> list[Quake]:
    """Return the past day's nearby earthquakes, newest first, each from one agency only."""
    since = now - timedelta(hours=QUAKE_HOURS)
    near = [quake for quake in quakes if quake.at > since and quake.is_nearby]
    local = [quake for quake in near if quake.agency != "USGS"]
    near = local + [
        quake
        for quake in near
        if quake.agency == "USGS" and not any(_is_same(quake, other) for other in local)
    ]
    return sorted(near, key=attrgetter("at"), reverse=True)


def _notable(quakes: list[Quake]) -> list[Quake]:
    """Pick the newest earthquake and the strongest of the rest, keeping their order."""
    rest = sorted(quakes[1:], key=attrgetter("strength"), reverse=True)[: MAX_QUAKES - 1]
    return quakes[:1] + sorted(rest, key=attrgetter("at"), reverse=True)


def _is_same(quake: Quake, other: Quake) -> bool:
    first, second = quake.magnitude, other.magnitude
    are_alike = first is None or second is None or abs(first - second) < 1
    return are_alike and abs(quake.at - other.at) < SAME_QUAKE
