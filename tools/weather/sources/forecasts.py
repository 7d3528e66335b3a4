"""The forecast for a place: from the cache, Open-Meteo, MET Norway, or the last good one."""

import logging
from dataclasses import replace
from datetime import timedelta
from functools import partial

from domain.clock import Deadline
from domain.place import Place, Point
from domain.results import Unavailable
from providers.base import Provider, Providers
from providers.cache import SingleFlightCache
from providers.rate_limit import Busy, Pause
from tools.alerts.agencies import weather_agency_url
from tools.weather.forecast import Forecast
from tools.weather.sources.met_norway import MetNorway
from tools.weather.sources.open_meteo import OpenMeteo

CACHED_PLACES = 1000
KEPT_FOR = timedelta(hours=24)
FETCH_SECONDS = 7.0
# How long to queue for Open-Meteo before a rush spills over to MET Norway.
QUEUE_SECONDS = 0.3
PREFER_MET_NORWAY_FOR = timedelta(seconds=30)


log = logging.getLogger(__name__)


def cell_of(point: Point) -> Point:
    """Round a point to about a kilometre: finer than the weather models, coarser than a pin."""
    return Point(round(point.latitude, 2), round(point.longitude, 2))


class Forecasts(Provider):
    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._cache = SingleFlightCache[Forecast]("weather", self.clock, KEPT_FOR, CACHED_PLACES)
        self._prefer_met_norway = Pause(self.clock)

    def get(self, place: Place, deadline: Deadline) -> Forecast:
        """Return the forecast, stale if need be, or raise Unavailable with the agency's link."""
        cell = cell_of(place)
        deadline = deadline.within(FETCH_SECONDS)
        try:
            return self._cache.get(
                cell, partial(self._fetch, cell, deadline), deadline, self._is_fresh
            )
        except Unavailable as error:
            if last_good := self._cache.peek(cell):
                log.warning("forecast is stale", extra={"cause": error.reason})
                return replace(last_good, source=replace(last_good.source, is_stale=True))
            link = weather_agency_url(place.country_code)
            raise Unavailable(error.service, error.reason, link) from None

    def _is_fresh(self, forecast: Forecast) -> bool:
        return self.clock() < forecast.expires_at

    def _fetch(self, cell: Point, deadline: Deadline) -> Forecast:
        """Try each service in turn, dropping one that fails and retrying one that is only busy."""
        turns = [
            partial(self._open_meteo, cell, deadline),
            partial(self._met_norway, cell, deadline),
        ]
        if not self.providers[OpenMeteo].is_allowed:
            del turns[0]
        elif self._prefer_met_norway.is_on:
            turns.reverse()
        while True:
            fetch = turns.pop(0)
            try:
                return fetch()
            except Unavailable as error:
                if isinstance(error, Busy):
                    turns.append(fetch)
                elif turns:
                    extra = {"service": error.service, "cause": error.reason}
                    log.warning("forecast falls back", extra=extra)
                if not turns or not deadline.remaining:
                    raise

    def _open_meteo(self, cell: Point, deadline: Deadline) -> Forecast:
        try:
            return self._checked(self.providers[OpenMeteo].forecast(cell, deadline, QUEUE_SECONDS))
        except Unavailable as error:
            if not isinstance(error, Busy):
                # So that the next users do not each wait for the same timeout.
                self._prefer_met_norway.start(PREFER_MET_NORWAY_FOR)
            raise

    def _met_norway(self, cell: Point, deadline: Deadline) -> Forecast:
        previous = self._cache.peek(cell)
        return self._checked(self.providers[MetNorway].forecast(cell, deadline, previous))

    def _checked(self, forecast: Forecast) -> Forecast:
        """Reject a forecast with no current figures, so it cannot replace the last good one."""
        if forecast.at(self.clock()) is None:
            raise Unavailable(forecast.source.name, "no figures for the present")
        return forecast
