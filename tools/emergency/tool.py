"""The emergency card, which needs no network and no model."""

from dataclasses import replace

from domain.clock import Deadline
from domain.place import Place
from domain.results import AmbiguousPlace, ToolError
from language.folding import fold
from places.gazetteer import Gazetteer
from places.gazetteer_file import Spelling
from places.query import PlaceSearch
from places.whereabouts import USUAL_COUNTRIES
from tools.context import PlaceName, ToolContext
from tools.emergency.numbers import NUMBERS
from tools.emergency.results import COUNTRY_PREFIX, CountryNeeded, EmergencyHelp
from tools.tool import tool

MAX_LIKELY = 4
# For these the resolver falls back on home or on a place talked about, where the user may not be.
_NOT_NAMES = ("", "here", "there", "trip")
_WHERE_LINE_IS_USED = ("JP", "TW", "TH")


@tool(is_urgent=True, is_never_refused=True)
def show_emergency(
    context: ToolContext, location: PlaceName = "", ambulance_now: bool = False
) -> EmergencyHelp | CountryNeeded:
    """Ambulance and police numbers. location: only where the user says they are."""
    return replace(_help_at(context, location), ambulance_now=ambulance_now)


def _help_at(context: ToolContext, location: str) -> EmergencyHelp | CountryNeeded:
    if (country := location.removeprefix(COUNTRY_PREFIX)) != location and country in NUMBERS:
        return EmergencyHelp(country)
    if fold(location) in _NOT_NAMES or location.startswith("#"):
        return _from_chat(context)
    try:
        # With no time allowed, only the bundled names are tried.
        place = replace(context, deadline=Deadline.after(0)).places.resolve(location)
    except AmbiguousPlace as error:
        return _ask_country(context, *(each.country_code for each in error.candidates))
    except ToolError:
        return _ask_country(context)
    rivals = _namesakes_abroad(context, location, place.country_code)
    if rivals or not place.country_code:
        return _ask_country(context, place.country_code, *rivals)
    return EmergencyHelp(place.country_code, place)


def _namesakes_abroad(context: ToolContext, location: str, country: str) -> list[str]:
    """Return other countries with a place of this name, as the resolver's guess may be wrong."""
    search = PlaceSearch(context.providers[Gazetteer])
    matches = search.matches(search.parse(location))
    ours = [match.entry.prominence for match in matches if match.entry.country_code == country]
    return [
        match.entry.country_code
        for match in matches
        if match.entry.country_code != country
        and (
            match.spelling == Spelling.CURATED or match.entry.prominence > max(ours, default=0) - 1
        )
        and match.spelling != Spelling.ALIAS
    ]


def _from_chat(context: ToolContext) -> EmergencyHelp | CountryNeeded:
    pin, stop = context.chat.preferences.pin, _stop_today(context)
    if pin and pin.country_code:
        planned = stop.country_code if stop else ""
        differs = planned != pin.country_code and planned in NUMBERS
        return EmergencyHelp(pin.country_code, pin, "pin", planned if differs else "")
    if stop and stop.country_code:
        return EmergencyHelp(stop.country_code, stop, "trip")
    return _ask_country(context)


def _stop_today(context: ToolContext) -> Place | None:
    if trip := context.chat.preferences.trip:
        for stop in reversed(trip.stops):
            today = context.now().astimezone(stop.place.zone).date()
            if stop.first_day <= today:
                return trip.place_on(today)
    return None


def _ask_country(context: ToolContext, *candidates: str) -> CountryNeeded:
    chat = context.chat
    known = chat.preferences
    stops = [stop.place for stop in known.trip.stops] if known.trip else []

    def countries(*places: Place | None) -> list[str]:
        codes = (place.country_code for place in places if place)
        return [code for code in dict.fromkeys(codes) if code in NUMBERS]

    likely = [
        *(code for code in candidates if code in NUMBERS),
        *countries(known.pin, _stop_today(context)),
        # Few enough that home is not crowded out by places merely asked about.
        *countries(*chat.recent_places, *stops)[:2],
        *countries(known.home),
        USUAL_COUNTRIES.get(chat.language),
        *_WHERE_LINE_IS_USED,
    ]
    return CountryNeeded(tuple(dict.fromkeys(filter(None, likely)))[:MAX_LIKELY])
