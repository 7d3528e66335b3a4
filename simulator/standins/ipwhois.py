"""ipwho.is, with sample locations that have nothing to do with the address."""

import ipaddress
from typing import Any

from domain.clock import Clock
from simulator.standins.base import Request, Response, StandIn

_SAMPLES = [
    ("Taipei", "Taipei", "TW", "Asia/Taipei", "100", 25.04, 121.56),
    ("Osaka", "Osaka", "JP", "Asia/Tokyo", "530-0001", 34.69, 135.5),
    ("Bangkok", "Bangkok", "TH", "Asia/Bangkok", "10200", 13.75, 100.5),
    ("Portland", "Oregon", "US", "America/Los_Angeles", "97204", 45.52, -122.68),
]
_CALLING_CODES = {"TW": "886", "JP": "81", "TH": "66", "US": "1"}
_DOCUMENTATION_ASN = 64496


class IpWhoisStandIn(StandIn):
    name = "ipwhois"

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self.known: dict[str, dict[str, Any]] = {}
        """Fields that replace the samples, by address."""

    def answer(self, request: Request) -> Response:
        try:
            address = ipaddress.ip_address(request.path.lstrip("/"))
        except ValueError:
            return Response({"success": False, "message": "Invalid IP address"})
        if not address.is_global:
            return Response({"success": False, "message": "Reserved range"})
        city, region, country_code, zone, postal, *point = _SAMPLES[int(address) % len(_SAMPLES)]
        return Response(
            {
                "ip": str(address),
                "success": True,
                "city": city,
                "region": region,
                "country_code": country_code,
                "continent": "North America" if country_code == "US" else "Asia",
                "calling_code": _CALLING_CODES[country_code],
                "postal": postal,
                "latitude": point[0],
                "longitude": point[1],
                "connection": {
                    "asn": _DOCUMENTATION_ASN,
                    "isp": "Sample Network",
                    "org": "Sample Company",
                    "domain": "example.com",
                },
                "timezone": {"id": zone},
            }
            | self.known.get(str(address), {})
        )
