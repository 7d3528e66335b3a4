"""Reads which hazards a question asks about, and whether it tells of one happening now."""

from functools import cache
from pathlib import Path

from language.folding import fold
from language.lexicon import Lexicon, best_reading, left_over, read_vocabulary

SUDDEN = ("tsunami", "earthquakes")
"""The hazards that call for action before any agency has reported them."""
_BESIDE = frozenset({"exclaimed", "filler"})
_LONGEST_ALARM = 60


def hazards_in(question: str) -> frozenset[str]:
    """Return the topics asked about, and "other" for a hazard that no feed covers."""
    words = _lexicon().find(fold(question))
    return frozenset(word.meaning.removeprefix("felt ") for word in words) - _BESIDE


def is_alarm(message: str, *, must_be_exclaimed: bool = False) -> bool:
    """Whether a message says no more than "earthquake" or "tsunami", as one does who feels it."""
    if len(message) > _LONGEST_ALARM:
        return False
    folded = fold(message)
    reading = best_reading(_lexicon().find(folded))
    meanings = {word.meaning for word in reading}
    hazards = {meaning.removeprefix("felt ") for meaning in meanings - _BESIDE}
    if not hazards or not hazards <= set(SUDDEN) or left_over(folded, reading):
        return False
    is_exclaimed = "!" in folded or not meanings.isdisjoint(("exclaimed", "felt earthquakes"))
    return is_exclaimed or not must_be_exclaimed


@cache
def _lexicon() -> Lexicon:
    return Lexicon(read_vocabulary(Path(__file__).with_name("hazards.toml")))
