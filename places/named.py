"""Finds the well-known places in a message, and whether the writer says that they are there."""

import re
from dataclasses import dataclass, replace

from language.folding import fold
from language.lexicon import Word, best_reading
from places.gazetteer import Gazetteer, Mention
from places.gazetteer_file import Spelling
from places.query import WELL_KNOWN, PlaceSearch

FAMOUS = 6.0
MAX_NAMES = 8
_ORDINARY_WORDS = ("us", "nice", "male", "bath", "split", "reading", "la", "十分")


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(fold(text))


_I_AM_IN = _pattern(
    r"(?:\b(?:i'?m|i am|we'?re|we are)(?: now| currently| here| staying| travell?ing)?"
    r" (?:in|at)(?: the| [a-z]+(?: [a-z]+)?,)?"
    r"|(?:^|[\s,.!?。]|我們?)(?:現在|目前)?人?在"
    r"|(?:^|\s|ฉัน|ผม|เรา|หนู|ตอนนี้)อยู่(?:ที่|ใน)?(?:ประเทศ|เมือง)?"
    r"|\b(?:я|мы)(?: сейчас)?(?: нахожусь| находимся)? (?:во?|на)"
    r"|(?:^|[\s,.!?。、])(?:今|いま|ここは))\s?$"
)
# A name that runs on into another word is part of it: 泰國餐廳, "India Palace", "Austin's room".
_NAME_ENDS = _pattern(
    r"$|\s?[^\w\s'-]|\s(?:and|but|now|right now|with|near|on|my|our|и|а|у|сейчас)\b"
    r"|(?<=[^a-zа-я])\s|旅遊|旅行|玩|出差|です|ครับ|ค่ะ|คะ"
)
_AM_THERE = _pattern("に(?:います|いる|来て|滞在)|を?旅行中")
_SOMEONE_ELSE = _pattern("[がは]$")
_LOCATIVE = _pattern(r"(?:\b(?:in|at|во?|на)|[在到來]|ที่|ใน)\s?$")
_BETWEEN_NAMES = re.compile("[ ,、の的]*")


@dataclass(frozen=True)
class NamedPlace:
    name: str
    start: int
    end: int
    """Positions in the folded text."""
    follows_in: bool = False
    is_where_they_are: bool = False


def places_named(text: str, gazetteer: Gazetteer) -> list[NamedPlace]:
    """Return the places in order, with "Hanoi, Vietnam" as one."""
    folded = fold(text)
    written = " ".join(text.split())
    written = written if len(written) == len(folded) else folded
    mentions = (each for each in gazetteer.mentions(folded) if _is_a_name(each, written))
    search = PlaceSearch(gazetteer)
    places: list[NamedPlace] = []
    for start, end, *_ in best_reading(Word(m.start, m.end, "") for m in mentions)[:MAX_NAMES]:
        name = written[start:end]
        if places and _BETWEEN_NAMES.fullmatch(folded, places[-1].end, start):
            joined = f"{places[-1].name}, {name}"
            if search.matches(search.parse(joined)):
                name, start = joined, places.pop().start
        places.append(NamedPlace(name, start, end))
    return [_in_context(place, folded) for place in places]


def _is_a_name(mention: Mention, written: str) -> bool:
    """Whether it is well known, and unlikely to be an ordinary word such as "bath" or "us"."""
    name = written[mention.start : mention.end]
    if mention.spelling != Spelling.CURATED:
        least = WELL_KNOWN if name.istitle() else FAMOUS
        is_doubtful = mention.spelling == Spelling.ALIAS and name.isascii()
        return mention.prominence >= least and not is_doubtful
    return name not in _ORDINARY_WORDS or written.endswith("the us", 0, mention.end)


def _in_context(place: NamedPlace, folded: str) -> NamedPlace:
    before = folded[: place.start]
    is_said = (_I_AM_IN.search(before) and _NAME_ENDS.match(folded, place.end)) or (
        _AM_THERE.match(folded, place.end) and not _SOMEONE_ELSE.search(before)
    )
    return replace(
        place, follows_in=bool(_LOCATIVE.search(before)), is_where_they_are=bool(is_said)
    )
