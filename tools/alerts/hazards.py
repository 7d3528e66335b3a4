"""Reads which hazards a question asks about."""

from functools import cache
from pathlib import Path

from language.folding import fold
from language.lexicon import Lexicon, read_vocabulary


def hazards_in(question: str) -> frozenset[str]:
    """Return the topics asked about, and "other" for a hazard that no feed covers."""
    return frozenset(word.meaning for word in _lexicon().find(fold(question)))


@cache
def _lexicon() -> Lexicon:
    return Lexicon(read_vocabulary(Path(__file__).with_name("hazards.toml")))
