"""Daily exchange rates from Frankfurter, or from currency-api when that fails.

One table against the US dollar serves every pair, so most conversions need no request.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import partial

from pydantic import BaseModel, RootModel

from domain.clock import Deadline
from domain.results import NothingFound, Unavailable
from providers.base import Provider, Providers
from providers.cache import SingleFlightCache
from providers.probe import Probe
from tools.currency.results import Rate

FRANKFURTER = "Frankfurter"
CURRENCY_API = "currency-api"
# Central banks publish nothing over weekends and holidays.
STALE_AFTER = timedelta(days=7)
_LIFETIME = timedelta(hours=6)
_SERVICE = "exchange rates"


@dataclass(frozen=True)
class _Quote:
    per_dollar: Decimal
    day: date


_Table = dict[str, _Quote]


class _FrankfurterRow(BaseModel):
    date: date
    quote: str
    rate: Decimal | None = None


_FrankfurterRows = RootModel[list[_FrankfurterRow]]


class _CurrencyApiReply(BaseModel):
    date: date
    usd: dict[str, Decimal | None]


class ExchangeRates(Provider):
    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._tables = SingleFlightCache[_Table](_SERVICE, self.clock, _LIFETIME)
        # Kept by pair too, so that a follow-up has the same rate whichever service is up by then.
        self._pairs = SingleFlightCache[Rate](_SERVICE, self.clock, _LIFETIME)

    def probes(self) -> Iterator[Probe]:
        yield Probe(FRANKFURTER, self.frankfurter, _SERVICE, "FRANKFURTER_URL", CURRENCY_API)
        yield Probe(CURRENCY_API, self.currency_api, _SERVICE, "CURRENCY_API_URL", FRANKFURTER)

    def rate(self, source: str, target: str, deadline: Deadline) -> Rate:
        first, second = sorted((source, target))
        fetch = partial(self._best_rate, first, second, deadline)
        rate = self._pairs.get((first, second), fetch, deadline)
        return rate if source == first else rate.reversed()

    def _best_rate(self, source: str, target: str, deadline: Deadline) -> Rate:
        rates: list[Rate] = []
        failure: Unavailable | None = None
        for service, fetch in (FRANKFURTER, self.frankfurter), (CURRENCY_API, self.currency_api):
            try:
                table = self._tables.get(service, partial(fetch, deadline), deadline)
            except Unavailable as error:
                failure = error
                continue
            if (first := table.get(source)) and (second := table.get(target)):
                day = min(first.day, second.day)
                rates.append(
                    Rate(source, target, first.per_dollar, second.per_dollar, day, service)
                )
                if self.clock().date() - day <= STALE_AFTER:
                    break
        if not rates:
            raise failure or NothingFound()
        return max(rates, key=lambda rate: rate.day)

    def frankfurter(self, deadline: Deadline) -> _Table:
        url = f"{self.settings.frankfurter_url}/v2/rates"
        reply = self.http.request(FRANKFURTER, url, deadline, params={"base": "USD"}, seconds=3)
        rows = reply.parse(_FrankfurterRows).root
        return _table(FRANKFURTER, [(row.quote, row.rate, row.date) for row in rows])

    def currency_api(self, deadline: Deadline) -> _Table:
        url = f"{self.settings.currency_api_url}/v1/currencies/usd.min.json"
        reply = self.http.request(CURRENCY_API, url, deadline).parse(_CurrencyApiReply)
        return _table(CURRENCY_API, [(code, rate, reply.date) for code, rate in reply.usd.items()])


def _table(service: str, rows: list[tuple[str, Decimal | None, date]]) -> _Table:
    table = {code.upper(): _Quote(rate, day) for code, rate, day in rows if rate and rate > 0}
    if not table:
        raise Unavailable(service, "no rates")
    return table | {"USD": _Quote(Decimal(1), max(quote.day for quote in table.values()))}
