"""Past years' weather from Open-Meteo's archive."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial

from pydantic import BaseModel

from domain.clock import Deadline
from domain.place import Point
from domain.results import Unavailable
from providers.base import Providers
from providers.cache import SingleFlightCache
from providers.probe import TAIPEI, Probe
from tools.weather.history import FEWEST_YEARS, Climate, PastDay, same_dates_before
from tools.weather.sources.forecasts import cell_of
from tools.weather.sources.open_meteo import CALL_SECONDS, SERVICE, Figures, OpenMeteoService


class _Daily(BaseModel):
    temperature_2m_max: Figures
    temperature_2m_min: Figures
    precipitation_sum: Figures
    snowfall_sum: Figures


class _ArchiveReply(BaseModel):
    daily: _Daily


class WeatherArchive(OpenMeteoService):
    address_setting = "open_meteo_archive_url"
    path = "/v1/archive"

    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._cache = SingleFlightCache[Climate](SERVICE, self.clock, timedelta(days=30))

    def probes(self) -> Iterator[Probe]:
        if not self.is_allowed:
            return
        day = self.clock().date() - timedelta(days=30)
        query = {"daily": "temperature_2m_max", "start_date": day, "end_date": day}
        yield Probe(
            "Open-Meteo archive",
            partial(self.ask, TAIPEI, query, wait=1),
            "typical weather for far dates",
            "OPEN_METEO_ARCHIVE_URL, a paid key's plan",
        )

    def climate(self, point: Point, first: date, last: date, deadline: Deadline) -> Climate:
        cell = cell_of(point)
        fetch = partial(self._fetch, cell, first, last, deadline)
        return self._cache.get((cell, first, last), fetch, deadline)

    def _fetch(self, cell: Point, first: date, last: date, deadline: Deadline) -> Climate:
        # A request for one year costs one call of the quota; one across five years about 40.
        spans = same_dates_before(first, last, self.clock().date())
        fetches = (partial(self._days, cell, *span, deadline) for span in spans)
        results = self.providers.gather(fetches, deadline)
        years = {
            start.year: days
            for (start, _), days in zip(spans, results, strict=True)
            if days and not isinstance(days, Unavailable)
        }
        if len(years) < FEWEST_YEARS:
            raise Unavailable(SERVICE, "too few past years")
        return Climate.of(list(years), [day for days in years.values() for day in days])

    def _days(self, cell: Point, first: date, last: date, deadline: Deadline) -> list[PastDay]:
        query = {"daily": ",".join(_Daily.model_fields), "start_date": first, "end_date": last}
        daily = self.ask(cell, query, deadline, CALL_SECONDS).parse(_ArchiveReply).daily
        rows = zip(*dict(daily).values(), strict=False)
        return [PastDay(*row) for row in rows if None not in row]
