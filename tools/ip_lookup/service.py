"""Where a public IP address is, from ipwho.is."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial
from ipaddress import ip_address
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import BaseModel

from config.settings import Settings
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
    domain: str | None = None


class _Zone(BaseModel):
    id: str | None = None


class _Reply(BaseModel):
    success: bool
    message: str = ""
    city: str | None = None
    region: str | None = None
    country_code: str | None = None
    continent: str | None = None
    postal: str | int | None = None
    calling_code: str | int | None = None
    latitude: float | None = None
    longitude: float | None = None
    connection: _Connection | None = None
    timezone: _Zone | None = None


def may_use_ipwhois(settings: Settings) -> bool:
    """ipwho.is allows only personal and internal use. Another address is the operator's choice."""
    return not settings.commercial_use or urlsplit(settings.ipwhois_url).hostname != SERVICE


class IpWhois(Provider):
    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._cache = SingleFlightCache[_Reply](SERVICE, self.clock, timedelta(days=1))

    def probes(self) -> Iterator[Probe]:
        if may_use_ipwhois(self.settings):
            ask = partial(self.locate, ip_address("8.8.8.8"))
            yield Probe(SERVICE, ask, "IP lookups", "IPWHOIS_URL")

    def locate(self, address: Address, deadline: Deadline) -> PublicAddress:
        reply = self._cache.get(address, lambda: self._fetch(address, deadline), deadline)
        connection = reply.connection or _Connection()
        owner = _trimmed(connection.isp or connection.org)
        has_point = reply.latitude and reply.longitude  # An unknown one may come as zeros.
        return PublicAddress(
            str(address),
            _trimmed(reply.city),
            _trimmed(reply.region),
            _trimmed(reply.country_code),
            f"{owner} (AS{connection.asn})".strip() if connection.asn else owner,
            self._time_in(reply.timezone or _Zone()),
            continent=_trimmed(reply.continent),
            postcode=_trimmed(reply.postal),
            calling_code=f"+{_trimmed(reply.calling_code)}" if reply.calling_code else "",
            coordinates=f"{reply.latitude:.4f}, {reply.longitude:.4f}" if has_point else "",
            organisation=_trimmed(connection.org),
            domain=_trimmed(connection.domain),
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


def _trimmed(text: str | int | None) -> str:
    return str(text or "").strip()[:_MAX_NAME_LENGTH]
