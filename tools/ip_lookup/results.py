"""Parses typed IP addresses, and holds the results of a lookup."""

import ipaddress
import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from domain.results import BadArguments, Facts, ToolResult, given

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
Scope = Literal["loopback", "private", "reserved"]

_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")
_PRIVATE_NETWORKS = [
    ipaddress.ip_network(network)
    for network in (
        "10.0.0.0/8",
        "172.16.0.0/12",
        "192.168.0.0/16",
        "100.64.0.0/10",
        "169.254.0.0/16",
        "fc00::/7",
        "fe80::/10",
        "fec0::/10",
    )
]


class NotAnAddress(BadArguments):
    def __init__(self) -> None:
        super().__init__(
            "That is not an IPv4 or IPv6 address. Host names cannot be looked up, and the "
            "user's own address cannot be seen; ask them to type one."
        )


def parse_address(text: str) -> Address:
    text = "".join(unicodedata.normalize("NFKC", text).replace("。", ".").split()).rstrip(".")
    if with_port := _WITH_PORT.fullmatch(text):
        text = with_port[1] or with_port[2]
    try:
        address = ipaddress.ip_address(text.partition("%")[0])
    except ValueError:
        raise NotAnAddress from None
    return getattr(address, "ipv4_mapped", None) or address


def local_scope(address: Address) -> Scope | None:
    """Return why an address has no location, or None if it is public."""
    if address.is_loopback:
        return "loopback"
    if any(address in network for network in _PRIVATE_NETWORKS):
        return "private"
    is_public = address.is_global and not address.is_multicast and not address.is_reserved
    return None if is_public else "reserved"


@dataclass(frozen=True)
class LocalAddress(ToolResult):
    address: str
    scope: Scope

    def facts(self) -> Facts:
        return {"address": self.address, "kind": self.scope, "note": "It has no public location."}


@dataclass(frozen=True)
class PublicAddress(ToolResult):
    """The location and network of a public address. Unknown fields are empty."""

    address: str
    city: str
    region: str
    country_code: str
    network: str
    local_time: datetime | None
    continent: str = ""
    postcode: str = ""
    calling_code: str = ""
    coordinates: str = ""
    organisation: str = ""
    domain: str = ""

    def facts(self) -> Facts:
        return given(
            address=self.address,
            city=self.city,
            region=self.region,
            postcode=self.postcode,
            country=self.country_code,
            continent=self.continent,
            calling_code=self.calling_code,
            coordinates=self.coordinates,
            network=self.network,
            organisation=self.organisation,
            domain=self.domain,
            timezone=self.local_time and f"{self.local_time.tzinfo} (UTC{self.local_time:%z})",
            local_time=self.local_time and f"{self.local_time:%a %Y-%m-%d %H:%M}",
            note="An estimate of where the network is, not where a person is.",
        )
