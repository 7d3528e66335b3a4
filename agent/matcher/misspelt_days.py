"""Tells whether an unknown word is probably a day, so that it is never looked up as a place."""

import re
from difflib import get_close_matches
from functools import cache

from language.day_words import VOCABULARY
from language.folding import fold
from language.lexicon import read_vocabulary

_DAY_SIGNS = re.compile(r"\d|.[天日周曜晚月年]$|曜|วัน|\b(?:day|week|month|year)s?\b|недел")
_WORD = re.compile("[a-zа-яก-๎]{5,}")
_LIKENESS = 0.82


@cache
def _day_words() -> dict[str, int]:
    """Return each word with its letters."""
    phrases = read_vocabulary(VOCABULARY / "days.toml", VOCABULARY / "weekdays.toml")
    return {word: _letters(word) for phrase, _ in phrases for word in _WORD.findall(fold(phrase))}


def _letters(word: str) -> int:
    """Return the set of a word's letters, as bits."""
    return sum({1 << ord(letter) % 256 for letter in word})


def _is_slip(word: str) -> bool:
    # difflib is slow. Each letter that only one word has is a mismatch, which rules most out.
    letters, slack = _letters(word), 1 - _LIKENESS
    near = [
        day
        for day, its in _day_words().items()
        if (letters ^ its).bit_count() <= slack * (len(word) + len(day))
    ]
    return bool(near and get_close_matches(word, near, n=1, cutoff=_LIKENESS))


def resembles_day(folded: str) -> bool:
    """Return whether the text is built like a day (名天), or is a slip away from one (tomorrw)."""
    return bool(_DAY_SIGNS.search(folded)) or any(map(_is_slip, _WORD.findall(folded)[:3]))
