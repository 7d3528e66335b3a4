"""Which language a message asks to be answered in."""

import unicodedata

from domain.language import Language
from language.detection import detect_language
from language.folding import fold
from places.gazetteer import Gazetteer

# Smaller places share their names with too many ordinary words.
_WELL_KNOWN = 4.7


def language_of(text: str, known: Language | None, gazetteer: Gazetteer) -> Language | None:
    """Travellers write a place as its own signs do, which says nothing of their language."""
    detected = detect_language(text, known)
    if known is None or detected == known:
        return detected
    letters = list(" ".join(unicodedata.normalize("NFKC", text[:200]).split()))
    folded = fold("".join(letters))
    if len(folded) != len(letters):
        return detected
    for mention in gazetteer.mentions(folded):
        if mention.prominence >= _WELL_KNOWN:
            letters[mention.start : mention.end] = " " * (mention.end - mention.start)
    rest = "".join(letters)
    is_one_kanji = sum(map(str.isalpha, rest)) == 1 and any("一" <= each <= "鿿" for each in rest)
    return known if is_one_kanji else detect_language(rest, known)
