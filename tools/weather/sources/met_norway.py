"""MET Norway's forecast: hourly for two days, then in six-hour steps to about nine."""

import logging
import math
import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import partial
from itertools import pairwise
from typing import Annotated

from pydantic import AliasPath, AwareDatetime, BaseModel, Field

from domain.clock import Deadline
from domain.place import Point
from domain.results import Unavailable
from providers.base import Provider, Providers
from providers.http import HttpError, Reply
from providers.probe import TAIPEI, Probe
from providers.rate_limit import Busy, Pause, RateWindow
from tools.weather.forecast import HOUR, Forecast, ForecastSource, Sky, pack
from tools.weather.sources.open_meteo import OpenMeteo

SERVICE = "MET Norway"
CALL_SECONDS = 3.0
REQUESTS_A_SECOND = 18  # Its terms allow fewer than 20.
BUSY_WAIT_SECONDS = 0.1
USUAL_LIFETIME = timedelta(minutes=30)
PAUSE_AFTER_REFUSAL = timedelta(minutes=10)

# The first part found in a symbol's name decides, which also copes with its misspelt names.
_SYMBOL_PARTS = {
    "thunder": Sky.THUNDERSTORM,
    "sleet": Sky.SLEET,
    "heavysnow": Sky.HEAVY_SNOW,
    "snow": Sky.SNOW,
    "heavyrain": Sky.HEAVY_RAIN,
    "rainshowers": Sky.SHOWERS,
    "rain": Sky.RAIN,
    "fog": Sky.FOG,
    "partlycloudy": Sky.PARTLY_CLOUDY,
    "cloudy": Sky.OVERCAST,
    "fair": Sky.MOSTLY_CLEAR,
    "clearsky": Sky.CLEAR,
}

log = logging.getLogger(__name__)


class _Period(BaseModel):
    symbol: str = Field("", validation_alias=AliasPath("summary", "symbol_code"))
    rain: float | None = Field(None, validation_alias=AliasPath("details", "precipitation_amount"))


class _Instant(BaseModel):
    air_temperature: float | None = None
    relative_humidity: float | None = None
    wind_speed: float | None = None


class _Step(BaseModel):
    time: AwareDatetime
    instant: _Instant = Field(validation_alias=AliasPath("data", "instant", "details"))
    one_hour: _Period | None = Field(None, validation_alias=AliasPath("data", "next_1_hours"))
    six_hours: _Period | None = Field(None, validation_alias=AliasPath("data", "next_6_hours"))


class _ForecastReply(BaseModel):
    steps: Annotated[list[_Step], Field(min_length=2, max_length=400)] = Field(
        validation_alias=AliasPath("properties", "timeseries")
    )


class MetNorway(Provider):
    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._window = RateWindow(REQUESTS_A_SECOND, 1)
        self._pause = Pause(self.clock)

    def probes(self) -> Iterator[Probe]:
        ask = partial(self.forecast, TAIPEI, previous=None)
        fallback = "Open-Meteo" if self.providers[OpenMeteo].is_allowed else ""
        yield Probe(SERVICE, ask, "forecasts", "MET_NORWAY_URL, CONTACT", fallback)

    def forecast(self, point: Point, deadline: Deadline, previous: Forecast | None) -> Forecast:
        """Fetch the forecast, or renew `previous` if it is unchanged, as MET Norway's terms ask."""
        known = previous if previous and previous.last_modified else None
        reply = self._ask(point, deadline, known.last_modified if known else "")
        source = ForecastSource("MET Norway", self.clock())
        expires_at = _expiry(reply, source.fetched_at)
        if known and reply.status == 304:
            return replace(known, source=source, expires_at=expires_at)
        steps = reply.parse(_ForecastReply).steps
        hours = list(_hours(steps))
        if not hours:
            raise Unavailable(SERVICE, "unreadable reply")
        return Forecast(
            source,
            expires_at,
            steps[0].time.astimezone(UTC),
            pack(len(hours), *zip(*hours, strict=True)),
            rough_from=next((a.time for a, b in pairwise(steps) if b.time - a.time > HOUR), None),
            last_modified=reply.headers.get("Last-Modified", ""),
        )

    def _ask(self, point: Point, deadline: Deadline, last_modified: str) -> Reply:
        if self._pause.is_on:
            raise Unavailable(SERVICE, "throttled")
        if not self._window.take():
            time.sleep(deadline.within(BUSY_WAIT_SECONDS).remaining)
            raise Busy(SERVICE)
        try:
            return self.http.request(
                SERVICE,
                f"{self.settings.met_norway_url}/weatherapi/locationforecast/2.0/compact",
                deadline,
                params={"lat": round(point.latitude, 4), "lon": round(point.longitude, 4)},
                headers={"If-Modified-Since": last_modified} if last_modified else None,
                seconds=CALL_SECONDS,
            )
        except HttpError as refusal:
            if refusal.reply.status in (403, 429):
                self._pause.start(PAUSE_AFTER_REFUSAL)
            raise


def _expiry(reply: Reply, now: datetime) -> datetime:
    try:
        expires_at = parsedate_to_datetime(reply.headers.get("Expires", "")).replace(tzinfo=UTC)
    except ValueError:
        return now + USUAL_LIFETIME
    return min(max(expires_at, now + timedelta(minutes=5)), now + 3 * HOUR)


def _hours(steps: list[_Step]) -> Iterator[tuple[float | None, ...]]:
    """Yield hourly rows in the order of Hour's fields. Chance of rain and UV are always None."""
    for step, following in pairwise(steps):
        length = (following.time - step.time) // HOUR
        if not 1 <= length <= 6:
            return
        # The periods overlap, so exactly one of them is counted.
        period, period_hours = (step.one_hour, 1) if length == 1 else (step.six_hours, 6)
        period = period or _Period()
        sky = _sky(period.symbol)
        rain = None if period.rain is None else period.rain / period_hours
        here, there = step.instant, following.instant
        for share in (index / length for index in range(length)):
            celsius = _between(here.air_temperature, there.air_temperature, share)
            humidity = _between(here.relative_humidity, there.relative_humidity, share)
            wind = _between(here.wind_speed, there.wind_speed, share)
            feel = _feels_like(celsius, humidity, wind)
            yield sky, celsius, feel, rain, None, wind and wind * 3.6, humidity, None


def _sky(symbol: str) -> Sky | None:
    known = next((sky for part, sky in _SYMBOL_PARTS.items() if part in symbol), None)
    if symbol and not known:
        log.warning("unknown weather code", extra={"service": SERVICE, "cause": symbol[:60]})
        return Sky.POSSIBLY_SEVERE_WEATHER
    return known


def _between(first: float | None, second: float | None, share: float) -> float | None:
    if first is None or second is None:
        return None if share else first
    return first + (second - first) * share


def _feels_like(celsius: float | None, humidity: float | None, wind: float | None) -> float | None:
    """Return Steadman's apparent temperature in the shade, with wind in metres a second."""
    if celsius is None or humidity is None or wind is None:
        return None
    vapour_hpa = humidity / 100 * 6.105 * math.exp(17.27 * celsius / (237.7 + celsius))
    return celsius + 0.33 * vapour_hpa - 0.7 * wind - 4
