"""Air quality from Open-Meteo, which serves the Copernicus (CAMS) model."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from pydantic import BaseModel

from domain.clock import Deadline
from domain.place import Point
from providers.base import Providers
from providers.cache import SingleFlightCache
from providers.probe import TAIPEI, Probe
from tools.weather.results import AirQuality
from tools.weather.sources.forecasts import cell_of
from tools.weather.sources.open_meteo import CALL_SECONDS, SERVICE, OpenMeteoService


class _Current(BaseModel):
    us_aqi: float
    pm2_5: float | None = None


class _AirReply(BaseModel):
    current: _Current


class Air(OpenMeteoService):
    address_setting = "open_meteo_air_url"
    path = "/v1/air-quality"

    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._cache = SingleFlightCache[AirQuality](SERVICE, self.clock, timedelta(hours=1))

    def probes(self) -> Iterator[Probe]:
        settings = "OPEN_METEO_AIR_URL, OPEN_METEO_API_KEY"
        yield Probe("Open-Meteo air", partial(self.get, TAIPEI), "air quality", settings)

    def get(self, point: Point, deadline: Deadline) -> AirQuality:
        cell = cell_of(point)

        def fetch() -> AirQuality:
            reply = self.ask(cell, {"current": "us_aqi,pm2_5"}, deadline, CALL_SECONDS)
            current = reply.parse(_AirReply).current
            return AirQuality(round(current.us_aqi), current.pm2_5)

        return self._cache.get(cell, fetch, deadline)
