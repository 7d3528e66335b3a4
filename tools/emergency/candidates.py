"""Turns a place, or a name for one, into the countries whose numbers it may call for."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from domain.clock import Deadline
from domain.place import Place
from domain.results import AmbiguousPlace, ToolError
from language.folding import fold
from places.gazetteer import Gazetteer
from places.gazetteer_file import Spelling
from places.query import PlaceSearch
from tools.context import ToolContext
from tools.emergency.results import COUNTRY_PREFIX, Basis, EmergencyHelp

# For these the resolver falls back on home or on a place talked about, where the user may not be.
_NOT_NAMES = ("", "here", "there", "trip", "home")

Candidates = list[EmergencyHelp]


def candidates_at(place: Place | None, basis: Basis) -> Candidates:
    return [EmergencyHelp(place.country_code, place, basis)] if place and place.country_code else []


def countries_of(candidates: Iterable[EmergencyHelp]) -> list[str]:
    return list(dict.fromkeys(each.country for each in candidates))


def candidates_named(location: str, context: ToolContext) -> Candidates:
    """Return a candidate for each country that a name may mean, using no network."""
    gazetteer = context.providers[Gazetteer]
    if (country := location.removeprefix(COUNTRY_PREFIX)) != location:
        return [EmergencyHelp(country)] if gazetteer.coded(country) else []
    if fold(location) in _NOT_NAMES or location.startswith("#"):
        return []
    try:
        place = replace(context, deadline=Deadline.after(0)).places.resolve(location)
    except AmbiguousPlace as error:
        return [found for each in error.candidates for found in candidates_at(each, "named")]
    except ToolError:
        return []
    rivals = _namesakes_abroad(location, place.country_code, PlaceSearch(gazetteer))
    return candidates_at(place, "named") + [EmergencyHelp(code) for code in rivals]


def _namesakes_abroad(location: str, country: str, search: PlaceSearch) -> Iterator[str]:
    """Yield other countries with a place of this name that is about as well known."""
    matches = search.matches(search.parse(location))
    ours = [match for match in matches if match.entry.country_code == country]
    prominence = max((match.entry.prominence for match in ours), default=0)
    # Size alone does not rival a place that travellers know: Bali is not the town in India.
    is_famous = any(match.spelling == Spelling.CURATED for match in ours)
    for match in matches:
        is_as_large = match.entry.prominence > prominence - (0 if is_famous else 1)
        is_rival = match.spelling == Spelling.CURATED or (match.spelling and is_as_large)
        if is_rival and match.entry.country_code != country:
            yield match.entry.country_code
