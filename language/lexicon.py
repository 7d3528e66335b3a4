"""Finds known phrases in folded text, in scripts written with and without spaces.

In a phrase, a final `*` stands for a word ending, and a slot character (such as `#`) for any
phrase of that slot's own lexicon. A space counts only between two spaced letters or two digits.
"""

import re
import sys
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from language.folding import fold

NUMBER = "#"
_MEANING = ""
_SPACED = frozenset("*abcdefghijklmnopqrstuvwxyzабвгдежзийклмнопрстуфхцчшщъыьэюя")
_DIGITS = re.compile(r"\d{1,4}(?!\d)")
# Letters, digits, katakana, or a Thai consonant with a vowel or mark on either side of it.
_INSIDE_A_WORD = re.compile(r"[a-zа-я]{2}|\d\d|[ァ-ヴー]{2}|[เ-ไ][ก-ฮ]|[ก-๎][ะ-ฺ็-๎]")
_STRETCH = re.compile(r"[^\W_](?:.*[^\W_])?[ั-๎]*")
_ENDING = re.compile("[a-zа-я]{0,4}")


class Word(NamedTuple):
    start: int
    end: int
    meaning: str
    numbers: tuple[int, ...] = ()
    """What filled the phrase's slots."""


def read_vocabulary(*paths: Path) -> Iterator[tuple[str, str]]:
    """Yield (phrase, meaning) from TOML tables of `meaning = "phrase, phrase"`."""
    for path in paths:
        for table in tomllib.loads(path.read_text("utf-8")).values():
            for meaning, phrases in table.items():
                yield from ((phrase, meaning) for phrase in phrases.split(",") if phrase.strip())


def _are_joined(left: str, right: str) -> bool:
    return (left in _SPACED and right in _SPACED) or (left.isdigit() and right.isdigit())


def _is_edge(text: str, at: int) -> bool:
    return at == 0 or not _INSIDE_A_WORD.match(text, at - 1)


def _is_optional_space(text: str, at: int) -> bool:
    return text[at] == " " and not _are_joined(text[at - 1], text[at + 1 : at + 2])


def _with_shared_endings(node: dict[str, Any], seen: dict[Any, dict[str, Any]]) -> dict[str, Any]:
    """Return the tree with each set of equal branches stored once, to save memory."""
    shared = {
        sys.intern(key): child if key == _MEANING else _with_shared_endings(child, seen)
        for key, child in node.items()
    }
    shape = tuple((key, child if key == _MEANING else id(child)) for key, child in shared.items())
    return seen.setdefault(shape, shared)


class Lexicon:
    def __init__(
        self, phrases: Iterable[tuple[str, str]], slots: Mapping[str, "Lexicon"] | None = None
    ) -> None:
        self._slots = slots or {}
        self._root: dict[str, Any] = {}
        for phrase, meaning in phrases:
            node, folded = self._root, fold(phrase)
            for at, character in enumerate(folded):
                if not _is_optional_space(folded, at):
                    node = node.setdefault(character, {})
            node[_MEANING] = meaning
        self._root = _with_shared_endings(self._root, {})
        self._first_characters = set(self._root).union(
            *(slot._root for slot in self._slots.values())
        )

    def find(self, text: str) -> list[Word]:
        """Return every phrase in `text`, overlapping ones included."""
        return [
            word
            for start, character in enumerate(text)
            if (character in self._first_characters or character.isdigit())
            and _is_edge(text, start)
            for word in self._walk(self._root, text, start, start, ())
        ]

    def _walk(
        self, node: dict[str, Any], text: str, start: int, at: int, numbers: tuple[int, ...]
    ) -> Iterator[Word]:
        while True:
            if _MEANING in node and _is_edge(text, at):
                yield Word(start, at, node[_MEANING], numbers)
            if "*" in node and (ending := _ENDING.match(text, at)):
                yield from self._walk(node["*"], text, start, ending.end(), numbers)
            if at == len(text):
                return
            # Beside a slot or an ending, the phrase holds no space even where the text must.
            resumed = at + (text[at] == " " and " " not in node)
            for mark, slot in self._slots.items():
                if mark in node:
                    begin = at + (text[at] == " ")
                    for end, number in slot._numbers_at(text, begin, mark == NUMBER):
                        yield from self._after_slot(node[mark], text, start, end, *numbers, number)
            if resumed > at and not _is_optional_space(text, at):
                return
            if text[resumed] not in node or text[resumed] in self._slots or text[resumed] == "*":
                return
            node, at = node[text[resumed]], resumed + 1

    def _after_slot(
        self, node: dict[str, Any], text: str, start: int, at: int, *numbers: int
    ) -> Iterator[Word]:
        yield from self._walk(node, text, start, at, numbers)
        if text[at : at + 1] == " " and not _is_optional_space(text, at):
            words = self._walk(node, text, start, at + 1, numbers)
            yield from (word for word in words if word.end > at + 1)

    def _numbers_at(self, text: str, at: int, takes_digits: bool) -> Iterator[tuple[int, int]]:
        if takes_digits and (digits := _DIGITS.match(text, at)):
            yield digits.end(), int(digits[0])
        elif text[at] in self._root:
            for word in self._walk(self._root, text, at, at, ()):
                yield word.end, int(word.meaning)


def best_reading(words: Iterable[Word]) -> list[Word]:
    """Choose the non-overlapping words that cover most text: longer ones, then earlier given."""
    chains: dict[int, tuple[int, Any]] = {}
    best: tuple[int, Any] = (0, None)
    for word in sorted(words, key=lambda word: word.start):
        for end in [end for end in chains if end <= word.start]:
            best = max(best, chains.pop(end), key=lambda chain: chain[0])
        score = best[0] + (word.end - word.start) * 4 - 1
        if score > chains.get(word.end, (0,))[0]:
            chains[word.end] = (score, (word, best[1]))
    _, link = max([best, *chains.values()], key=lambda chain: chain[0])
    reading = []
    while link:
        word, link = link
        reading.append(word)
    return reading[::-1]


def left_over(text: str, reading: Iterable[Word]) -> list[Word]:
    """Return the stretches of letters and digits that no word of the reading covers."""
    edges = [0, *(edge for word in reading for edge in (word.start, word.end)), len(text)]
    gaps = zip(edges[::2], edges[1::2], strict=True)
    return [Word(*found.span(), "") for gap in gaps if (found := _STRETCH.search(text, *gap))]
