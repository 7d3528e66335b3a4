"""Notebook results, and the lines in which the model reads an entry."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, time
from typing import Literal

from domain.notebook import JOURNEYS, LOCATIONS, Moment, NotebookEntry
from domain.place import Place
from domain.results import Facts, ToolResult, given
from places.airports import CODE
from places.spelling import name_key
from views.text import clip

MAX_INDEX_LENGTH = 1200
MAX_PAGE_LENGTH = 4000
_BRIEF_DETAILS = 80
TOWN_FOR_HOTEL = "The hotel has no position, so its town's centre stands for it."
MAP_CENTRE = "Only the centre of the linked map, which marks no place. Say so."
NO_TRIP = "Bookings make no trip, and none is saved: call manage_trip set once its days are known."


@dataclass(frozen=True)
class NotebookPage(ToolResult):
    """Some entries, and what was just done to them."""

    entries: tuple[NotebookEntry, ...]
    change: Literal["saved", "updated", "unchanged", "removed", "gone"] | None = None
    lost_arrival: Moment | None = None
    """The arrival that was dropped, since the departure changed."""
    lacks_trip: bool = False
    is_at_map_centre: bool = False

    def places(self) -> Sequence[Place]:
        if len(self.entries) != 1 or self.change == "removed":
            return ()
        return [place] if (place := self.entries[0].place) else []

    def facts(self) -> Facts:
        lines = [entry_line(each, is_whole=True) for each in self.entries]
        if sum(map(len, lines)) > MAX_PAGE_LENGTH:
            lines = within(map(entry_line, self.entries), MAX_PAGE_LENGTH)
        lost = _moment(self.lost_arrival)
        return given(
            status=self.change,
            entries=lines or "none",
            arrival=lost and f"Was {lost}; dropped as the departure changed. Ask for the new one.",
            position=MAP_CENTRE if self.is_at_map_centre else None,
            trip=NO_TRIP if self.lacks_trip else None,
        )


@dataclass(frozen=True)
class LinkedPlace(ToolResult):
    """The place that a map link points to, as far as the link says."""

    name: str
    address: str
    place: Place | None
    is_by_name: bool
    """The link gave no position, so the place was found by its name."""
    url: str = ""
    is_map_centre: bool = False
    """The link marked no place, so this is the middle of the map that it shows."""

    def places(self) -> Sequence[Place]:
        return [self.place] if self.place else []

    def facts(self) -> Facts:
        position = self.place.reference if self.place else "unknown; ask for a LINE location"
        centre = MAP_CENTRE if self.is_map_centre else None
        return given(name=self.name, address=self.address, location=position, position=centre)


def in_order(entries: Iterable[NotebookEntry], today: date) -> tuple[NotebookEntry, ...]:
    """Sort entries: what is coming by its time, then what has no date, then what is over."""

    def key(entry: NotebookEntry) -> tuple[int, date, time, int]:
        if not (moment := entry.start or entry.end):
            return 1, today, time(), -entry.id
        is_over = (entry.last_day or today) < today
        return 2 if is_over else 0, moment.day, moment.clock or time.max, entry.id

    return tuple(sorted(entries, key=key))


def within(lines: Iterable[str], limit: int) -> list[str]:
    """Keep the leading lines that fit `limit` characters, and say how many are left out."""
    kept = list(lines)
    total = len(kept)
    while sum(map(len, kept)) > limit:
        kept.pop()
    more = f"{total - len(kept)} more: use show with a kind or title"
    return kept if len(kept) == total else [*kept, more]


def entry_line(entry: NotebookEntry, is_whole: bool = False) -> str:
    """Describe an entry to the model. The brief form drops the address and cuts the details."""
    start, end = _moment(entry.start), _moment(entry.end)
    if entry.kind in JOURNEYS:
        leaves = f"{_where(entry.origin, entry.origin_address)} {start}".strip()
        arrives = f"{_where(entry.place, entry.address)} {end}".strip()
        parts = [leaves and f"leaves {leaves}", arrives and f"arrives {arrives}"]
    else:
        is_lost = entry.kind in LOCATIONS and not entry.place
        parts = [
            " to ".join(filter(None, (start, end))),
            entry.address if is_whole else "",
            "not located (a map link would do it)" if is_lost else "",
        ]
    details = " / ".join(entry.details.splitlines())
    if not is_whole:  # A plan's stops were named by strangers, so they are only read on request.
        details = "" if entry.kind == "plan" else clip(details, _BRIEF_DETAILS)
    parts += [entry.reference and f"ref {entry.reference}", details]
    own = entry.address.partition(",")[0] if entry.kind in ("place", "work") else ""
    is_renamed = entry.place and not is_whole and name_key(own) not in name_key(entry.title)
    title = f"{entry.title} ({clip(own, 40)})" if is_renamed else entry.title
    return "; ".join(filter(None, (f"id {entry.id} {entry.kind} {title}", *parts)))


def _where(place: Place | None, written: str) -> str:
    """Name a journey's end so that it resolves. An airport is its code, then the ticket's words."""
    if not place or place.kind != "airport":
        return clip(written, 60) or (place.name if place else "")
    codes = re.findall(r"\(([A-Z]{3})\)", written) or CODE.findall(written)
    if not codes:
        return place.reference
    rest = " ".join(re.sub(rf"\(?{codes[-1]}\)?|[()]", " ", written).split())
    return f"{codes[-1]} ({clip(rest, 50)})" if rest else codes[-1]


def _moment(moment: Moment | None) -> str:
    if not moment:
        return ""
    clock = f" {moment.clock:%H:%M} {moment.timezone or 'local'}" if moment.clock else ""
    return f"{moment.day:%a %Y-%m-%d}{clock}"
