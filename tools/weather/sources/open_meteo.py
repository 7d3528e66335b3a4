"""Open-Meteo's forecast, and the base class for its other services."""

import logging
import threading
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Annotated, Any

from pydantic import BaseModel, Field

from domain.clock import Deadline
from domain.place import Point
from domain.results import Unavailable
from providers.base import Provider, Providers
from providers.http import HttpError, Reply
from providers.open_meteo import OpenMeteoHost
from providers.probe import TAIPEI, Probe
from providers.rate_limit import Busy, Pause
from tools.weather.forecast import (
    FORECAST_DAYS,
    HOUR,
    Forecast,
    ForecastSource,
    Observation,
    Sky,
    pack,
)

SERVICE = "Open-Meteo"
FRESH_FOR = timedelta(minutes=30)
CALL_SECONDS = 3.0
# The free hosts refuse an address with five requests open.
FREE_IN_FLIGHT = 3
PAID_IN_FLIGHT = 32
# A refusal's reason starts with the quota that ran out.
_PAUSES = {b"Daily": HOUR, b"Hourly": timedelta(minutes=15), b"Minutely": timedelta(minutes=1)}
_SHORT_PAUSE = timedelta(seconds=5)

_WMO_CODES = {
    Sky.CLEAR: (0,),
    Sky.MOSTLY_CLEAR: (1,),
    Sky.PARTLY_CLOUDY: (2,),
    Sky.OVERCAST: (3,),
    Sky.FOG: (45, 48),
    Sky.DRIZZLE: (51, 53, 55),
    Sky.SHOWERS: (80, 81),
    Sky.RAIN: (61, 63),
    Sky.HEAVY_RAIN: (65, 82),
    Sky.SNOW: (71, 73, 77, 85),
    Sky.HEAVY_SNOW: (75, 86),
    Sky.FREEZING_RAIN: (56, 57, 66, 67),
    Sky.THUNDERSTORM: (95, 96, 97, 99),
}
_SKIES: dict[float | None, Sky] = {code: sky for sky, codes in _WMO_CODES.items() for code in codes}

Figures = tuple[float | None, ...]

log = logging.getLogger(__name__)


def _skies(codes: Figures) -> list[Sky | None]:
    if unknown := set(codes) - _SKIES.keys() - {None}:
        log.warning("unknown weather code", extra={"service": SERVICE, "cause": str(unknown)[:60]})
    return [
        None if code is None else _SKIES.get(code, Sky.POSSIBLY_SEVERE_WEATHER) for code in codes
    ]


class OpenMeteoService(Provider):
    """One of Open-Meteo's hosts: its key, its cap on requests in flight, and its quota."""

    address_setting: str
    path: str

    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        host = OpenMeteoHost(self.settings, self.address_setting)
        self.is_allowed, self.url, self._key = host.is_allowed, host.url + self.path, host.key
        self._slots = threading.Semaphore(PAID_IN_FLIGHT if host.key else FREE_IN_FLIGHT)
        self._pause = Pause(self.clock)

    def ask(self, point: Point, query: Mapping[str, Any], deadline: Deadline, wait: float) -> Reply:
        """Send a query about a point. Raise Busy if no slot is free within `wait` seconds."""
        if not self.is_allowed:
            raise Unavailable(SERVICE, "commercial use needs OPEN_METEO_API_KEY")
        if not self._slots.acquire(timeout=deadline.within(wait).remaining):
            raise Busy(SERVICE)
        where = {"latitude": point.latitude, "longitude": point.longitude, "timezone": "auto"}
        try:
            if self._pause.is_on:
                raise Unavailable(SERVICE, "quota used up")
            params = {**where, **query, **self._key}
            return self.http.request(
                SERVICE, self.url, deadline, params=params, seconds=CALL_SECONDS
            )
        except HttpError as refusal:
            if refusal.reply.status == 429:
                pauses = (span for quota, span in _PAUSES.items() if quota in refusal.reply.body)
                self._pause.start(next(pauses, _SHORT_PAUSE))
            if self._key and refusal.reply.status == 400:
                raise Unavailable(SERVICE, "HTTP 400; check its key") from None
            raise
        finally:
            self._slots.release()


class _Current(BaseModel):
    weather_code: float | None = None
    temperature_2m: float | None = None
    apparent_temperature: float | None = None


class _Hourly(BaseModel):
    time: Annotated[list[datetime], Field(min_length=1, max_length=24 * 31)]
    weather_code: Figures = ()
    temperature_2m: Figures = ()
    apparent_temperature: Figures = ()
    precipitation: Figures = ()
    precipitation_probability: Figures = ()
    wind_speed_10m: Figures = ()
    relative_humidity_2m: Figures = ()
    uv_index: Figures = ()


class _ForecastReply(BaseModel):
    utc_offset_seconds: int
    current: _Current = _Current()
    hourly: _Hourly


# This query counts as 1.26 calls of the quota. Daily figures would add to that, and are cut at
# the wrong hour after a clock change, so days are summed up from hours instead.
_QUERY = {
    "current": ",".join(_Current.model_fields),
    "hourly": ",".join(name for name in _Hourly.model_fields if name != "time"),
    "forecast_days": FORECAST_DAYS,
}


class OpenMeteo(OpenMeteoService):
    address_setting = "open_meteo_url"
    path = "/v1/forecast"

    def probes(self) -> Iterator[Probe]:
        if not self.is_allowed:
            return
        ask = partial(self.forecast, TAIPEI, wait=1)
        yield Probe(SERVICE, ask, "forecasts", "OPEN_METEO_URL, OPEN_METEO_API_KEY", "MET Norway")

    def forecast(self, point: Point, deadline: Deadline, wait: float) -> Forecast:
        reply = self.ask(point, _QUERY, deadline, wait).parse(_ForecastReply)
        hourly, current, now = reply.hourly, reply.current, self.clock()
        reading = None
        if current.temperature_2m is not None:
            (sky,) = _skies((current.weather_code,))
            reading = Observation(sky, current.temperature_2m, current.apparent_temperature)
        # Every stamp has the offset of the moment of asking, even beyond a clock change.
        start = hourly.time[0].replace(tzinfo=UTC) - timedelta(seconds=reply.utc_offset_seconds)
        # Rain, and the code that follows from it, are stamped with the end of their hour.
        series = pack(
            len(hourly.time),
            _skies(hourly.weather_code[1:]),
            hourly.temperature_2m,
            hourly.apparent_temperature,
            hourly.precipitation[1:],
            hourly.precipitation_probability[1:],
            hourly.wind_speed_10m,
            hourly.relative_humidity_2m,
            hourly.uv_index,
        )
        return Forecast(ForecastSource("Open-Meteo", now), now + FRESH_FOR, start, series, reading)
