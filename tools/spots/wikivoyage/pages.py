"""A Wikivoyage page, reduced to plain paragraphs and listings."""

import re
from dataclasses import dataclass, field
from datetime import date
from typing import Literal
from urllib.parse import quote

from domain.language import Language
from domain.place import Point
from language.han_scripts import in_script_of

Chapter = Literal[
    "intro", "airport", "get_in", "get_around", "see", "do", "buy", "eat", "safety", "other"
]

CREDIT = "Wikivoyage (CC BY-SA)"
_ALL_HAN = re.compile("[\u3400-\u9fff]+")
_JAPANESE = re.compile("[ぁ-ー\u3400-\u9fff]+")
_OWN_SCRIPT: dict[Language, re.Pattern[str]] = {
    "zh-TW": _ALL_HAN,
    "zh-CN": _ALL_HAN,
    "ja": _JAPANESE,
    "th": re.compile("[ก-๎ ]+"),
    "ru": re.compile("[А-яЁё -]+"),
}


@dataclass(frozen=True, slots=True)
class Listing:
    """One venue. Its hours and price are free text, to be quoted and never worked with."""

    chapter: Chapter
    name: str
    url: str
    """The page that it is quoted from."""
    other_names: tuple[str, ...] = ()
    point: Point | None = None
    about: str = ""
    address: str = ""
    access: str = ""
    hours: str = ""
    price: str = ""
    notes: str = ""
    """Sentences with times and prices, for a venue that is written up in prose."""
    website: str = ""
    wikidata_id: str = ""
    edited: date | None = None

    @property
    def has_details(self) -> bool:
        return bool(self.hours or self.price or self.notes)

    def name_in(self, language: Language) -> str:
        script = _OWN_SCRIPT.get(language)
        own = (each for each in (self.name, *self.other_names) if script and script.fullmatch(each))
        return in_script_of(language, next(own, self.name))


@dataclass(frozen=True, slots=True)
class Paragraph:
    chapter: Chapter
    heading: str
    text: str


@dataclass(frozen=True)
class GuidePage:
    """A page with no title stands for one that the edition does not have."""

    edition: str = ""
    title: str = ""
    point: Point | None = None
    edited: date | None = None
    paragraphs: tuple[Paragraph, ...] = ()
    listings: tuple[Listing, ...] = ()
    translations: dict[str, str] = field(default_factory=dict)
    """Its title in other editions."""
    has_districts: bool = False

    @property
    def url(self) -> str:
        return page_url(self.edition, self.title)


def page_url(edition: str, title: str) -> str:
    return f"https://{edition}.wikivoyage.org/wiki/{quote(title.replace(' ', '_'))}"


def search_url(name: str) -> str:
    return f"https://en.wikivoyage.org/w/index.php?search={quote(name[:60], safe='')}"
