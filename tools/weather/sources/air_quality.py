"""Air quality from Open-Meteo, which serves the Copernicus (CAMS) model."""

import logging
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import partial

from pydantic import BaseModel, Field

from domain.clock import Deadline
from domain.place import Place, Point
from domain.results import Unavailable
from providers.base import Providers
from providers.cache import SingleFlightCache
from providers.probe import TAIPEI, Probe
from tools.weather.air import AirDay, AirGap, AirHour, AirQuality
from tools.weather.forecast import HOUR, pack
from tools.weather.sources.forecasts import cell_of
from tools.weather.sources.open_meteo import CALL_SECONDS, SERVICE, Figures, OpenMeteoService

# The most that it accepts. The model reaches about five days, and later hours are null.
_QUERY = {"current": "us_aqi,pm2_5", "hourly": "us_aqi,pm2_5", "forecast_days": 7}
_KNOWN_SHARE = 0.75

log = logging.getLogger(__name__)


class _Current(BaseModel):
    us_aqi: float | None = None
    pm2_5: float | None = None


class _Hourly(BaseModel):
    time: list[datetime] = Field([], max_length=24 * 8)
    us_aqi: Figures = ()
    pm2_5: Figures = ()


class _AirReply(BaseModel):
    utc_offset_seconds: int = 0
    current: _Current
    hourly: _Hourly = _Hourly()


@dataclass(frozen=True)
class AirReadings:
    current: AirQuality | None
    start: datetime
    series: tuple[Sequence[float], ...]
    """From `pack`: the index and PM2.5, for each hour from `start`."""

    def on(self, place: Place, day: date, now: datetime, hours: range | None) -> AirDay | None:
        """Return the hours left of a day, or None if the forecast lacks them."""
        asked, midnight = hours or range(24), datetime.combine(day, time(), place.zone)
        start, end = ((midnight + n * HOUR).astimezone(UTC) for n in (asked.start, asked.stop))
        start = max(start, now - HOUR + timedelta.resolution)
        found = [
            AirHour(
                at.astimezone(place.zone), AirQuality(round(aqi), None if math.isnan(pm) else pm)
            )
            for index, (aqi, pm) in enumerate(zip(*self.series, strict=True))
            if start <= (at := self.start + index * HOUR) < end and not math.isnan(aqi)
        ]
        is_known = found and len(found) >= (end - start) // HOUR * _KNOWN_SHARE
        return AirDay(place, day, found) if is_known else None


class Air(OpenMeteoService):
    address_setting = "open_meteo_air_url"
    path = "/v1/air-quality"

    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._cache = SingleFlightCache[AirReadings](SERVICE, self.clock, timedelta(hours=1))

    @property
    def gap(self) -> AirGap:
        """Why there are no figures, when `get` fails."""
        return "unavailable" if self.is_allowed else "not offered by this bot"

    def probes(self) -> Iterator[Probe]:
        if not self.is_allowed:
            return
        settings = "OPEN_METEO_AIR_URL, OPEN_METEO_API_KEY"
        yield Probe("Open-Meteo air", partial(self.get, TAIPEI), "air quality", settings)

    def get(self, point: Point, deadline: Deadline) -> AirReadings:
        cell = cell_of(point)
        try:
            return self._cache.get(cell, partial(self._fetch, cell, deadline), deadline)
        except Unavailable as error:
            log.warning("air quality failed", extra={"cause": error.reason})
            raise

    def _fetch(self, cell: Point, deadline: Deadline) -> AirReadings:
        reply = self.ask(cell, _QUERY, deadline, CALL_SECONDS).parse(_AirReply)
        now, hourly = reply.current, reply.hourly
        if now.us_aqi is None and not any(hourly.us_aqi):
            raise Unavailable(SERVICE, "no figures")
        first = hourly.time[0] if hourly.time else self.clock()
        return AirReadings(
            None if now.us_aqi is None else AirQuality(round(now.us_aqi), now.pm2_5),
            first.replace(tzinfo=UTC) - timedelta(seconds=reply.utc_offset_seconds),
            pack(len(hourly.time), hourly.us_aqi, hourly.pm2_5),
        )
