"""The destination as a local taxi driver can read it."""

from domain.place import Place
from domain.results import Unavailable
from places.gazetteer import SAME_POINT_KM, Gazetteer
from places.labels import local_name
from places.local_script import lacks_local_script
from providers.photon import Photon
from tools.context import ToolContext
from tools.spots.spot import is_exact

# A button rounds a position to about this. Any more would take in the shop next door.
_SAME_DOOR_KM = 0.008
_SAME_VENUE_KM = 0.3
_WIDE_PLACES = {"city": ("place",), "airport": ("aeroway:aerodrome",)}
_WIDE_PLACE_KM = 3
_LOOKUP_SECONDS = 1.5


def for_driver(context: ToolContext, end: Place) -> tuple[str, ...]:
    """Return the name and any saved address. A wide area or a nameless point has neither."""
    own, address = context.chat.default_place, context.settings.bot_address
    if own and address and is_exact(own) and own.distance_km(end) <= _SAME_DOOR_KM:
        return (own.name, address) if own.kind == "landmark" else (address,)
    for entry in reversed(context.chat.preferences.notebook):
        is_there = entry.place and entry.place.distance_km(end) <= SAME_POINT_KM
        if is_there and entry.address and entry.title[:40] == end.name[:40] != entry.address[:40]:
            return entry.title, entry.address
    is_nameless = end.kind == "pin" and end.name == context.places.at(end).name
    if is_nameless or end.kind in ("region", "country"):
        return ()
    name = local_name(context.providers[Gazetteer], end)
    if lacks_local_script(name, end.country_code):
        name = _on_the_map(context, end, name) or name
    return (name,)


def _on_the_map(context: ToolContext, end: Place, name: str) -> str:
    """Return OpenStreetMap's local name for the place, if Photon gives it quickly."""
    soon = context.deadline.within(_LOOKUP_SECONDS)
    tags = _WIDE_PLACES.get(end.kind, ())
    km = _WIDE_PLACE_KM if tags else _SAME_VENUE_KM
    try:
        found = context.providers[Photon].search(name, soon, near=end, radius_km=km, tags=tags)
    except Unavailable:
        return ""
    return (
        found[0].name if found and not lacks_local_script(found[0].name, end.country_code) else ""
    )
