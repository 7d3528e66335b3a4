"""The forecast for a place: from the cache, Open-Meteo, MET Norway, or the last good one."""

import logging
import threading
from collections import deque
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from cachetools import TTLCache

from domain.clock import Deadline
from domain.place import Place, Point
from domain.results import Unavailable
from providers.base import Provider, Providers
from providers.cache import SingleFlightCache
from providers.rate_limit import Busy
from tools.alerts.agencies import weather_agency_url
from tools.weather.forecast import HOUR, LONG_AGO, Forecast
from tools.weather.sources.met_norway import MetNorway
from tools.weather.sources.open_meteo import OpenMeteo

CACHED_PLACES = 1000
KEPT_FOR = timedelta(hours=24)
FETCH_SECONDS = 7.0
# How long to queue for Open-Meteo before a rush spills over to MET Norway.
QUEUE_SECONDS = 0.3
SECOND_CHOICE_FOR = timedelta(seconds=30)

POPULAR_PLACES = 25
POPULAR_FOR = 2 * HOUR
REFRESH_AHEAD = timedelta(minutes=5)
# At 1.26 calls each, 18% of Open-Meteo's free 10,000 calls a day.
REFRESHES_AN_HOUR = 60
REFRESHES_AT_ONCE = 5

log = logging.getLogger(__name__)


def cell_of(point: Point) -> Point:
    """About a kilometre across: finer than the weather models, and coarser than a shared pin."""
    return Point(round(point.latitude, 2), round(point.longitude, 2))


class Forecasts(Provider):
    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._cache = SingleFlightCache[Forecast]("weather", self.clock, KEPT_FOR, CACHED_PLACES)
        self._asks: TTLCache[Point, int] = TTLCache(
            CACHED_PLACES, POPULAR_FOR.total_seconds(), timer=lambda: self.clock().timestamp()
        )
        self._refreshes: deque[datetime] = deque(maxlen=REFRESHES_AN_HOUR)
        self._lock = threading.Lock()
        self._prefers_met_until = LONG_AGO

    def get(self, place: Place, deadline: Deadline) -> Forecast:
        """Raises Unavailable, with the link to the country's weather agency."""
        cell = cell_of(place)
        with self._lock:
            self._asks[cell] = self._asks.get(cell, 0) + 1
        deadline = deadline.within(FETCH_SECONDS)
        try:
            return self._cache.get(
                cell, partial(self._fetch, cell, deadline), deadline, self._lasts
            )
        except Unavailable as error:
            if last_good := self._cache.peek(cell):
                log.warning("forecast is stale", extra={"cause": error.reason})
                return replace(last_good, source=replace(last_good.source, is_stale=True))
            link = weather_agency_url(place.country_code)
            raise Unavailable(error.service, error.reason, link) from None

    def refresh_popular(self) -> int:
        """Renew the most-asked forecasts that are about to expire, and say how many.

        Call it once a minute, from one thread. It never spends MET Norway's goodwill.
        """
        with self._lock:
            asked_again = {cell: count for cell, count in self._asks.items() if count > 1}
        popular = sorted(asked_again, key=asked_again.__getitem__, reverse=True)[:POPULAR_PLACES]
        lasts = partial(self._lasts, margin=REFRESH_AHEAD)
        due = [cell for cell in popular if (old := self._cache.peek(cell)) and not lasts(old)]
        spent = sum(moment > self.clock() - HOUR for moment in self._refreshes)
        due = due[: min(REFRESHES_AT_ONCE, REFRESHES_AN_HOUR - spent)]
        for done, cell in enumerate(due):
            self._refreshes.append(self.clock())
            deadline = Deadline.after(FETCH_SECONDS)
            try:
                self._cache.get(cell, partial(self._open_meteo, cell, deadline, 0), deadline, lasts)
            except Unavailable:
                return done
        return len(due)

    def _lasts(self, forecast: Forecast, margin: timedelta = timedelta()) -> bool:
        return self.clock() + margin < forecast.expires_at

    def _fetch(self, cell: Point, deadline: Deadline) -> Forecast:
        """A service that fails is dropped; one that is only busy gets another turn."""
        turns = [
            partial(self._open_meteo, cell, deadline, QUEUE_SECONDS),
            partial(self._met_norway, cell, deadline),
        ]
        if self.clock() < self._prefers_met_until:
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

    def _open_meteo(self, cell: Point, deadline: Deadline, patience: float) -> Forecast:
        try:
            return self._checked(self.providers[OpenMeteo].forecast(cell, deadline, patience))
        except Unavailable as error:
            if not isinstance(error, Busy):
                # So that the next users do not each wait for the same timeout.
                self._prefers_met_until = self.clock() + SECOND_CHOICE_FOR
            raise

    def _met_norway(self, cell: Point, deadline: Deadline) -> Forecast:
        previous = self._cache.peek(cell)
        return self._checked(self.providers[MetNorway].forecast(cell, deadline, previous))

    def _checked(self, forecast: Forecast) -> Forecast:
        """A reply full of nulls must not replace the last good forecast."""
        if forecast.at(self.clock()) is None:
            raise Unavailable(forecast.source.name, "no figures for the present")
        return forecast
