"""Reads which kinds of help a message needs."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from language.folding import fold
from language.lexicon import Lexicon, Word, best_reading, read_vocabulary
from tools.emergency.patterns import constructions_in, with_spoken_forms

Need = Literal["fire", "gas", "ambulance", "police", "passport"]
NEEDS: tuple[Need, ...] = get_args(Need)
"""The most pressing first."""
NEED_WORDS = Path(__file__).with_name("needs.toml")
_LINK = re.compile(
    r"(?: (?:is|are|has|have|got|just|been|my|our|the|a|little|\d+"
    r"|мо[а-я]+|наш[а-я]*|сво[а-я]+))* ?"
    r"|[がはを]|も|我的?|突然|好像|走|ของ(?:ฉัน|ผม|เรา)|ฉัน|ผม"
)
# Nothing follows that could be what was lost.
_CLAUSE_ENDS = re.compile(
    r"$|\s?[^\w\s']| (?:in|at|on|near|since|and|anywhere|for|help|please|what|в|во|на|уже|и|что)\b"
    r"|(?<=[^a-zа-я])(?:\s|[了啦啊ぁ-ゖ]|怎么|ไป|ตัว|ที่|ใน|ค่ะ|ครับ|ช่วย|ทํา|เลย)"
)


def needs_among(meanings: Collection[str]) -> list[Need]:
    """Return the needs that these meanings of `needs.toml` show, the most pressing first."""
    needs = [need for need in NEEDS if f"{need} crisis" in meanings]
    # An ambulance leads the general card anyway, and its name alone is no reason for "call now".
    if not needs and "ambulance service" not in meanings:
        needs = [need for need in NEEDS if f"{need} service" in meanings]
        if not needs and "flames" in meanings:
            needs = ["fire"]
    if "passport" in meanings and any(each in meanings for each in ("lost", "mislaid", "theft")):
        return [*needs, "passport"]
    is_for_police = is_police_matter(meanings) and "ambulance service" not in meanings
    return needs or (["police"] if is_for_police else [])


def is_police_matter(meanings: Collection[str]) -> bool:
    """Return whether the meanings tell of a theft, a missing person or a threat."""
    is_threat = sum(each in meanings for each in ("stranger", "menace", "fear")) > 1
    is_threat |= "someone" in meanings and "menace" in meanings
    return is_threat or "astray" in meanings or "theft" in meanings


def meanings_of(words: Sequence[Word], folded: str) -> set[str]:
    """Return the words' meanings, with "astray" if it is a person who is lost, and not a hat."""
    people = [word for word in words if word.meaning == "person"]
    pairs = (sorted((word, each)) for word in words if word.meaning == "lost" for each in people)
    is_astray = any(
        _LINK.fullmatch(folded, first.end, second.start) and _CLAUSE_ENDS.match(folded, second.end)
        for first, second in pairs
    )
    return {word.meaning for word in words} | ({"astray"} if is_astray else set())


def needs_in(text: str) -> list[Need]:
    folded = fold(text)
    crises = [word for word in constructions_in(folded) if word.meaning != "dial"]
    words = best_reading([*_lexicon().find(folded), *crises])
    return needs_among(meanings_of(words, folded))


@cache
def _lexicon() -> Lexicon:
    return Lexicon(with_spoken_forms(read_vocabulary(NEED_WORDS)))
