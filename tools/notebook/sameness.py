"""Decides whether two entries are one booking or place, so that saving it again adds nothing."""

from domain.notebook import JOURNEYS, NotebookEntry
from domain.place import Place
from places.nearness import METRO_AREA_KM
from places.spelling import name_key
from tools.notebook.locating import SAME_SPOT_KM


def is_same(one: NotebookEntry, other: NotebookEntry) -> bool:
    if one.kind != other.kind or one.kind == "work":
        return one.kind == other.kind
    references = {name_key(each.reference) for each in (one, other) if each.reference}
    if len(references) > 1:
        return False  # Two rooms, or two tickets, booked apart.
    same_reference = bool(one.reference and other.reference)
    same_title = name_key(one.title) == name_key(other.title)
    same_day = not (one.start and other.start) or one.start.day == other.start.day
    if one.kind in JOURNEYS:
        # The way out and the way back share a reference, and trains often a name too.
        if _apart(one.origin, other.origin, METRO_AREA_KM):
            return False
        if _apart(one.place, other.place, METRO_AREA_KM):
            return False
        same_departure = bool(one.start and one.start.clock) and one.start == other.start
        has_routes = bool(one.origin and other.origin)
        return same_departure or (same_title and (same_day or (same_reference and has_routes)))
    if one.kind == "hotel":
        same_address = bool(one.address) and name_key(one.address) == name_key(other.address)
        return (same_reference and (same_title or same_day)) or (
            same_day and (same_title or same_address)
        )
    if one.kind == "note":
        return same_title and same_day and name_key(one.details) == name_key(other.details)
    is_apart = one.kind == "place" and _apart(one.place, other.place, SAME_SPOT_KM)
    return same_title and same_day and not is_apart


def _apart(one: Place | None, other: Place | None, kilometres: float) -> bool:
    return bool(one and other and one.distance_km(other) > kilometres)
