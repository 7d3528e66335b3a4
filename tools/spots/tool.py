"""Sights, food, shops and services."""

from dataclasses import replace
from datetime import date, datetime
from typing import Annotated

from pydantic import Field

from domain.categories import Category
from domain.place import Place
from domain.results import LocationNeeded, NothingFound, Unavailable
from language.folding import fold
from places.nearness import is_same_metro_area
from tools.context import DayPhrase, PlaceName, ToolContext
from tools.spots.recent import RecentSpots
from tools.spots.recommended import has_explained_here, is_operators, recommended, recommended_first
from tools.spots.results import SELDOM_NAMED, FoundSpots, MatchedBy, NotListed, SpotDetails
from tools.spots.shown import card_number, search_google, shown_spot, visit_day
from tools.spots.sources.amenities import Amenities
from tools.spots.sources.sights import Sights
from tools.spots.spot import Spot, SpotQuery, is_exact
from tools.spots.venue import details, venue_asked_about
from tools.tool import tool

# Few enough that the longest cards LINE allows still fit one carousel.
SIGHT_CARDS = 6
NEARBY_CARDS = 5
_AROUND_POINT_KM = 3
_AROUND_CITY_KM = 15
_PART_OF_AN_OUTING = ("food", "cafe", "shopping")

Query = Annotated[
    str,
    Field(
        max_length=100, description='English, local: "ramen, ラーメン". Sights: "temple", "kids"'
    ),
]


@tool(has_outside_text=True, may_end_turn=True)
def find_places(
    context: ToolContext,
    location: PlaceName,
    category: Category | None = None,
    query: Query = "",
    indoor: bool | None = None,
    open_now: bool = False,
    max_walk_minutes: Annotated[int, Field(gt=0)] | None = None,
    day: DayPhrase = "",
) -> FoundSpots | SpotDetails:
    """Top sights, or what is nearby; `day` checks hours for it. Location "#2" alone: that card's
    hours and directions."""
    wanted = SpotQuery(category, query, indoor, open_now, max_walk_minutes)
    number = card_number(location)
    if number is not None and not (category or wanted.terms or indoor or max_walk_minutes):
        return details(context, shown_spot(context, number), day, number)
    is_sightseeing = category == "sights" or (not category and (wanted.is_browsing or bool(indoor)))
    card = None if number is None else shown_spot(context, number)
    if card:
        place = context.places.at(card.point, card.name)
    else:
        place = _place(context, location, "sights" if is_sightseeing else category)
        if venue := venue_asked_about(context, location, place, wanted, day):
            return venue
    now = context.now_at(place)
    category = "sights" if is_sightseeing else category
    wanted = replace(wanted, category=category, day=visit_day(context, day, now))
    spots, match = _with_recommended(context, place, wanted, now)
    others = [spot for spot in spots if not card or spot.point != card.point]
    if not others:
        raise NothingFound(wanted.map_link(place))
    cards = tuple(others[: SIGHT_CARDS if is_sightseeing else NEARBY_CARDS])
    context.providers[RecentSpots].keep(cards)
    is_from_google = bool(card and card.google_id)
    is_near_operator = fold(location) in ("here", "there", "") and is_operators(context, place)
    return FoundSpots(
        place,
        wanted,
        cards,
        now,
        match,
        is_from_google,
        is_near_operator,
        has_explained_here=has_explained_here(context),
        is_town_for_hotel=not card and bool(context.places.hotel_stand_in(location)),
    )


def _place(context: ToolContext, location: str, category: Category | None) -> Place:
    place = context.places.resolve(location)
    if fold(location) != "here" or context.chat.preferences.pin:
        return place
    trip, operator = context.chat.preferences.trip, context.chat.default_place
    is_day_trip = bool(trip and any(stop.place.distance_km(place) < 1 for stop in trip.day_trips))
    if operator and not is_day_trip and is_same_metro_area(operator, place):
        return place if is_exact(place) else operator
    # "Here" fell back on a city's centre, which says nothing of the nearest locker or clinic.
    if category != "sights" and not (is_day_trip and category in _PART_OF_AN_OUTING):
        raise LocationNeeded
    return place


def _with_recommended(
    context: ToolContext, place: Place, wanted: SpotQuery, now: datetime
) -> tuple[list[Spot], MatchedBy | None]:
    ours = recommended(context, place, wanted)
    try:
        spots, match = _search(context, place, wanted)
    except (Unavailable, NotListed) as error:
        if ours:
            return ours, None
        if isinstance(error, NotListed):
            raise
        raise Unavailable(error.service, error.reason, wanted.map_link(place)) from None
    if ours and match == "none":
        return ours, "name"
    if wanted.day and wanted.is_browsing:
        spots = _open_on(wanted.day, spots, now)
    return recommended_first(ours, spots), match


def _open_on(day: date, spots: list[Spot], now: datetime) -> list[Spot]:
    """Return the spots known to open that day, then those whose hours are unknown."""
    known = [spot for spot in spots if spot.hours_on(day, now)]
    return known + [spot for spot in spots if spot.hours_on(day, now) is None]


def _search(
    context: ToolContext, place: Place, wanted: SpotQuery
) -> tuple[list[Spot], MatchedBy | None]:
    # Wikimedia ranks sights better and has pictures, but knows no hours.
    is_sightseeing = wanted.category == "sights" and wanted.is_browsing
    if is_sightseeing and not (wanted.open_now or wanted.day):
        return _sights(context, place, wanted)
    listed = _on_google(context, place, wanted)
    if listed or (listed is not None and not (is_sightseeing and wanted.day)):
        return listed, "search" if wanted.terms else None
    if wanted.category == "sights":
        return _sights(context, place, wanted)
    spots, match = context.providers[Amenities].near(place, wanted, context.deadline)
    if not spots and wanted.category in SELDOM_NAMED:
        raise NotListed(wanted.map_link(place))
    return spots, match if wanted.terms else None


def _on_google(context: ToolContext, place: Place, wanted: SpotQuery) -> list[Spot] | None:
    is_errand = wanted.indoor or wanted.category not in (None, "sights", "hospital")
    is_close = is_errand and is_exact(place)
    radius_km = min(wanted.reach_km, _AROUND_POINT_KM if is_close else _AROUND_CITY_KM)
    spots = search_google(context, wanted.search_text, place, radius_km, wanted.open_now)
    if spots is None:
        return None
    if is_exact(place) and wanted.category not in (None, "sights"):
        spots.sort(key=lambda spot: place.distance_km(spot.point))
    return [spot for spot in spots if wanted.allows(spot, place)]


def _sights(
    context: ToolContext, place: Place, wanted: SpotQuery
) -> tuple[list[Spot], MatchedBy | None]:
    def shown(famous: list[Spot]) -> list[Spot]:
        return _matching(famous, place, wanted)[0][:SIGHT_CARDS]

    sights, language = context.providers[Sights], context.chat.language
    famous = sights.near(place, language, shown, context.deadline, wanted.kinds)
    return _matching(famous, place, wanted)


def _matching(
    famous: list[Spot], place: Place, wanted: SpotQuery
) -> tuple[list[Spot], MatchedBy | None]:
    spots = [spot for spot in famous if wanted.allows(spot, place)]
    if not wanted.terms:
        return spots, None
    kinds = wanted.kinds
    if of_kind := [spot for spot in spots if spot.kind in kinds]:
        return of_kind, "kind"
    names = [fold(term) for term in wanted.terms]
    named = [spot for spot in spots if any(name in fold(spot.name) for name in names)]
    return (named, "name") if named else (spots, "none")
