"""Reads which kinds of help a message needs."""

from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from language.folding import fold
from language.lexicon import Lexicon, best_reading, read_vocabulary

Need = Literal["fire", "ambulance", "police", "passport"]
NEEDS: tuple[Need, ...] = get_args(Need)
"""The most pressing first."""
NEED_WORDS = Path(__file__).with_name("needs.toml")


def needs_among(meanings: Collection[str]) -> list[Need]:
    """Return the needs that these meanings of `needs.toml` show, the most pressing first."""
    needs = [need for need in NEEDS if f"{need} crisis" in meanings]
    # An ambulance leads the general card anyway, and its name alone is no reason for "call now".
    if not needs and "ambulance service" not in meanings:
        needs = [need for need in NEEDS if f"{need} service" in meanings]
    return [*needs, "passport"] if "passport" in meanings and "lost" in meanings else needs


def needs_in(text: str) -> list[Need]:
    return needs_among({word.meaning for word in best_reading(_lexicon().find(fold(text)))})


@cache
def _lexicon() -> Lexicon:
    return Lexicon(read_vocabulary(NEED_WORDS))
