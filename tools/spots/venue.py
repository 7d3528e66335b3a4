"""One venue's own card, and whether a search is really a question about one venue."""

import logging
import re
from collections.abc import Sequence
from dataclasses import replace

from domain.chat import ShownSpot
from domain.place import Place, Point
from domain.results import Unavailable
from language.folding import fold
from places.gazetteer import Gazetteer
from places.labels import PlaceNamer
from places.nearness import is_same_metro_area
from places.saved import kind_named
from places.spelling import name_key
from tools.context import ToolContext
from tools.spots.recent import RecentSpots
from tools.spots.results import SpotDetails
from tools.spots.shown import search_google, visit_day
from tools.spots.sources.bundled import bundled_names
from tools.spots.spot import Spot, SpotQuery
from tools.spots.wikivoyage.finder import GuideFinder
from tools.spots.wikivoyage.pages import Listing

_SAME_PLACE_KM = 0.3
_GROUNDS_KM = 1
_DAY_TRIP_KM = 80
_GUIDE_SECONDS = 6
_HOURS_OR_PRICE = re.compile(
    fold(
        r"\b(?:open\w*|clos[ei]\w*|hours?|tickets?|admission|entry|entrance|fees?|prices?|costs?"
        r"|how much|website)\b"
        r"|有開|開嗎|開門|開館|開園|開到|開放|營業|幾點|關門|閉館|休館|公休|休息"
        r"|票|多少錢|官網|営業|開いて|やって|何時|休み|定休|料金|入場|入館|拝観|いくら|チケット"
        r"|เปิด|ปิด|ค่าเข้า|ตั๋ว|ราคา|กี่โมง|откры|закры|работа|билет|стоит|цен[аы]|вход"
    )
)
_SURROUNDINGS = re.compile(
    fold(
        r"\b(?:near\w*|around|close to|else|other|sights)\b|附近|周邊|周圍|旁邊|一帶|景點|還有|其他"
        r"|近く|近辺|周り|他に|ใกล้|แถว|รอบ|рядом|около|возле|вокруг|поблизости"
    )
)

log = logging.getLogger(__name__)


def venue_asked_about(
    context: ToolContext, location: str, place: Place, wanted: SpotQuery, day: str
) -> SpotDetails | None:
    """Return the card of the venue that the query or the location names, if it is the subject."""
    if wanted.category not in (None, "sights") or wanted.indoor is not None:
        return None
    question = fold(context.question)
    names = [term for term in wanted.terms if not _HOURS_OR_PRICE.fullmatch(fold(term))]
    is_practical = bool(_HOURS_OR_PRICE.search(f"{question} {fold(wanted.query)}"))
    if names and not wanted.is_browsing:
        may_ask_guide = is_practical or wanted.category == "sights"
        if found := named_venue(context, names, place, day, may_ask_guide):
            return found
        names = [name for name in names if not _HOURS_OR_PRICE.search(fold(name))]
    is_timed = wanted.category is None and bool(day or wanted.open_now)
    is_subject = (is_practical or is_timed) and not asks_what_is_around(context)
    is_starting_point = fold(location) in ("here", "home") or kind_named(location)
    is_venue = place.kind == "landmark" and not is_starting_point
    if is_venue and is_subject and (wanted.is_browsing or not names):
        return venue_at(context, place, day)
    return None


def asks_what_is_around(context: ToolContext) -> bool:
    return bool(_SURROUNDINGS.search(fold(context.question)))


def venue_at(context: ToolContext, place: Place, day: str = "") -> SpotDetails:
    shown = ShownSpot(place.name, Point(place.latitude, place.longitude))
    spot = context.providers[RecentSpots].recall(shown) or Spot(place.name, place)
    return details(context, spot, day, other_names=_finder(context).names(place))


def named_venue(
    context: ToolContext, names: Sequence[str], town: Place, day: str, may_ask_guide: bool = True
) -> SpotDetails | None:
    """Return the card of the landmark or listing in this town that has one of the names."""
    gazetteer = context.providers[Gazetteer]
    if town.kind == "landmark" and name_key(town.name) in map(name_key, names):
        return venue_at(context, town, day)
    for entry in (match.entry for name in names for match in gazetteer.named(name)):
        if entry.kind == "landmark" and town.distance_km(entry) <= _DAY_TRIP_KM:
            place = PlaceNamer(gazetteer, context.chat.language).of_entry(entry)
            return venue_at(context, place, day)
    listing = _listing(context, names, town, is_there=False) if may_ask_guide else None
    if not listing or not listing.point:
        return None
    spot = Spot(listing.name_in(context.chat.language), listing.point)
    return details(context, spot, day, listing=listing)


def details(
    context: ToolContext,
    spot: Spot,
    day: str,
    number: int | None = None,
    other_names: Sequence[str] = (),
    listing: Listing | None = None,
) -> SpotDetails:
    """Add what Google and the guide know of a spot."""
    place = context.places.at(spot.point, spot.name)
    now = context.now_at(place)
    visit = visit_day(context, day, now)
    if spot.name and not spot.google_id:
        if not listing and spot.source != "OpenStreetMap":
            names = (spot.name, *other_names, *bundled_names(spot.point, spot.name))
            listing = _listing(context, names, place, True, spot.wikidata_id)
        found = search_google(context, spot.name, spot.point, _SAME_PLACE_KM) or ()
        # The radius only biases Google's search.
        if on_google := [each for each in found if place.distance_km(each.point) <= _GROUNDS_KM]:
            spot = replace(on_google[0], is_recommended=spot.is_recommended)
    pin = context.chat.preferences.pin
    start = pin if pin and is_same_metro_area(pin, spot.point) else None
    subject = replace(place, kind="landmark") if number is None else None
    return SpotDetails(number, spot, start, now, visit, listing, subject)


def _finder(context: ToolContext) -> GuideFinder:
    soon = context.deadline.within(_GUIDE_SECONDS)
    return GuideFinder(context.providers, context.chat.language, soon)


def _listing(
    context: ToolContext, names: Sequence[str], near: Place, is_there: bool, wikidata_id: str = ""
) -> Listing | None:
    try:
        return _finder(context).venue(names, near, is_there, wikidata_id)
    except Unavailable as error:
        log.warning("service failed", extra={"service": error.service, "cause": error.reason})
        return None
