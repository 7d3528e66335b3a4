"""Reads the paragraphs and listings of an English, Chinese, Japanese or Russian page."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Any

from domain.place import Point
from language.folding import fold
from tools.spots.wikivoyage.markup import parse, plain, plain_line, template_name
from tools.spots.wikivoyage.pages import Chapter, Listing, Paragraph
from views.text import clip

VENUE_CHAPTERS: tuple[Chapter, ...] = ("see", "do", "buy", "eat")
_HEADINGS: dict[Chapter, str] = {
    "airport": "ground transport(?:ation)?|地面交通|地上交通",
    "get_in": "get in|抵达|到达|着く|как добраться",
    "get_around": "get around|周游|当地交通|市内交通|交通|移動する|транспорт",
    "see": "see|see and do|观光|景点|観る|見る|достопримечательности",
    "do": "do|活动|する|遊ぶ|чем заняться",
    "buy": "buy|购物|買う|покупки",
    "eat": "eat|eat and drink|饮食|餐饮|用餐|美食|食べる|еда",
    "safety": "stay safe|安全|安全を確保する|気を付ける|безопасность|меры предосторожности",
}
_BY_PLANE = re.compile(r"plane|\bair\b|airport|飞机|航空|机场|飞行机|空路|空港|самолет|аэропорт")
_HEADING = re.compile(r"^(={2,6})(.+?)\1[ \t]*$", re.MULTILINE)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
# Chinese text that is fixed, or given for each script: -{zh-hans:软件;zh-hant:軟體}-
_SCRIPT_CHOICE = re.compile(r"-\{(?!\{)(?:\w\|)?(?:zh[\w-]*:([^;{}]*)[^{}]*|([^{}]*))\}-")
_LISTINGS = ("see", "do", "buy", "eat", "drink", "sleep", "go", "listing", "vcard", "marker")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-ZА-Я])|(?<=[。！？])")
_TIME_OR_PRICE = re.compile(
    r"\d:\d\d|\d ?[AP]M|[$€£¥฿₩₽] ?\d|\d ?(?:baht|yen|won|[A-Z]{3}\b|[円元]|руб)"
)
# Other figures in the prose are about guides, deposits and the like.
_ABOUT_ENTRY = re.compile(
    r"(?i)\bopen|admission|\bentry|ticket|开放|開放|[门門]票|入場|拝観|営業|вход|открыт"
)
_SHORTEST_PARAGRAPH_BYTES = 30
_MAX_ABOUT, _MAX_FIELD, _MAX_NOTES = 200, 200, 450


def sentences(text: str) -> list[str]:
    return [each for each in _SENTENCE_END.split(text) if each]


def read_page(
    wikitext: str, url: str, only_venues: bool = False
) -> tuple[tuple[Paragraph, ...], tuple[Listing, ...]]:
    """Return a page's paragraphs and listings. `only_venues` skips the prose, to save time."""
    paragraphs: list[Paragraph] = []
    listings: list[Listing] = []
    for chapter, heading, body in _sections(wikitext):
        if chapter == "other" or (only_venues and chapter not in VENUE_CHAPTERS):
            continue
        lines, found = _read_section(body, chapter, url)
        listings += found
        if not only_venues:
            paragraphs += (Paragraph(chapter, heading, line) for line in lines)
    return tuple(paragraphs), tuple(listings)


def _sections(wikitext: str) -> Iterator[tuple[Chapter, str, str]]:
    """Yield each section's chapter, subheading and wikitext."""
    text = _COMMENT.sub("", wikitext.replace("\r\n", "\n"))
    intro, *rest = _HEADING.split(_SCRIPT_CHOICE.sub(r"\1\2", text))
    yield "intro", "", intro
    top: Chapter = "other"
    chapter = top
    for marks, written, body in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        heading = plain_line(parse(written))
        folded = fold(heading)
        if len(marks) == 2:
            named = (name for name, each in _HEADINGS.items() if re.fullmatch(fold(each), folded))
            top = chapter = next(named, "other")
        elif len(marks) == 3 and top == "get_in":
            chapter = "airport" if _BY_PLANE.search(folded) else "get_in"
        yield chapter, heading if len(marks) > 2 else "", body


def _read_section(body: str, chapter: Chapter, url: str) -> tuple[list[str], list[Listing]]:
    listings: list[Listing] = []

    def expand(template: Any) -> str | None:
        if template_name(template) not in _LISTINGS:
            return None
        fields = {str(each.name).strip(): plain_line(each.value) for each in template.params}
        fields["url"] = str(template.get("url").value).strip() if template.has("url") else ""
        listing = _listing(fields, chapter, url)
        if chapter in VENUE_CHAPTERS and listing.name:
            listings.append(listing)
            return listing.name
        details = (_content(fields), listing.hours, listing.price)
        return ". ".join(each.rstrip(".") for each in (listing.name, *details) if each)

    lines = [" ".join(line.split()) for line in plain(parse(body), expand).splitlines()]
    names = {each.name for each in listings}
    lines = [
        line
        for line in lines
        if len(line.encode()) >= _SHORTEST_PARAGRAPH_BYTES and line not in names
    ]
    if len(listings) == 1 and not (listings[0].about or listings[0].has_details):
        listings = [_from_prose(listings[0], lines)]
    return lines, listings


def _from_prose(listing: Listing, lines: list[str]) -> Listing:
    """Fill in an empty listing from the section that is about it."""
    if not lines or listing.name not in "".join(sentences(lines[0])[:1]):
        return listing
    figures = (
        each
        for line in lines
        for each in sentences(line)
        if _TIME_OR_PRICE.search(each) and _ABOUT_ENTRY.search(each)
    )
    about = clip(sentences(lines[0])[0], _MAX_ABOUT)
    return replace(listing, about=about, notes=clip(" ".join(figures), _MAX_NOTES))


def _content(fields: dict[str, str]) -> str:
    return fields.get("content") or fields.get("description", "")


def _listing(fields: dict[str, str], chapter: Chapter, url: str) -> Listing:
    def field(*names: str) -> str:
        return clip(next(filter(None, map(fields.get, names)), ""), _MAX_FIELD)

    others = re.split(r"[,;/、，；()（）]", f"{field('name-local')},{field('alt')}")
    # "海遊館 Kaiyūkan" is two names.
    pieces = (re.split(r"(?<=[\u0e00-\ud7ff]) (?=[A-Za-zĀ-ž])", each) for each in others)
    names = [name.strip() for name in (field("name"), *(p for ps in pieces for p in ps))]
    name, *other_names = list(filter(None, names)) or [""]
    item = field("wikidata", "wdid")
    return Listing(
        chapter,
        name,
        url,
        tuple(other_names),
        _point(field("lat"), field("long", "lon")),
        clip(_content(fields), _MAX_ABOUT),
        field("address"),
        field("directions"),
        field("hours"),
        field("price"),
        website=fields["url"] if re.fullmatch(r"https?://[^\s{}]+", fields["url"]) else "",
        wikidata_id=item if re.fullmatch(r"Q\d+", item) else "",
        edited=_date(field("lastedit")),
    )


def _point(north: str, east: str) -> Point | None:
    with suppress(ValueError):
        if abs(float(north)) <= 90 and abs(float(east)) <= 180:
            return Point(float(north), float(east))
    return None


def _date(text: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(text)
    return None
