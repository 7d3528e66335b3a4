"""Reads the Common Alerting Protocol: an RSS index, and the XML messages that it links."""

from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from domain.place import Point
from domain.results import Unavailable
from providers.http import Reply


@dataclass(frozen=True)
class CapInfo:
    event: str
    severity: str
    starts: datetime | None
    ends: datetime | None
    codes: tuple[str, ...]
    polygons: tuple[str, ...]
    """As written: "latitude,longitude" pairs. Few are ever needed, so they are read late."""

    def contains(self, point: Point) -> bool:
        """Whether a polygon holds the point. Raises ValueError for an unreadable one."""
        return any(_is_inside(point, polygon) for polygon in self.polygons)


@dataclass(frozen=True)
class CapMessage:
    id: str
    sent: datetime
    replaces: tuple[str, ...]
    """The ids of the messages that it updates or cancels."""
    infos: tuple[CapInfo, ...]
    """Empty for a cancellation, a test or an exercise."""


class _PlainTree(TreeBuilder):
    def doctype(self, *_: object) -> None:
        """Refuse a DTD, which is where entities that expand or read files are declared."""
        raise ParseError("a DTD is not allowed")


def _root(reply: Reply, tag: str) -> Element:
    parser = XMLParser(target=_PlainTree())
    try:
        parser.feed(reply.body)
        root: Element = parser.close()
    except (ParseError, LookupError, ValueError):  # The last two are for odd encodings.
        raise Unavailable(reply.service, "unreadable reply") from None
    if root.tag.rpartition("}")[2] != tag:
        raise Unavailable(reply.service, "unreadable reply")
    return root


def _texts(element: Element, *path: str) -> tuple[str, ...]:
    found = element.iterfind("/".join(f"{{*}}{tag}" for tag in path))
    return tuple(text for each in found if (text := (each.text or "").strip()))


def _text(element: Element, tag: str) -> str:
    return next(iter(_texts(element, tag)), "")


def _time(element: Element, tag: str) -> datetime | None:
    if not (text := _text(element, tag)):
        return None
    if (moment := datetime.fromisoformat(text)).tzinfo is None:
        raise ValueError("a time has no offset")
    return moment


def read_links(reply: Reply) -> tuple[str, ...]:
    """Return the link of each item in an index, or "" for an item that has none."""
    if (channel := _root(reply, "rss").find("channel")) is None:
        raise Unavailable(reply.service, "unreadable reply")
    return tuple(_text(item, "link") for item in channel.iterfind("item"))


def read_message(reply: Reply) -> CapMessage:
    root = _root(reply, "alert")
    is_real = _text(root, "status") == "Actual"
    is_warning = is_real and _text(root, "msgType") in ("Alert", "Update")
    try:
        sent = _time(root, "sent")
        infos = tuple(map(_info, root.iterfind("{*}info"))) if is_warning else ()
        # Each reference is "sender,identifier,sent".
        replaces = tuple(each.split(",")[1] for each in _text(root, "references").split())
    except (ValueError, IndexError):
        raise Unavailable(reply.service, "unreadable reply") from None
    if not (sent and _text(root, "status")) or (is_warning and not infos):
        raise Unavailable(reply.service, "unreadable reply")
    return CapMessage(_text(root, "identifier"), sent, replaces if is_real else (), infos)


def _info(info: Element) -> CapInfo:
    return CapInfo(
        " ".join(_text(info, "event").split()),
        _text(info, "severity"),
        _time(info, "onset") or _time(info, "effective"),
        _time(info, "expires"),
        _texts(info, "area", "geocode", "value"),
        _texts(info, "area", "polygon"),
    )


def _is_inside(point: Point, polygon: str) -> bool:
    """Count the edges that a line going east from the point crosses: an odd number is inside."""
    corners = [(float(y), float(x)) for y, x in (pair.split(",") for pair in polygon.split())]
    north, east = point.latitude, point.longitude
    crossings = sum(
        (y1 > north) != (y2 > north) and east < x1 + (north - y1) * (x2 - x1) / (y2 - y1)
        for (y1, x1), (y2, x2) in pairwise([*corners, corners[0]])
    )
    return crossings % 2 == 1
