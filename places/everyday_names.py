"""Finds the short and spoken names of countries that the gazetteer lacks. Model-written."""

from functools import cache

from language.folding import fold
from language.lexicon import Lexicon, Word

_NAMES = {
    "Australia": "豪州, ออสซี่",
    "Cambodia": "เขมร",
    "China": "內地, 中國大陸, จีนแดง, кнр",
    "Czechia": "czech, สาธารณรัฐเช็ก",
    "Dominican Republic": "доминикан*",
    "Germany": "เยอรมัน, เยอรมันนี, deutschland, фрг",
    "Indonesia": "อินโด",
    "Malaysia": "大馬, มาเลย์",
    "Netherlands": "ฮอลแลนด์",
    "New Zealand": "nz",
    "Philippines": "ปินส์",
    "Russia": "рф, 俄國",
    "Saudi Arabia": "saudi, ksa, サウジ, ซาอุ, 沙特",
    "South Africa": "юар",
    "Switzerland": "สวิส, สวิตฯ",
    "Thailand": "тае",
    "United Arab Emirates": "the emirates, ยูเออี",
    "United Kingdom": "британи*, ยูเค",
    "United States": "the states, stateside, штаты, штатах, штатов, เมกา, 美利堅",
}


def everyday_names(folded: str) -> list[Word]:
    """Return each such name in the text. Its meaning is the country's name in English."""
    return list(_lexicon().find(folded))


@cache
def _lexicon() -> Lexicon:
    return Lexicon(
        (fold(name), country) for country, names in _NAMES.items() for name in names.split(", ")
    )
