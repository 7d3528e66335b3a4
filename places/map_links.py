"""Map links, which need no key and always fit LINE's 1,000 characters."""

import re
from collections.abc import Sequence
from typing import Literal
from urllib.parse import quote, urlencode

from domain.place import Place, Point

TravelMode = Literal["walking", "transit"]

# The Maps app takes nine stops between the first and the last.
MAX_ROUTE_POINTS = 11
_MAPS = "https://www.google.com/maps"
# Percent-encoding makes a byte three characters.
_MAX_QUERY_BYTES = 300
_MAX_ID_LENGTH = 400
_MAX_NAME_LENGTH = 34


def search_link(query: str, near: Point | None = None) -> str:
    text = quote(_short(query), safe="")
    if near is None:
        return f"{_MAPS}/search/?api=1&query={text}"
    # The documented form above has no way to say where to look.
    return f"{_MAPS}/search/{text}/@{_position(near)},15z"


def place_link(google_id: str) -> str:
    """Link to a place by its Google ID. Maps requires a query too, as a fallback."""
    return f"{search_link('place')}&{urlencode({'query_place_id': _usable(google_id)})}"


def directions_link(
    destination: Point | str,
    mode: TravelMode | None = None,
    google_id: str = "",
    start: Point | str | None = None,
) -> str:
    """Link to directions from `start`, or from the phone's location. Text is an address."""
    return _directions(
        origin=_end(start) if start else None,
        destination=_end(destination),
        destination_place_id=_usable(google_id),
        travelmode=mode,
    )


def kakao_link(start: Place | None, end: Place) -> str:
    """Link to Kakao Map's directions, for Korea."""

    def stop(place: Place) -> str:
        name = re.sub("[,/]", " ", place.name[:_MAX_NAME_LENGTH])
        return f"{quote(name, errors='ignore')},{_position(place)}"

    path = f"by/traffic/{stop(start)}/{stop(end)}" if start else f"to/{stop(end)}"
    return f"https://map.kakao.com/link/{path}"


def route_link(points: Sequence[Point], mode: TravelMode | None = None) -> str:
    """Link to a route through `points`. Maps has no public transport for more than two."""
    *earlier, last = points[:MAX_ROUTE_POINTS]
    positions = [_position(point) for point in earlier]
    return _directions(
        origin="".join(positions[:1]),
        waypoints="|".join(positions[1:]),
        destination=_position(last),
        travelmode=None if mode == "transit" and len(earlier) > 1 else mode,
    )


def _directions(**fields: str | None) -> str:
    given = {name: value for name, value in fields.items() if value}
    return f"{_MAPS}/dir/?{urlencode({'api': 1, **given})}"


def _short(text: str, max_bytes: int = _MAX_QUERY_BYTES) -> str:
    return " ".join(text.split()).encode(errors="ignore")[:max_bytes].decode(errors="ignore")


def _end(end: Point | str) -> str:
    """Write one end of a route. An airport goes by name, since its point may be on a runway."""
    if isinstance(end, str):
        return _short(end, _MAX_QUERY_BYTES // 2)
    if isinstance(end, Place) and end.kind == "airport" and len(end.name) <= _MAX_NAME_LENGTH:
        return end.name
    return _position(end)


def _usable(google_id: str) -> str:
    return google_id if len(quote(google_id, safe="")) <= _MAX_ID_LENGTH else ""


def _position(point: Point) -> str:
    return f"{point.latitude:.5f},{point.longitude:.5f}"
