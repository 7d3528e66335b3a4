"""Decides which of several places with one name a chat means."""

import math
from collections.abc import Sequence

from domain.chat import Chat
from domain.place import Place
from language.folding import fold
from places.gazetteer import NameMatch
from places.gazetteer_file import Entry, Spelling, name_in
from places.whereabouts import USUAL_COUNTRIES

# Scores are in powers of ten of population: a bonus of 1 outweighs a town ten times the size.
SPELLING_BONUS = {Spelling.ALIAS: -1.0, Spelling.MAIN: 0.0, Spelling.CURATED: 1.0}
LANGUAGE_BONUS = 0.7
COUNTRY_BONUS = 0.6
NEARBY_BONUS = 2.2
SAME_PLACE_BONUS = 5.0
CLEAR_LEAD = 0.6
CLEAR_LEAD_OVER_FAMOUS = 1.25
VILLAGE = 3.8
SMALL_TOWN = 4.7
LARGE_CITY = 5.7
NEARBY_KM = 80
SAME_SPOT_KM = 0.05
SAME_WEATHER_KM = 20
MAX_OFFERED = 4


def likeliest(matches: Sequence[NameMatch], chat: Chat, written: str = "") -> list[Entry]:
    """Return the one place meant if that is clear, or else the candidates, likeliest first.

    Names match whatever their spacing, so one of like size that is spelt as `written` is a rival.
    """
    matches = _distinct(matches)
    if len(matches) == 1:
        return [matches[0].entry]
    known = _known_places(chat)
    # Only the first such place counts, so that an old topic cannot cancel the present one.
    anchor = next(
        (place for place in known if any(_is_near(match.entry, place) for match in matches)), None
    )
    has_famous = any(match.spelling == Spelling.CURATED for match in matches)

    def score(match: NameMatch) -> float:
        entry = match.entry
        points = entry.prominence + SPELLING_BONUS[match.spelling]
        if entry.country_code == USUAL_COUNTRIES.get(chat.language):
            points += LANGUAGE_BONUS
        if known and entry.country_code == known[0].country_code:
            points += COUNTRY_BONUS
        if anchor and _is_near(entry, anchor):
            if entry.distance_km(anchor) < SAME_SPOT_KM:
                points += SAME_PLACE_BONUS
            # After Tokyo, 長崎 is still the city, though a Tokyo neighbourhood shares its name.
            elif (
                match.spelling == Spelling.CURATED
                or entry.prominence >= SMALL_TOWN
                or not has_famous
            ):
                points += NEARBY_BONUS
        return points

    best, *others = sorted(matches, key=score, reverse=True)
    # Being near is never enough to displace a famous place unasked.
    is_only_near = anchor and SAME_SPOT_KM <= best.entry.distance_km(anchor) <= NEARBY_KM
    is_obscure = is_only_near and best.spelling != Spelling.CURATED
    over_famous = math.inf if is_obscure else CLEAR_LEAD_OVER_FAMOUS
    rivals = [
        match.entry
        for match in others
        if score(best) - score(match)
        < (over_famous if match.spelling == Spelling.CURATED else CLEAR_LEAD)
        or (is_obscure and _is_far_larger(match, best))
        or _is_better_spelt(match.entry, best.entry, written)
    ]
    return [best.entry, *rivals][:MAX_OFFERED]


def is_doubtful(entry: Entry, chat: Chat, has_country: bool) -> bool:
    """Whether a place is so small that the user may mean a famous namesake that is not listed."""
    if any(_is_near(entry, place) for place in _known_places(chat)):
        return False
    is_expected = has_country or entry.country_code == USUAL_COUNTRIES.get(chat.language)
    return entry.prominence < (VILLAGE if is_expected else SMALL_TOWN)


def is_far_fetched(entry: Entry, is_alias: bool, chat: Chat) -> bool:
    """Whether a place is so obscure, and so far from the chat, that the user must confirm it."""
    fame = entry.prominence + (SPELLING_BONUS[Spelling.ALIAS] if is_alias else 0)
    if fame >= SMALL_TOWN or entry.kind == "airport":
        return False
    known, saved = _known_places(chat), chat.preferences
    if any(entry.country_code == place.country_code or _is_near(entry, place) for place in known):
        return False
    # Mere talk of other places does not say where a chat is, but is enough to doubt an alias.
    return bool(saved.pin or saved.trip or chat.default_place or (is_alias and known))


def _is_far_larger(match: NameMatch, other: NameMatch) -> bool:
    least = max(LARGE_CITY, other.entry.prominence + CLEAR_LEAD)
    return match.spelling != Spelling.ALIAS and match.entry.prominence >= least


def _is_better_spelt(entry: Entry, other: Entry, written: str) -> bool:
    ours, theirs = (fold(name_in(each.names, "en")) for each in (entry, other))
    wanted = fold(written)
    is_respaced = theirs != wanted and theirs.replace(" ", "") == wanted.replace(" ", "")
    return ours == wanted and is_respaced and entry.prominence > other.prominence - CLEAR_LEAD


def _known_places(chat: Chat) -> list[Place]:
    """Return the places that the chat is connected to, the strongest evidence first."""
    saved = chat.preferences
    stops = saved.trip.places if saved.trip else []
    recent = chat.recent_places
    places = (*recent[:1], *stops, saved.pin, *recent[1:], chat.default_place, saved.home)
    return [place for place in places if place]


def _is_near(entry: Entry, place: Place) -> bool:
    return place.kind != "country" and entry.distance_km(place) <= NEARBY_KM


def _distinct(matches: Sequence[NameMatch]) -> list[NameMatch]:
    """Drop near-duplicates, such as a city's own prefecture or a second entry for one town."""
    kept: list[NameMatch] = []
    for match in sorted(matches, key=_precedence):
        if not any(_is_duplicate(other.entry, match.entry) for other in kept):
            kept.append(match)
    return kept


def _precedence(match: NameMatch) -> tuple[int, bool, float]:
    return -match.spelling, bool(match.entry.seat_names), -match.entry.prominence


def _is_duplicate(entry: Entry, other: Entry) -> bool:
    if entry.country_code != other.country_code:
        return False
    is_its_region = bool(entry.seat_names or other.seat_names) and entry.division == other.division
    return is_its_region or entry.distance_km(other) <= SAME_WEATHER_KM
