"""Tells when a place's name may be part of a dish: "eat turkey", 兰州拉面, "New York pizza"."""

import re
from dataclasses import replace
from itertools import pairwise

from agent.matcher.names import PLACE, POINTERS
from agent.matcher.reading import Piece, Reading
from agent.matcher.search_words import query_in

STYLE = "style"
"""Marks a name that may be a dish or its style. No lookup accounts for it."""
_EATERIES = ("food", "eat", "cafe", "bar")
_OBJECT_MARKS = ("を", "が")
_HAN_OR_KANA = re.compile("[ぁ-ヿ一-鿿]")


def with_dish_names(reading: Reading) -> Reading:
    """Return the reading with such names marked.

    One that is eaten, or stands beside another place, is no place at all. Any other may be either.
    """
    if not reading.names or not reading.has("spots") or not reading.has(*_EATERIES):
        return reading
    pieces = list(reading.pieces)
    for name in reading.places:
        if not name.means(PLACE) or _is_located(reading, name):
            continue
        is_one_of_two, kind = len(reading.places) > 1, _kind_touching(reading, name)
        if _is_eaten(reading, name) or (kind and is_one_of_two):
            pieces[name.position] = replace(name, meanings=frozenset({"unknown", STYLE}), kind="")
        elif kind and (name.kind == "country" or _may_be_one_dish(name, kind)):
            pieces[name.position] = replace(name, meanings=name.meanings | {STYLE})
        else:
            continue
        if kind:
            pieces[kind.position] = replace(kind, meanings=kind.meanings | {STYLE})
    return replace(reading, pieces=tuple(pieces))


def _is_located(reading: Reading, name: Piece) -> bool:
    before = [piece for piece in reading.pieces[: name.position] if piece.text.casefold() != "the"]
    return bool(before) and before[-1].means("located")


def _is_eaten(reading: Reading, name: Piece) -> bool:
    """Whether the name is the object of a verb such as "eat". Japanese puts the verb last."""
    fillers = ("browsing", "grammar")
    before = [piece for piece in reading.pieces[: name.position] if not piece.means(*fillers)]
    after = reading.pieces[name.position + 1 : name.position + 3]
    if len(after) == 2 and after[0].text in _OBJECT_MARKS:
        return after[1].means("verb")
    is_placed = bool(after) and after[0].means(*POINTERS) and bool(_HAN_OR_KANA.match(name.text))
    return bool(before) and before[-1].means("verb") and not is_placed


def _kind_touching(reading: Reading, name: Piece) -> Piece | None:
    """Return the kind of eatery right after the name, or the dish right before it."""
    for first, second in pairwise(reading.pieces):
        if first == name and second.means("spots") and not second.means("verb", *POINTERS):
            return second
        if second == name and _is_dish(first):
            return first
    return None


def _is_dish(piece: Piece) -> bool:
    # A chain's name has capitals, and is the same everywhere.
    return piece.means("food") and any(query_in(each).islower() for each in piece.meanings)


def _may_be_one_dish(name: Piece, kind: Piece) -> bool:
    """Whether they may be one phrase. In Chinese and Japanese, a space makes them two keywords."""
    first, second = sorted((name, kind), key=lambda piece: piece.start)
    return _is_dish(kind) and not (first.end < second.start and _HAN_OR_KANA.match(first.text))
