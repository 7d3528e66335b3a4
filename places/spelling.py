"""How place names are compared: by a key without spacing, punctuation or abbreviations."""

import re
from collections.abc import Iterator

from language.folding import fold

MAX_COMPOUND_UNITS = 16
_SPACED = "a-z0-9а-яіїєґ"
# The pieces that a name never starts or ends inside: a word, a run of katakana, a Thai
# consonant with its vowels and marks, or any other single letter.
UNIT = re.compile(rf"[{_SPACED}]+|[ァ-ヴー]+|[เ-ไ]?[ก-ฮ][ะ-ฺ็-๎]*|(?!ฯ)[^\W_]")
_SPELT_OUT = {"st": "saint", "ste": "sainte", "mt": "mount", "ft": "fort", "koh": "ko", "ヶ": "ケ"}

_PREFIX = re.compile(
    r"^(?:(?:the|in|at|near|downtown|city of|greater|в|во|на|г|город|городе|остров|острове"
    r"|штат|префектура)[ .]+"
    r"|จังหวัด|อําเภอเมือง|อําเภอ|เทศบาล(?:นคร|เมือง|ตําบล)|ตัวเมือง|เมือง|ประเทศ|รัฐ|เขต|แถว|在|ที่|[จอ]\.)"
)
_SUFFIX = re.compile(
    r"(?<=..)(?:市区|市内|市中心|地区|地方|附近|那边|周边|[市县省府町村镇乡])$|(?<=...)州$"
    r"|[ -](?:city centre|city center|city|town|township|village|shi|si|ken|machi|cho|mura"
    r"|prefecture|province|county|region|area)$"
)
_INTERNATIONAL = re.compile("international |intl\\.? |国际(?=机场|空港)|นานาชาติ|международный ")
# What ends in one of these is small, so 美國村 is not 美國, nor China Town China.
SMALL_SUFFIX = re.compile("(?:[町村镇乡]|[ -](?:town|township|village|machi|cho|mura))$")
CITY_SUFFIX = re.compile("(?:市|[ -](?:city|shi|si))$")
# Not in _SUFFIX, since a district often shares its name with a town far away (朝阳区, 朝阳).
DISTRICT_SUFFIX = re.compile(r"(?<=..)区$|[ -](?:district|ward|ku|gu|qu)$")


def unit_key(unit: str) -> str:
    return _SPELT_OUT.get(unit, unit)


def name_key(name: str) -> str:
    """Return a key that is equal for "St. Louis" and "saint-louis", or 臺北 and 台北."""
    return "".join(map(unit_key, UNIT.findall(fold(name))))


def plainer_names(name: str) -> list[str]:
    """Return the folded name, then its forms without "in", จังหวัด, 市 and the like."""
    names = [fold(name)]
    for affix in (_INTERNATIONAL, _PREFIX, _PREFIX, _SUFFIX, _SUFFIX):
        names.append(affix.sub("", names[-1]).strip())
    return [each for each in dict.fromkeys(names) if each]


def splits(name: str) -> Iterator[tuple[str, str]]:
    """Yield each way to cut a name in two, shortest head first."""
    folded = fold(name)
    for unit in list(UNIT.finditer(folded))[1:MAX_COMPOUND_UNITS]:
        yield folded[: unit.start()].strip(), folded[unit.start() :].lstrip("的の")
