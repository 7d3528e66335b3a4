"""Reads a Google, Apple, Naver or Kakao map link, with no network."""

import re
from dataclasses import dataclass
from typing import Literal
from urllib.parse import parse_qsl, unquote_plus, urlsplit

from domain.place import Point

MAX_LINK_LENGTH = 2000

_GOOGLE = r"google\.(?:com|[a-z]{2}|com?\.[a-z]{2})"
_SHORT = r"maps\.app\.goo\.gl|goo\.gl/maps|maps\.apple/p|naver\.me|kko\.to"
_LONG = (
    rf"maps\.{_GOOGLE}|(?:www\.)?{_GOOGLE}/maps|maps\.apple\.com"
    r"|(?:m\.)?map\.naver\.com|(?:applink\.|place\.|m\.)?map\.kakao\.com"
)
_START = rf"(?<![a-z0-9./@=_-])(?:https?://)?(?:(?:{_SHORT})/[!-~]+|(?:{_LONG})[/?][^\s<>\"]+)"
MAP_LINK = re.compile(_START, re.IGNORECASE)
_SHORT_LINK = re.compile(rf"https?://((?i:{_SHORT}))/([A-Za-z0-9_~-][\w.~-]*)/?(?:[?#].*)?", re.A)
_DEGREES = r"[-+]?\d{1,3}(?:\.\d+)?"
_POSITION = re.compile(rf"(?:loc:|.*@)? ?({_DEGREES}), ?({_DEGREES})(?: ?\((.*)\))?")
_PIN = re.compile(rf"!3d({_DEGREES})!4d({_DEGREES})")
_ROUTE_STOP = re.compile(rf"!1d({_DEGREES})!2d({_DEGREES})")
_CENTRE = re.compile(rf"/@({_DEGREES}),({_DEGREES})")
_BARE_VIEW = re.compile(rf"/maps/(?:place/|search/)?/?@{_DEGREES},{_DEGREES}(?:,([^/]*))?")
# A zoom level of 15 or more, a height under 2 km, or Street View.
_CLOSE_UP = re.compile(r"(?:1[5-9]|2\d)(?:\.\d+)?z|1?\d{1,3}m|[1-3]a,")
_KAKAO_STOP = re.compile(rf"/link/.*/(?:([^/]*),)?({_DEGREES}),({_DEGREES})/?")
_TARGETS = ("coordinate", "daddr", "destination", "q", "query")


@dataclass(frozen=True)
class MapLink:
    """What a link says. Anyone can write one, so its text is not to be trusted."""

    point: Point | None = None
    name: str = ""
    address: str = ""
    centre: Point | None = None
    """The middle of the map, which may be far from the place."""
    view: Literal["close", "wide"] | None = None
    """Set if the link has a centre and nothing else: it shows a few streets, or more."""


def short_link(url: str) -> tuple[str, str] | None:
    """Return the service and code of a short link on a listed host, which may be requested."""
    found = _SHORT_LINK.fullmatch(url)
    return (found[1].lower(), found[2]) if found else None


def unwrapped(url: str) -> str:
    """Return the address that a consent page or an app's link carries, or else the same one."""
    wrapper = re.match(rf"https://(?:consent\.{_GOOGLE}|maps\.app\.goo\.gl)/[^?]*\?(.*)", url)
    query = dict(parse_qsl(wrapper[1])) if wrapper else {}
    return query.get("continue") or query.get("link") or url


def parse_map_link(url: str) -> MapLink:
    """Read a long link. One that names no place, or is on another site, gives an empty result."""
    if not MAP_LINK.match(url) or short_link(url):
        return MapLink()
    parts = urlsplit(url)
    query, path = dict(parse_qsl(parts.query)), parts.path
    if stop := _KAKAO_STOP.fullmatch(unquote_plus(path)):
        return MapLink(_point(stop[2], stop[3]), _clean(stop[1] or ""))
    is_route = "/maps/dir/" in path
    target = next((query[key] for key in _TARGETS if query.get(key)), "") or _in_path(path)
    position = _POSITION.fullmatch(target.strip())
    name, _, address = (position[3] or "" if position else target).partition(",")
    if position or name.startswith("place_id:") or "°" in name:
        name = (position and position[3]) or ""
    data = unquote_plus(f"{path}{query.get('data', '')}")
    pins = [(y, x) for x, y in _ROUTE_STOP.findall(data)] if is_route else _PIN.findall(data)
    if is_route and len(pins) < len(_route(path)):
        pins = []  # Some stop has no position, and it may be the last.
    points = [
        _point(*pins[-1]) if pins else None,
        _point(position[1], position[2]) if position else None,
        _point(query.get("lat", ""), query.get("lng", "")),
    ]
    # Apple's `ll` is the pin. Google's is only the centre when there is also a search.
    is_pin = "apple" in parts.netloc.lower() or not target
    centres = [_position(query.get(key, "")) for key in ("ll", "sll", "center")]
    points.append(centres[0] if is_pin else None)
    if centre := _CENTRE.search(path):
        centres.append(_point(centre[1], centre[2]))
    label = query.get("name") or query.get("title") or name or (position and query.get("q")) or ""
    view = None if target or any(points) else _BARE_VIEW.match(path)
    if view and centres[-1]:
        is_close = _CLOSE_UP.match(view[1] or "")
        return MapLink(centre=centres[-1], view="close" if is_close else "wide")
    return MapLink(
        next(filter(None, points), None),
        "" if _POSITION.fullmatch(label.strip()) else _clean(label),
        _clean(query.get("address") or address),
        next(filter(None, centres), None),
    )


def _in_path(path: str) -> str:
    """Return the place, the search or the route's end that a Google link's path names."""
    found = re.search("/maps/(?:place|search)/(?!data=|@)([^/]+)", path)
    return unquote_plus(found[1] if found else "".join(_route(path)[-1:]))


def _route(path: str) -> list[str]:
    stops = path.partition("/maps/dir/")[2].split("/")
    return [stop for stop in stops if stop and not stop.startswith(("@", "data=", "am="))]


def _position(text: str) -> Point | None:
    found = _POSITION.fullmatch(text.strip())
    return _point(found[1], found[2]) if found else None


def _point(latitude: str, longitude: str) -> Point | None:
    try:
        point = Point(float(latitude), float(longitude))
    except ValueError:
        return None
    return point if abs(point.latitude) <= 90 and abs(point.longitude) <= 180 else None


def _clean(text: str) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in text[:200]).split())
