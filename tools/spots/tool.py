"""Sights, food, shops and services."""

from dataclasses import replace
from datetime import date, datetime
from typing import Annotated

from pydantic import Field

from domain.categories import Category
from domain.place import Place
from domain.results import LocationNeeded, NothingFound, Unavailable
from language.folding import fold
from tools.context import DayPhrase, PlaceName, ToolContext
from tools.spots.kinds import kinds_asked_for
from tools.spots.recent import RecentSpots
from tools.spots.results import SELDOM_NAMED, FoundSpots, Match, NotListed, SpotDetails
from tools.spots.shown import card_number, details, search_google, shown_spot, visit_day
from tools.spots.sources.amenities import Amenities
from tools.spots.sources.sights import Sights
from tools.spots.spot import Spot, Wish, is_exact
from tools.tool import tool

# Few enough that the longest cards LINE allows still fit one carousel.
SIGHT_CARDS = 6
NEARBY_CARDS = 5
_AROUND_POINT_KM = 3
_AROUND_CITY_KM = 15

Query = Annotated[
    str,
    Field(
        max_length=100, description='English, local: "ramen, ラーメン". Sights: "temple", "kids"'
    ),
]


@tool(has_outside_text=True)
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
    wish = Wish(category, query, indoor, open_now, max_walk_minutes)
    number = card_number(location)
    if number is not None and not (category or wish.terms or indoor or max_walk_minutes):
        return details(context, number, day)
    if not category and (wish.is_browsing or indoor):
        wish = replace(wish, category="sights")
    # "Here" falls back on a city's centre, which says nothing of the nearest locker or clinic.
    if fold(location) == "here" and wish.category != "sights" and not context.chat.preferences.pin:
        raise LocationNeeded
    card = None if number is None else shown_spot(context, number)
    place = context.places.at(card.point, card.name) if card else context.places.resolve(location)
    now = context.now_at(place)
    wish = replace(wish, day=visit_day(context, day, now))
    try:
        spots, match = _search(context, place, wish)
    except Unavailable as error:
        raise Unavailable(error.service, error.reason, wish.map_link(place)) from None
    others = [spot for spot in spots if not card or spot.point != card.point]
    if wish.day and wish.is_browsing:
        others = _open_on(wish.day, others, now)
    if not others:
        raise NothingFound(wish.map_link(place))
    cards = tuple(others[: SIGHT_CARDS if wish.category == "sights" else NEARBY_CARDS])
    context.providers[RecentSpots].keep(cards)
    return FoundSpots(place, wish, cards, now, match, bool(card and card.google_id))


def _open_on(day: date, spots: list[Spot], now: datetime) -> list[Spot]:
    """Those known to open that day, then those that may."""
    known = [spot for spot in spots if spot.hours_on(day, now)]
    return known + [spot for spot in spots if spot.hours_on(day, now) is None]


def _search(context: ToolContext, place: Place, wish: Wish) -> tuple[list[Spot], Match | None]:
    # Wikimedia ranks sights better and has pictures, but knows no hours.
    is_sightseeing = wish.category == "sights" and wish.is_browsing
    if is_sightseeing and not (wish.open_now or wish.day):
        return _sights(context, place, wish)
    listed = _on_google(context, place, wish)
    if listed or (listed is not None and not (is_sightseeing and wish.day)):
        return listed, "search" if wish.terms else None
    if wish.category == "sights":
        return _sights(context, place, wish)
    spots, is_named = context.providers[Amenities].near(place, wish, context.deadline)
    if not spots and wish.category in SELDOM_NAMED:
        raise NotListed(wish.map_link(place))
    return spots, ("name" if is_named else "none") if wish.terms else None


def _on_google(context: ToolContext, place: Place, wish: Wish) -> list[Spot] | None:
    is_errand = wish.indoor or wish.category not in (None, "sights", "hospital")
    is_close = is_errand and is_exact(place)
    radius_km = min(wish.reach_km, _AROUND_POINT_KM if is_close else _AROUND_CITY_KM)
    spots = search_google(context, wish.in_words, place, radius_km, wish.open_now)
    if spots is None:
        return None
    if is_exact(place) and wish.category not in (None, "sights"):
        spots.sort(key=lambda spot: place.distance_km(spot.point))
    return [spot for spot in spots if wish.allows(spot, place)]


def _sights(context: ToolContext, place: Place, wish: Wish) -> tuple[list[Spot], Match | None]:
    def shown(famous: list[Spot]) -> list[Spot]:
        return _wished_for(famous, place, wish)[0][:SIGHT_CARDS]

    famous = context.providers[Sights].near(place, context.chat.language, shown, context.deadline)
    return _wished_for(famous, place, wish)


def _wished_for(famous: list[Spot], place: Place, wish: Wish) -> tuple[list[Spot], Match | None]:
    spots = [spot for spot in famous if wish.allows(spot, place)]
    if not wish.terms:
        return spots, None
    kinds = {kind for term in wish.terms for kind in kinds_asked_for(term)}
    if of_kind := [spot for spot in spots if spot.kind in kinds]:
        return of_kind, "kind"
    names = [fold(term) for term in wish.terms]
    named = [spot for spot in spots if any(name in fold(spot.name) for name in names)]
    return (named, "name") if named else (spots, "none")
