"""The Thai Meteorological Department's CAP feed. Quiet until a test raises something."""

from datetime import timedelta
from xml.sax.saxutils import escape
from zoneinfo import ZoneInfo

from domain.clock import Clock
from simulator.standins.base import Request, Response, StandIn

_XML = {"Content-Type": "application/xml"}


def _tags(**contents: str) -> str:
    return "".join(f"<{tag}>{content}</{tag}>" for tag, content in contents.items() if content)


class Tmd(StandIn):
    name = "tmd"

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self._messages: dict[str, str] = {}

    def warns(
        self,
        *provinces: str,
        event: str = "Heavy Rain",
        severity: str = "Severe",
        hours: float = 12,
        polygon: str = "",
        replaces: str = "",
        kind: str = "Alert",
        status: str = "Actual",
    ) -> str:
        """Issue a message for provinces such as "TH-83", and return its id for `replaces`."""
        now = self.clock().astimezone(ZoneInfo("Asia/Bangkok")).replace(microsecond=0)
        identifier = f"TMD{now:%Y%m%d%H%M%S}_{len(self._messages)}"
        codes = (_tags(geocode=_tags(valueName="ISO3166-2", value=code)) for code in provinces)
        info = _tags(
            language="en-US",
            event=escape(event),
            severity=severity,
            effective=now.isoformat(),
            expires=(now + timedelta(hours=hours)).isoformat(),
            area=_tags(areaDesc="Sample area", polygon=polygon) + "".join(codes),
        )
        content = _tags(
            identifier=f"{identifier}-en",
            sender="TMD",
            sent=now.isoformat(),
            status=status,
            msgType=kind,
            scope="Public",
            references=replaces and f"TMD,{replaces},{now.isoformat()}",
            info=info,
        )
        self._messages[f"/uploads/CAP/en/CAP{identifier}.xml"] = (
            f'<alert xmlns="urn:oasis:names:tc:emergency:cap:1.2">{content}</alert>'
        )
        return identifier

    def answer(self, request: Request) -> Response:
        content = self._messages.get(request.path)
        if request.path == "/en/api/xml/CAP":
            links = (f"https://www.tmd.go.th{path}" for path in reversed(self._messages))
            items = "".join(_tags(item=_tags(link=link)) for link in links)
            content = f'<rss version="2.0"><channel><title>Sample</title>{items}</channel></rss>'
        if content is None:
            return Response("Not Found", 404)
        # The real files start with a byte order mark.
        return Response(f'\ufeff<?xml version="1.0" encoding="utf-8"?>{content}', headers=_XML)
