"""Looks up cards already shown, such as "#2", and makes the paid calls to Google."""

import logging
import re
from datetime import date, datetime

from domain.chat import ShownSpot
from domain.place import Point
from domain.results import BadArguments, Unavailable
from language.folding import fold
from places.map_links import place_link
from store.counters import Charge
from tools.context import ToolContext
from tools.spots.recent import RecentSpots
from tools.spots.sources.google_places import SERVICE, GooglePlaces
from tools.spots.spot import Spot

log = logging.getLogger(__name__)


def card_number(location: str) -> int | None:
    found = re.fullmatch(r"# ?(\d{1,3})", fold(location))
    return int(found[1]) if found else None


def shown_spot(context: ToolContext, number: int) -> Spot:
    shown = context.chat.shown
    if not 1 <= number <= len(shown):
        raise BadArguments(f"There is no card #{number}; the last list had {len(shown)}.")
    card = shown[number - 1]
    if card.point is None:
        return _by_google_id(context, card)
    return context.providers[RecentSpots].recall(card) or Spot(card.name, card.point)


def visit_day(context: ToolContext, day: str, now: datetime) -> date | None:
    """Return the first day of the phrase that is not over, or None for a blank phrase."""
    if not day:
        return None
    days = context.days(day, now)
    if days.last < now.date():
        raise BadArguments(f"That day is over; it is {now:%Y-%m-%d} there.")
    return max(days.first, now.date())


def search_google(
    context: ToolContext, text: str, near: Point, radius_km: float, open_now: bool = False
) -> list[Spot] | None:
    """Search Google Places. Return None if it cannot be asked, so that a free source answers."""
    if not context.settings.google_places_api_key:
        return None
    try:
        return _paid_google(context).search(
            text, near, radius_km, context.chat.language, context.deadline, open_now
        )
    except Unavailable as error:
        log.warning("service failed", extra={"service": error.service, "cause": error.reason})
        return None


def _by_google_id(context: ToolContext, card: ShownSpot) -> Spot:
    try:
        google = _paid_google(context)
        return google.details(card.google_id, context.chat.language, context.deadline)
    except Unavailable as error:
        raise Unavailable(error.service, error.reason, place_link(card.google_id)) from None


def _paid_google(context: ToolContext) -> GooglePlaces:
    charge = Charge("google_places", "month", context.settings.monthly_paid_lookups)
    if context.store.counters.take(charge):
        raise Unavailable(SERVICE, "MONTHLY_PAID_LOOKUPS is used up")
    return context.providers[GooglePlaces]
