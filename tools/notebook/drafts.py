"""Turns the arguments of a save into the entry that it would store."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from domain.notebook import JOURNEYS, LOCATIONS, EntryKind, NotebookEntry
from domain.place import Place, Point
from domain.results import AmbiguousPlace, BadArguments, LocationNeeded
from language.folding import fold
from places.airports import CODE, Airports
from places.gazetteer import Gazetteer
from places.hints import without_hint
from places.query import WELL_KNOWN
from places.spelling import name_key
from tools.context import ToolContext
from tools.notebook.locating import SAME_SPOT_KM, Locator
from tools.notebook.map_links import find_map_link
from tools.notebook.moments import with_times
from tools.notebook.text import check_length, one_line
from views.text import clip

MAX_TITLE = 80
MAX_ADDRESS = 300
MAX_REFERENCE = 60
MAX_DETAILS = 1000
# These stand for a place without saying where it is, so they are not kept as its address.
_POINTER = re.compile(r"here|there|trip|home|# ?\d+|(?:.*@)?[-+\d.]+ ?, ?[-+\d.]+")
_EXACT = ("pin", "landmark", "airport")


@dataclass(frozen=True)
class Draft:
    """What was asked for. A blank field leaves the entry's value as it is."""

    title: str = ""
    location: str = ""
    to_location: str = ""
    start: str = ""
    end: str = ""
    reference: str = ""
    details: str = ""

    def applied_to(self, entry: NotebookEntry, context: ToolContext) -> NotebookEntry:
        entry = replace(
            entry,
            title=without_hint(one_line(self.title)) or entry.title,
            reference=one_line(self.reference) or entry.reference,
            details="\n".join(filter(None, map(one_line, self.details.splitlines())))
            or entry.details,
        )
        here, there = one_line(self.location), one_line(self.to_location)
        if entry.kind in JOURNEYS:
            entry = _with_route(context, entry, here, there)
            zones = _zone(entry.origin), _zone(entry.place)
        else:
            entry = _with_place(context, entry, here or there)
            zone = _zone(entry.place or Locator(context).town_in(entry.address))
            zones = zone, zone
        entry = with_times(context, entry, self.start, self.end, zones)
        if here and entry.start and entry.kind == "plan" and context.places.varies_by_day(here):
            entry = replace(entry, place=context.places.resolve(here, on=entry.start.day))
        entry = _with_own_name(entry, is_moved=bool(here or there))
        entry = _titled(context, _without_hints(entry))
        check_length(context, "title", entry.title, MAX_TITLE)
        for address in (entry.address, entry.origin_address):
            check_length(context, "location", address, MAX_ADDRESS)
        check_length(context, "reference", entry.reference, MAX_REFERENCE)
        check_length(context, "details", entry.details, MAX_DETAILS)
        return entry


def blank(kind: EntryKind) -> NotebookEntry:
    return NotebookEntry(0, kind, "")


def _with_route(context: ToolContext, entry: NotebookEntry, start: str, end: str) -> NotebookEntry:
    def find(text: str) -> Place | None:
        with suppress(AmbiguousPlace):  # The ticket's own words are enough to show.
            return Locator(context).terminal(text, entry.kind == "flight")
        return None

    def written(text: str, place: Place | None) -> str:
        """Keep the ticket's words, with the code that makes them resolve to the same airport."""
        address = _as_address(text)
        if not place or place.kind != "airport":
            return address
        code = Airports(context.providers[Gazetteer]).code_of(place)
        if not code or code in CODE.findall(address := without_hint(address)):
            return address
        return f"{address or place.name} ({code})"

    if start:
        origin = find(start)
        entry = replace(entry, origin=origin, origin_address=written(start, origin))
    if end:
        place = find(end)
        entry = replace(entry, place=place, address=written(end, place))
    return entry


def _with_place(context: ToolContext, entry: NotebookEntry, text: str) -> NotebookEntry:
    locator, title = Locator(context), entry.title
    if url := find_map_link(text):
        link = locator.link(url, title)
        address = link.address or ("" if link.place or len(url) > MAX_ADDRESS else url)
        title = title or clip(link.name, MAX_TITLE)
        return _moved(replace(entry, title=title), link.place, address)
    if entry.kind not in LOCATIONS:
        place = locator.named(text) if text else entry.place
        return replace(entry, place=place, address=entry.address if not text else _as_address(text))
    if not text and (entry.id or not title or entry.kind == "work"):
        return entry
    return _moved(entry, _spot(context, entry, text), _as_address(text))


def _moved(entry: NotebookEntry, place: Place | None, address: str) -> NotebookEntry:
    """Set the place. A pin or a link that only locates the written address leaves it there."""
    is_elsewhere = entry.place and place and entry.place.distance_km(place) > SAME_SPOT_KM
    if (not address or find_map_link(address)) and entry.address and not is_elsewhere:
        address = address if find_map_link(entry.address) else entry.address
    return replace(entry, place=place, address=address)


def _spot(context: ToolContext, entry: NotebookEntry, text: str) -> Place | None:
    """Locate a hotel, a workplace or a venue. The middle of its town would mislead directions."""
    locator, found = Locator(context), None
    own = context.chat.default_place
    if own and own.kind == "landmark" and name_key(entry.title) == name_key(own.name) and not text:
        return own
    if _POINTER.fullmatch(fold(text)):
        place = context.places.resolve(text)
        if place.kind in _EXACT or (entry.kind != "hotel" and fold(text) != "here"):
            return place
        raise LocationNeeded
    try:
        # A bare title such as "Hilton" may be some town's name.
        found = locator.named(text or entry.title) if text or entry.kind == "place" else None
    except AmbiguousPlace:
        if text and entry.kind != "hotel" and not any(map(str.isdigit, text)):
            raise
    if found and found.kind in _EXACT:
        return found
    names = ("", name_key(text), name_key(found.name if found else ""))
    is_town = name_key(entry.title) in names if text else bool(_famous(context, entry.title))
    if found and entry.kind != "hotel" and (entry.kind == "work" or is_town):
        return found
    near = (found or locator.town_in(text)) if text else locator.area()
    return locator.venue(entry.title, text, near) if near or text else None


def _with_own_name(entry: NotebookEntry, is_moved: bool) -> NotebookEntry:
    """Keep a renamed place's own name in its address, since searches and drivers need that."""
    place = entry.place
    if entry.kind not in ("place", "work") or not place or place.kind != "landmark":
        return entry
    if entry.address and not (is_moved and any(map(str.isdigit, entry.address))):
        return entry
    if not entry.title or name_key(place.name) in name_key(f"{entry.title} {entry.address}"):
        return entry
    return replace(entry, address=clip(f"{place.name}, {entry.address}".strip(", "), MAX_ADDRESS))


def _without_hints(entry: NotebookEntry) -> NotebookEntry:
    """Drop the model's hint once it has located the place. Until then it gives the time zone."""
    return replace(
        entry,
        address=without_hint(entry.address) if entry.place else entry.address,
        origin_address=without_hint(entry.origin_address) if entry.origin else entry.origin_address,
    )


def _titled(context: ToolContext, entry: NotebookEntry) -> NotebookEntry:
    """Give the entry a title if it has none, and give its place the same name."""
    place = entry.place
    written = place.name if place else entry.address or entry.details.partition("\n")[0]
    if not (title := entry.title or clip(without_hint(written), MAX_TITLE)):
        raise BadArguments("Give `title` or `location`.")
    if not place or entry.kind not in LOCATIONS:
        return replace(entry, title=title)
    has_namesake = any(each.distance_km(place) > SAME_SPOT_KM for each in _famous(context, title))
    if place.kind in ("pin", "landmark"):
        place = Locator(context).at(place, title)
    return replace(entry, title=title, place=place, has_namesake=has_namesake)


def _famous(context: ToolContext, name: str) -> list[Point]:
    """Return the well-known places that have this name."""
    matches = context.providers[Gazetteer].named(name)
    return [match.entry for match in matches if match.entry.prominence >= WELL_KNOWN]


def _as_address(text: str) -> str:
    return "" if _POINTER.fullmatch(fold(text)) else text


def _zone(place: Place | None) -> str:
    return place.timezone if place else ""
