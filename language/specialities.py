"""Dishes, cuisines, shops and services in each language: "ramen", 書店, "petrol station"."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from domain.language import Language
from language.folding import fold
from language.han_scripts import in_script_of

_COLUMNS = ("en", "zh", "ja", "th", "ru")
# What `~` stands for. The first is the one shown.
_FOOD_WORDS = {
    "en": (" food", " restaurant*", " cuisine", " place*"),
    "zh": ("料理", "菜", "餐廳", "餐館", "餐點", "食物"),
    "ja": ("料理", "レストラン"),
    "th": ("อาหาร", "ร้านอาหาร"),
    "ru": (" кухня", " кухн*", " ресторан*", " еда"),
}
_SIGNS_IN: dict[str, Language] = {
    "JP": "ja",
    "TW": "zh-TW",
    "HK": "zh-TW",
    "MO": "zh-TW",
    "CN": "zh-CN",
    "TH": "th",
    "RU": "ru",
}


@dataclass(frozen=True)
class Speciality:
    traits: tuple[str, ...]
    """Its category or "any", then any of "venue", "diet" and "nuance"."""
    map_tag: str
    """Its OpenStreetMap tag, if it has one. Otherwise only a name can tell it."""
    written: dict[str, list[str]]

    @property
    def name(self) -> str:
        return self._first("en", "")

    def label(self, language: Language) -> str:
        return self._first(language, _FOOD_WORDS[language[:2]][0])

    def on_signs_in(self, country_code: str) -> str:
        return self._first(_SIGNS_IN.get(country_code, "en"), "")

    def phrases(self) -> Iterator[str]:
        for column, phrases in self.written.items():
            for phrase in phrases:
                yield from {phrase.replace("~", word) for word in _FOOD_WORDS[column]}

    def _first(self, language: Language, food_word: str) -> str:
        text = self.written[language[:2]][0].replace("~", food_word)
        return in_script_of(language, text) if language == "zh-CN" else text


@cache
def specialities() -> dict[str, Speciality]:
    """Return them all, by folded English name."""
    found = []
    for line in Path(__file__).with_name("specialities.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            head, *cells = line.split(" | ")
            traits = tuple(word for word in head.split() if ":" not in word)
            tag = next((word for word in head.split() if ":" in word), "")
            written = dict(zip(_COLUMNS, (cell.split(", ") for cell in cells), strict=True))
            found.append(Speciality(traits, tag, written))
    return {fold(each.name): each for each in found}
