"""Tells a place where an emergency may be from a street or a shop that bears its name."""

import re
from collections.abc import Iterator
from dataclasses import replace

from language.folding import fold
from places.gazetteer import Gazetteer
from places.named import VENUE, NamedPlace, places_named
from places.query import WELL_KNOWN

# 在北京酒店 is as likely a hotel in Beijing as the Beijing Hotel.
_MAY_BE_IN_IT = re.compile(
    fold("酒店|飯店|路[上邊]|街[上頭]|人") + "| (?:hotel|hostel|station|airport)"
)
_RUSSIAN_LOCATIVE = re.compile(r"\b(?:во?|на) (([а-я]{3,})([кцт])е)\b")


def places_in_cry(text: str, gazetteer: Gazetteer) -> list[NamedPlace]:
    """Return the places named. Any after "in" is a scene, unless it is plainly a venue's name."""
    folded = fold(text)
    named = places_named(text, gazetteer)
    starts = {place.start for place in named}
    named += [each for each in _with_lost_vowel(folded, gazetteer) if each.start not in starts]
    return [
        replace(place, is_scene=True) if place.follows_in and not is_venue(place, text) else place
        for place in named
    ]


def is_venue(place: NamedPlace, text: str) -> bool:
    """Return whether the name is part of a street's or a shop's: 南京東路, "at Paris Baguette"."""
    folded, written = fold(text), " ".join(text.split())
    if _MAY_BE_IN_IT.match(folded, place.end):
        return False
    if VENUE.match(folded, place.end):
        return True
    runs_on = re.match(" [A-Z][a-z]", written[place.end :])
    return bool(runs_on) and folded.endswith("at ", 0, place.start)


def _with_lost_vowel(folded: str, gazetteer: Gazetteer) -> Iterator[NamedPlace]:
    """Find the Russian names that lose their last vowel when declined: в Египте, в Череповце."""
    for found in _RUSSIAN_LOCATIVE.finditer(folded):
        for name in (found[2] + vowel + found[3] for vowel in "ео"):
            is_known = any(each.entry.prominence >= WELL_KNOWN for each in gazetteer.named(name))
            if is_known:
                is_denied = bool(re.search(r"\bне $", folded[: found.start()]))
                yield NamedPlace(name, *found.span(1), not is_denied, is_denied=is_denied)
