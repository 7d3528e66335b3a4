"""Tells another spelling of a town's name from another place's name that is listed under it.

GeoNames files a municipality's name under one of its hamlets, and old names beside present ones,
with nothing to say which is which: "Taketomi" is under Shirahama, two islands away.
"""

import re
from difflib import SequenceMatcher

from places.gazetteer import NameMatch
from places.gazetteer_file import Spelling, name_in
from places.namesakes import LARGE_CITY
from places.spelling import name_key, plainer_names

_LEAST_LIKENESS = 0.75


def is_borrowed(match: NameMatch, written: str) -> bool:
    """Whether a name in Latin letters finds a town only as an alias that is unlike its own name.

    A large city's other names are trusted, since people do write Bombay and Firenze.
    """
    entry = match.entry
    if match.spelling != Spelling.ALIAS or entry.kind != "city" or entry.prominence >= LARGE_CITY:
        return False
    keys = [name_key(each) for each in plainer_names(written)]
    own = name_in(entry.names, "en")
    return name_key(written).isascii() and not any(_spells(key, own) for key in keys)


def _spells(key: str, name: str) -> bool:
    whole, first_word = name_key(name), name_key(re.split("[ -]", name)[0])
    if key.startswith(whole) or whole.startswith(key):
        return True
    return any(
        SequenceMatcher(None, key, each).ratio() >= _LEAST_LIKENESS for each in (whole, first_word)
    )
