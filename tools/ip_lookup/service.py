"""Where a public IP address is, from ipwho.is."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial
from ipaddress import ip_address
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import BaseModel

from domain.clock import Deadline
from domain.results import NothingFound, Unavailable
from providers.base import Provider, Providers
from providers.cache import SingleFlightCache
from providers.probe import Probe
from tools.ip_lookup.results import Address, PublicAddress

SERVICE = "ipwho.is"
_MAX_NAME_LENGTH = 100


class _Connection(BaseModel):
    asn: int | None = None
    isp: str | None = None
    org: str | None = None


class _Zone(BaseModel):
    id: str | None = None


class _Reply(BaseModel):
    success: bool
    message: str = ""
    city: str | None = None
    region: str | None = None
    country_code: str | None = None
    connection: _Connection | None = None
    timezone: _Zone | None = None


class IpWhois(Provider):
    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._cache = SingleFlightCache[_Reply](SERVICE, self.clock, timedelta(days=1))

    def probes(self) -> Iterator[Probe]:
        yield Probe(
            SERVICE, partial(self.locate, ip_address("8.8.8.8")), "IP lookups", "IPWHOIS_URL"
        )

    def locate(self, address: Address, deadline: Deadline) -> PublicAddress:
        reply = self._cache.get(address, lambda: self._fetch(address, deadline), deadline)
        connection = reply.connection or _Connection()
        owner = _trimmed(connection.isp or connection.org)
        return PublicAddress(
            str(address),
            _trimmed(reply.city),
            _trimmed(reply.region),
            _trimmed(reply.country_code),
            f"{owner} (AS{connection.asn})".strip() if connection.asn else owner,
            self._time_in(reply.timezone or _Zone()),
        )

    def _fetch(self, address: Address, deadline: Deadline) -> _Reply:
        url = f"{self.settings.ipwhois_url}/{address}"
        reply = self.http.request(SERVICE, url, deadline).parse(_Reply)
        if reply.success:
            return reply
        # Failures come with HTTP 200, whether the address is unknown or the quota is used up.
        if reply.message.lower().startswith(("reserved", "invalid ip")):
            raise NothingFound
        raise Unavailable(SERVICE, "refused; its free quota may be used up")

    def _time_in(self, zone: _Zone) -> datetime | None:
        try:
            return self.clock().astimezone(ZoneInfo(zone.id)) if zone.id else None
        except (ZoneInfoNotFoundError, ValueError):
            return None


def _trimmed(text: str | None) -> str:
    return (text or "").strip()[:_MAX_NAME_LENGTH]
