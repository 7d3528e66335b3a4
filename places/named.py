"""Finds the well-known places in a message, and whether the writer says that they are there."""

import re
from dataclasses import dataclass, replace

from language.folding import fold
from language.lexicon import Word, best_reading
from places.everyday_names import everyday_names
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
    r"|\s(?:need|please|help|call|what|i|we|he|she|someone|нуж[а-я]+|помогите|срочно)\b"
    r"|(?<=[^a-zа-я])\s|旅遊|旅行|玩|出差|です|ครับ|ค่ะ|คะ"
)
_FIRST_PERSON = _pattern(
    r"(?:\b(?:i'?m|i am|we'?re|we are|я|мы)\b[a-zа-я ]{0,24}|我們?(?:現在|目前)?人?在"
    r"|(?:ฉัน|ผม|เรา|หนู|ตอนนี้)อยู่[ก-๎]{0,9})\s?$"
)
_DENIED_BEFORE = _pattern(
    r"(?:(?:\bnot|n't|\bno longer|\bleft)(?: in| at)?(?: the)?|\bне(?: во?| на)?"
    r"|\b(?:уехал|улетел)[аи]? из|(?<!是)不是在?|(?<!在)不在|沒有?在|離開了?"
    r"|ไม่(?:ได้อยู่|อยู่|ใช่)(?:ที่|ใน)?(?:ประเทศ)?)\s?$"
)
_DENIED_AFTER = _pattern("(?:じゃ|では)(?:な|ありません)|に?は?(?:いない|いません)")
VENUE = _pattern(
    r"[東西南北中]?(?:路|街|大道)|通り|餐廳|餐館|料理|飯店|酒店|大使館|領事館|航空|[店館村菜人]"
    r"|\s(?:(?:east|west|north|south) )?(?:street|st|road|rd|avenue|ave|square|restaurant|hotel"
    r"|hostel|cafe|bar|palace|town|embassy|airlines?)\b"
)
"""What makes the name before it a street's or a business's: 南京東路, "India Palace"."""
_VENUE_NEARBY = _pattern(
    rf"(?: \w+)?(?:{VENUE.pattern}| (?:station|park|gardens?|market|mall|bakery|shop|store|pub"
    r"|club|house|inn|tower|building|hospital|lane|room|suite)\b)"
)
_ORDINARY_WORD = re.compile(" (?:[a-zа-я]|I\\b)")
_AM_THERE = _pattern("に(?:います|いる|来て|滞在)|を?旅行中")
_SOMEONE_ELSE = _pattern("[がは]$")
_LOCATIVE = _pattern(r"(?:\b(?:in|at|во?|на)(?: the)?|[在到來]|ที่|ใน|อยู่|ประเทศ)\s?$")
_BETWEEN_NAMES = re.compile("[ ,、の的]*")


@dataclass(frozen=True)
class NamedPlace:
    name: str
    start: int
    end: int
    """Positions in the folded text."""
    follows_in: bool = False
    is_where_they_are: bool = False
    is_stated_outright: bool = False
    """The writer says "I am in" it, or gives it in place of one that they deny."""
    is_denied: bool = False


def places_named(text: str, gazetteer: Gazetteer) -> list[NamedPlace]:
    """Return the places in order, with "Hanoi, Vietnam" as one."""
    folded = fold(text)
    written = " ".join(text.split())
    written = written if len(written) == len(folded) else folded
    mentions = (each for each in gazetteer.mentions(folded) if _is_a_name(each, written))
    search = PlaceSearch(gazetteer)
    places: list[NamedPlace] = []
    names = [*(Word(each.start, each.end, "") for each in mentions), *everyday_names(folded)]
    for word in best_reading(names)[:MAX_NAMES]:
        start, end = word.start, word.end
        name = word.meaning or written[start:end]
        if places and _BETWEEN_NAMES.fullmatch(folded, places[-1].end, start):
            joined = f"{places[-1].name}, {name}"
            is_denied = _DENIED_BEFORE.search(folded[: places[-1].start])
            if not is_denied and search.matches(search.parse(joined)):
                name, start = joined, places.pop().start
        places.append(NamedPlace(name, start, end))
    places = [_in_context(place, written, folded) for place in places]
    kept = [place for place in places if not place.is_denied]
    if len(kept) == 1 < len(places) and not VENUE.match(folded, kept[0].end):
        stated = replace(kept[0], is_where_they_are=True, is_stated_outright=True)
        return [place if place.is_denied else stated for place in places]
    return places


def _is_a_name(mention: Mention, written: str) -> bool:
    """Whether it is well known, and unlikely to be an ordinary word such as "bath" or "us"."""
    name = written[mention.start : mention.end]
    if mention.spelling != Spelling.CURATED:
        least = WELL_KNOWN if name.istitle() else FAMOUS
        is_doubtful = mention.spelling == Spelling.ALIAS and name.isascii()
        return mention.prominence >= least and not is_doubtful
    return name not in _ORDINARY_WORDS or written.endswith("the us", 0, mention.end)


def is_said_to_be_in(folded: str, start: int, end: int) -> bool:
    """Return whether the words around a name say "I am in" it, and the name ends there."""
    before = folded[:start]
    says_in = _I_AM_IN.search(before) and _NAME_ENDS.match(folded, end)
    return bool(says_in or (_AM_THERE.match(folded, end) and not _SOMEONE_ELSE.search(before)))


def _in_context(place: NamedPlace, written: str, folded: str) -> NamedPlace:
    before, end = folded[: place.start], place.end
    if _DENIED_BEFORE.search(before) or _DENIED_AFTER.match(folded, end):
        return replace(place, is_denied=True)
    # In "we're in Lisbon need help", the capitals show where the name ends.
    ends_by_case = written[place.start].isupper() and _ORDINARY_WORD.match(written, end)
    says_in = is_said_to_be_in(folded, place.start, end) or bool(
        ends_by_case and _I_AM_IN.search(before) and not _VENUE_NEARBY.match(folded, end)
    )
    is_outright = says_in and (_FIRST_PERSON.search(before) or _AM_THERE.match(folded, end))
    return replace(
        place,
        follows_in=bool(_LOCATIVE.search(before)),
        is_where_they_are=says_in,
        is_stated_outright=bool(is_outright),
    )
