"""Tells whether an unknown word is probably a day, so that it is never looked up as a place."""

import re
from difflib import get_close_matches
from functools import cache

from language.day_words import VOCABULARY
from language.folding import fold
from language.lexicon import read_vocabulary

_DAY_SIGNS = re.compile(r"\d|.[天日周曜晚月年]$|曜|วัน|\b(?:day|week|month|year)s?\b|недел")
_WORD = re.compile("[a-zа-яก-๎]{5,}")


@cache
def _day_words() -> list[str]:
    phrases = read_vocabulary(VOCABULARY / "days.toml", VOCABULARY / "weekdays.toml")
    return list({word for phrase, _ in phrases for word in _WORD.findall(fold(phrase))})


def resembles_day(folded: str) -> bool:
    """Return whether the text is built like a day (名天), or is a slip away from one (tomorrw)."""
    return bool(_DAY_SIGNS.search(folded)) or any(
        get_close_matches(word, _day_words(), n=1, cutoff=0.82)
        for word in _WORD.findall(folded)[:3]
    )
