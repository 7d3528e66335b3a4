"""Finds the stops that the user named."""

from collections.abc import Sequence
from dataclasses import replace

from domain.place import Place, Point
from domain.results import AmbiguousPlace, LocationNeeded, Unavailable, UnknownPlace
from language.folding import fold
from tools.context import ToolContext
from tools.spots.kinds import kind_of_name
from tools.spots.shown import card_number, shown_spot
from tools.spots.spot import Spot

DAY_TRIP_KM = 80
_SAME_PLACE_KM = 0.2
_SHORTEST_PART = 3


def named_stop(context: ToolContext, name: str, city: Place, famous: Sequence[Spot]) -> Spot | None:
    """Find the stop that `name` means. Return None if it is unknown or too far from `city`."""
    if (number := card_number(name)) is not None:
        return shown_spot(context, number)
    # As in "清水寺 (Kiyomizu-dera, JP)".
    written, _, hint = fold(name).partition("(")
    spellings = {written.strip(), hint.partition(",")[0].strip(" )")} - {""}
    if same := next((spot for spot in famous if fold(spot.name) in spellings), None):
        return same
    parts = [each for each in spellings if len(each) >= _SHORTEST_PART and each != fold(city.name)]
    longer = [spot for spot in famous if any(part in fold(spot.name) for part in parts)]
    if len(longer) == 1:
        return longer[0]
    if not (place := _place(context, name, city)):
        return None
    return spot_at(place, name, famous)


def spot_at(place: Place, name: str, famous: Sequence[Spot]) -> Spot:
    """Make a stop of a place. Its kind comes from its name, or from a sight on the same spot."""
    kind = kind_of_name(name) or kind_of_name(place.name)
    spot = Spot(place.name, Point(place.latitude, place.longitude), kind=kind)
    same_spot = next(
        (each for each in famous if place.distance_km(each.point) < _SAME_PLACE_KM), None
    )
    return replace(spot, kind=same_spot.kind) if same_spot and not spot.kind else spot


def _place(context: ToolContext, name: str, city: Place) -> Place | None:
    if context.places.hotel_stand_in(name):
        return None
    try:
        place = context.places.resolve(name)
    except AmbiguousPlace as error:
        place = min(error.candidates, key=city.distance_km)
    except (UnknownPlace, LocationNeeded, Unavailable):
        return None
    # For a name it cannot place, the resolver may offer the city around it.
    return place if 0 < city.distance_km(place) <= DAY_TRIP_KM else None
