"""The results of a search for spots, and what the model is told of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, Literal

from domain.categories import Category
from domain.chat import ShownSpot
from domain.place import Place
from domain.results import Facts, NothingFound, ToolResult
from tools.notebook.results import TOWN_FOR_HOTEL
from tools.spots.listing_rows import QUOTE_RULE, listing_facts
from tools.spots.spot import MAX_ABOUT_FACT, Spot, SpotQuery, is_exact
from tools.spots.wikivoyage.pages import Listing

# Most of these have no name in OpenStreetMap, and Photon lists only what has one.
SELDOM_NAMED: tuple[Category, ...] = ("atm", "toilet", "lockers")

# "name": the query is in each name. "none": nothing matched it, and these are only what is there.
MatchedBy = Literal["name", "kind", "search", "none"]

_MATCH_FACTS: dict[MatchedBy, str] = {
    "name": "Only the names match it: no certification, and no promise about ingredients.",
    "kind": "Chosen by kind of place.",
    "search": "Listed for it by Google: no certification, and no promise about ingredients.",
    "none": "NOTHING matched it. Say so: these are only what is nearby.",
}


def _hours_fact(spots: Sequence[Spot]) -> str:
    if not any(spot.hours for spot in spots):
        return "Unknown, as is whether open now. Say so if asked; the card links to the map."
    return "Local time; unknown where not given. Holiday hours may differ."


class NotListed(NothingFound):
    """No result from a source that omits most places of the category."""

    def facts(self) -> Facts:
        detail = (
            "This source does not list most of these. Say that, and NOT that there are none. "
            "The user gets a map link."
        )
        return {"status": self.status, "detail": detail}


@dataclass(frozen=True)
class FoundSpots(ToolResult):
    place: Place
    wanted: SpotQuery
    spots: tuple[Spot, ...]
    """The carousel's cards, in order."""
    now: datetime
    """The local time at the place."""
    match: MatchedBy | None = None
    is_place_from_google: bool = False
    is_near_operator: bool = False
    """Whether "here" was taken to be the operator's place, for want of a pin."""
    has_explained_here: bool = False
    is_town_for_hotel: bool = False

    @property
    def is_open_now_unchecked(self) -> bool:
        return self.wanted.open_now and not all(spot.hours for spot in self.spots)

    @property
    def omits_unnamed(self) -> bool:
        return self.wanted.category in SELDOM_NAMED and self.spots[0].source == "OpenStreetMap"

    def facts(self) -> Facts:
        facts: dict[str, Any] = {
            "near": self.place.title,
            "local_time": f"{self.now:%a %Y-%m-%d %H:%M}",
            "cards": {
                f"#{number}": spot.facts(self.place, self.now, self.wanted.day)
                for number, spot in enumerate(self.spots, 1)
            },
            "hours": _hours_fact(self.spots),
        }
        if not is_exact(self.place):
            facts["km_from"] = "its centre"
        if self.is_near_operator:
            facts["near"] += " (our own place; the user's position is unknown)"
        if self.is_town_for_hotel:
            facts["assumed"] = TOWN_FOR_HOTEL
        if self.match:
            facts["query"] = _MATCH_FACTS[self.match]
        if self.is_open_now_unchecked:
            facts["open_now"] = "NOT checked. Say so."
        if self.omits_unnamed:
            facts["coverage"] = (
                "Only named ones are listed; nearer ones are likely. Call none the nearest, "
                "and suggest the map link first."
            )
        return facts

    def places(self) -> Sequence[Place]:
        return () if self.is_place_from_google else (self.place,)

    def shown(self) -> Sequence[ShownSpot]:
        return [spot.as_shown() for spot in self.spots]

    def may_be_stored(self) -> bool:
        return not (self.is_place_from_google or any(spot.google_id for spot in self.spots))


@dataclass(frozen=True)
class SpotDetails(ToolResult):
    """The details of one venue. It has no `shown`, so the last list keeps its numbers."""

    number: int | None
    """Its place in the last list, if it was asked for by that."""
    spot: Spot
    start: Place | None
    """Where distances are measured from."""
    now: datetime
    day: date | None = None
    listing: Listing | None = None
    place: Place | None = None
    """The venue as "there" for the next question, if it was asked for by name."""

    def facts(self) -> Facts:
        facts = self.spot.facts(self.start, self.now, self.day)
        if self.number:
            facts = {"card": f"#{self.number}", **facts}
        hours = _hours_fact([self.spot])
        if self.listing and self.listing.has_details:
            facts["wikivoyage"] = {**listing_facts(self.listing), "rule": QUOTE_RULE}
            hours = hours if self.spot.hours else "Only as quoted."
        else:
            facts["price"] = "Unknown."
        if self.start:
            facts["km_from"] = self.start.name
        if self.spot.address:
            facts["address"] = self.spot.address[:MAX_ABOUT_FACT]
        if self.spot.hours and self.spot.hours.week:
            facts["next_7_days"] = self.spot.hours.week
        return facts | {
            "local_time": f"{self.now:%a %Y-%m-%d %H:%M}",
            "hours": hours,
            "directions": "A button on the card.",
        }

    def places(self) -> Sequence[Place]:
        return (self.place,) if self.place else ()

    def may_be_stored(self) -> bool:
        return not self.spot.google_id
