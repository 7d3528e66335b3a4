"""How to get from one place to another."""

import logging
from dataclasses import replace
from datetime import datetime, time

from domain.place import Place
from domain.results import BadArguments, LocationNeeded, ToolError, Unavailable
from language.dates import clock_time
from language.folding import fold
from places.by_name import FarFetchedPlace
from places.gazetteer import SAME_POINT_KM, Gazetteer
from places.hints import without_hint
from places.namesakes import NEARBY_KM
from places.nearness import is_same_metro_area, is_same_town
from places.saved import operators_place, saved_entry
from places.whereabouts import likely_zone, whereabouts
from tools.context import DayPhrase, PlaceName, ToolContext
from tools.directions.estimate import is_across_water, is_on_other_land, rough_time
from tools.directions.for_driver import for_driver
from tools.directions.results import AddressDirections, Directions, WrittenAddress
from tools.directions.status_pages import status_page
from tools.directions.timetable import Journey, Timetable
from tools.notebook.locating import SAME_SPOT_KM
from tools.notebook.map_links import find_map_link
from tools.spots.recommended import has_explained_here, is_operators
from tools.spots.spot import is_exact
from tools.tool import tool

_USUAL_START_HOUR = 9

log = logging.getLogger(__name__)


@tool(may_end_turn=True)
def get_directions(
    context: ToolContext,
    location: PlaceName,
    to_location: PlaceName,
    day: DayPhrase = "",
    arrive_by: bool = False,
) -> Directions | AddressDirections:
    """Route, travel time, train status, taxi card. `day` may hold a time. Reach a flight 3 hours
    early (domestic 90 minutes), and say so."""
    is_from_here = fold(location) in ("here", "")
    end = _end(context, to_location) if is_from_here else _end_of(context, to_location, location)
    hotel = _hotel_for_here(context, end) if is_from_here else None
    start = hotel or (
        _here(context, end) if is_from_here else _end_of(context, location, to_location)
    )
    address = ""
    if isinstance(start, WrittenAddress) and (town := _town_to_leave(context, location, end)):
        address, start = start.address, town
    if isinstance(start, WrittenAddress) or isinstance(end, WrittenAddress):
        return _by_address(context, start, end, day, arrive_by)
    if start and start.distance_km(end) <= SAME_POINT_KM:
        start = None
    now = context.now_at(end if arrive_by or not start else start)
    directions = Directions(
        start,
        end,
        now,
        _moment(context, day, now, arrive_by),
        arrive_by,
        for_driver(context, end),
        status_page(start, end),
        starts_at_phone=bool(hotel) or (is_from_here and not (start and is_exact(start))),
        hotel_address=address,
        starts_at_hotel=bool(hotel),
        starts_at_operator=is_from_here and start is not None and is_operators(context, start),
        has_explained_here=has_explained_here(context),
    )
    if start is None:
        return directions
    if journey := _journey(context, start, directions):
        is_public = context.providers[Timetable].is_transitous
        has_ferry = any(ride.mode == "FERRY" for ride in journey.rides)
        return replace(
            directions,
            journey=journey,
            is_from_transitous=is_public,
            is_across_water=has_ferry and is_on_other_land(start, end),
        )
    if is_across_water(start, end):
        return replace(directions, is_across_water=True)
    if is_on_other_land(start, end):
        return replace(directions, is_on_other_land=True)
    return replace(directions, rough=rough_time(start, end, context.providers[Gazetteer]))


def _by_address(
    context: ToolContext,
    start: Place | WrittenAddress | None,
    end: Place | WrittenAddress,
    day: str,
    arrive_by: bool,
) -> AddressDirections:
    zones = [each.zone for each in (end, start) if isinstance(each, Place)]
    now = context.now().astimezone(zones[0] if zones else likely_zone(context.chat, context.now()))
    shown = (
        for_driver(context, end)
        if isinstance(end, Place)
        else tuple(dict.fromkeys((end.name, end.address)))
    )
    moment = _moment(context, day, now, arrive_by)
    return AddressDirections(start, end, shown, now, moment, arrive_by)


def _end_of(context: ToolContext, location: str, other: str) -> Place | WrittenAddress:
    """Return one end of a journey. An obscure place needs no confirming if the other is near it."""
    try:
        return _end(context, location)
    except FarFetchedPlace as doubt:
        [place] = doubt.candidates
        try:
            beside = _end(context, other)
        except FarFetchedPlace as other_doubt:
            [beside] = other_doubt.candidates
        except ToolError:
            raise doubt from None
        else:
            if isinstance(beside, Place) and beside.country_code == place.country_code:
                return place
        if isinstance(beside, Place) and beside.distance_km(place) <= NEARBY_KM:
            return place
        raise


def _end(context: ToolContext, location: str) -> Place | WrittenAddress:
    saved = saved_entry(context.chat.preferences.notebook, location, None, context.now())
    town = context.places.hotel_stand_in(location)
    if saved and (saved.address or town) and not saved.place:
        by_name = f"{saved.title}, {town.name}" if town else saved.title
        address = by_name if not saved.address or find_map_link(saved.address) else saved.address
        ours = operators_place(context.providers, context.chat, location, None)
        return ours or WrittenAddress(saved.title, without_hint(address))
    return (saved and saved.place) or context.places.resolve(location)


def _town_to_leave(
    context: ToolContext, location: str, end: Place | WrittenAddress
) -> Place | None:
    """Return the town of a hotel that has no position, if the journey goes well beyond it."""
    town = context.places.hotel_stand_in(location)
    return town if town and isinstance(end, Place) and not is_same_town(town, end) else None


def _here(context: ToolContext, end: Place | WrittenAddress) -> Place | None:
    """Return where the user is. A town's centre is no start for a journey inside that town."""
    try:
        here = context.places.resolve("here")
    except LocationNeeded:
        return None
    is_elsewhere = isinstance(end, Place) and not is_same_metro_area(here, end)
    return here if is_exact(here) or is_elsewhere else None


def _hotel_for_here(context: ToolContext, end: Place | WrittenAddress) -> Place | None:
    """Return tonight's hotel, if nothing says better where the user is and it is not the goal."""
    saved, now = context.chat.preferences, context.now()
    entry, here = saved_entry(saved.notebook, "hotel", None, now), whereabouts(context.chat, now)
    if not (entry and (hotel := entry.place) and isinstance(end, Place)) or saved.pin:
        return None
    if hotel.distance_km(end) <= SAME_SPOT_KM or (here and is_operators(context, here)):
        return None
    today = context.now_at(hotel).date()
    if entry.start and not entry.start.day <= today <= (entry.last_day or today):
        return None
    town = saved.trip and saved.trip.place_at(now)
    # On a day trip they are far from it. With no trip, only its dates say that they are there.
    is_there = is_same_town(town, hotel) if town else bool(entry.start)
    return hotel if is_there else None


def _moment(context: ToolContext, day: str, now: datetime, arrive_by: bool) -> datetime:
    days, clock, words = context.days(day, now), clock_time(day), context.words
    if arrive_by and clock is None:
        unsaid = words("Please tell me what time you need to arrive.")
        raise BadArguments('arrive_by needs a time in `day`: "friday 14:30".', unsaid)
    if clock is None and days.first <= now.date() <= days.last and not days.hours:
        return now
    usual = time(days.hours.start if days.hours else _USUAL_START_HOUR)
    moment = datetime.combine(days.first, clock or usual, now.tzinfo)
    is_under_way = days.first == now.date() and now.hour in (days.hours or ())
    if moment < now and (arrive_by or not is_under_way):
        over = words("That time has already passed there.")
        raise BadArguments(f"That time is over; it is {now:%Y-%m-%d %H:%M} there.", over)
    return max(moment, now)


def _journey(context: ToolContext, start: Place, asked: Directions) -> Journey | None:
    if not context.settings.transit_url or {start.kind, asked.end.kind} & {"region", "country"}:
        return None
    try:
        timetable = context.providers[Timetable]
        return timetable.best(start, asked.end, asked.moment, asked.arrive_by, context.deadline)
    except Unavailable as error:
        log.warning("service failed", extra={"service": error.service, "cause": error.reason})
        return None
