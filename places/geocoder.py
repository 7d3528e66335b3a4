"""Towns, peaks and islands by name, from Open-Meteo's geocoder. Its data is GeoNames'."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from pydantic import BaseModel

from domain.clock import Deadline
from domain.language import Language
from providers.base import Provider, Providers
from providers.cache import SingleFlightCache
from providers.open_meteo import OpenMeteoHost
from providers.probe import Probe

SERVICE = "Open-Meteo geocoding"
# Half of the usual wait, so that Photon and the forecast still have time after a failure.
SECONDS = 2.0


class Geocoded(BaseModel, frozen=True):
    name: str
    latitude: float
    longitude: float
    feature_code: str = ""
    country_code: str = ""
    population: int = 0
    admin1: str = ""
    admin2: str = ""
    admin3: str = ""


class _Results(BaseModel):
    results: tuple[Geocoded, ...] = ()


class Geocoder(Provider):
    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._cache = SingleFlightCache[_Results](SERVICE, self.clock, timedelta(days=30))
        self._host = OpenMeteoHost(self.settings, "open_meteo_geocoding_url")

    def probes(self) -> Iterator[Probe]:
        if not self._host.is_allowed:
            return
        settings = "OPEN_METEO_GEOCODING_URL, OPEN_METEO_API_KEY"
        yield Probe(
            SERVICE, partial(self.search, "Taipei"), "the names of small places", settings, "Photon"
        )

    def search(
        self, name: str, deadline: Deadline, *, language: Language = "en", country_code: str = ""
    ) -> tuple[Geocoded, ...]:
        """Find places whose names in `language` are `name` or begin with it."""
        if not self._host.is_allowed:
            return ()
        # The most allowed, since the service cuts to `count` before it filters by country.
        query = {"name": name, "count": "100", "language": language[:2], **self._host.key}
        if country_code:
            query["countryCode"] = country_code
        url = f"{self._host.url}/v1/search"

        def fetch() -> _Results:
            reply = self.http.request(SERVICE, url, deadline, params=query, seconds=SECONDS)
            return reply.parse(_Results)

        return self._cache.get((name, language, country_code), fetch, deadline).results
