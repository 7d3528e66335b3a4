"""Finds where an emergency may be: any place named, unless its name is part of something else's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from language.folding import fold
from language.lexicon import Word, best_reading
from places.gazetteer import Gazetteer
from places.gazetteer_file import Spelling
from places.named import VENUE, NamedPlace, is_said_to_be_in, places_named

_SMALLEST_TOWN = 4.3
# 在北京酒店 is as likely a hotel in Beijing as the Beijing Hotel.
_MAY_BE_IN_IT = re.compile(fold("酒店|飯店|路[上邊]|街[上頭]| (?:hotel|hostel|station|airport)"))
_PERSON = "人"
_THING_AFTER = re.compile(
    fold(
        "[語籍製產式茶]|[的の]?(?:護照|パスポート)|烤鴨|炒飯|拉麵|牛肉麵|小吃|火鍋|小籠包|銀行|ダック|ラーメン"
        "|カレー|王将|レストラン| (?:duck|sandwich|roll|cheesecake|passport|citizen|national)s?\\b"
    )
)
_THING_BEFORE = re.compile(
    fold(
        r"(?:ถนน|ซอย|ร้าน|อาหาร|ขนม|ผัด|คน|ชาว|สัญชาติ|ภาษา|สถานทูต|พาสปอร์ต"
        r"|\b(?:cafe|café|restaurant|air|bank of|embassy of|citizen of)(?: de)? "
        r"|\b(?:ул\.?|(?:улиц|проспект|ресторан|гостиниц|посольств|граждан)[а-я]*|кафе) [«\"]?)$"
    )
)
# After "in", this is as likely a shop in that city: 在北京便利店.
_SHOP_AFTER = re.compile(fold("[一-鿿ァ-ー]{0,4}(?:って|という)?(?:(?<![酒飯])店|食堂|餐廳|餐館)"))
_NEXT_NAME = re.compile(r" (?!(?:My|Our|He|She|We|It|What|Who|Help|Please|Call|Need)\b)[A-Z][a-z]")
# These are everyday words too, so they are places only after "in".
_ALSO_WORDS = frozenset(map(fold, ("turkey", "เลย", "ตาก", "แพร่", "น่าน", "มาเล")))


@dataclass(frozen=True)
class PlaceInCry(NamedPlace):
    is_scene: bool = False
    """An emergency may be there, since the name is not part of a street's or a dish's."""


def places_in_cry(text: str, gazetteer: Gazetteer) -> list[PlaceInCry]:
    """Return the places named. Each is a scene, unless it is plainly part of another name."""
    named = places_named(text, gazetteer)
    for place in _small_towns(text, gazetteer):
        if not any(each.start < place.end and place.start < each.end for each in named):
            named.append(place)
    return [PlaceInCry(**vars(each), is_scene=not _is_part_of_a_name(each, text)) for each in named]


def _is_part_of_a_name(place: NamedPlace, text: str) -> bool:
    """Whether it names a street, a shop, a dish or a nationality: 南京東路, "Paris Baguette"."""
    folded, written = fold(text), " ".join(text.split())
    if _THING_BEFORE.search(folded, 0, place.start) or _THING_AFTER.match(folded, place.end):
        return True
    if folded.startswith(_PERSON, place.end) or written[place.start : place.end] in _ALSO_WORDS:
        return not place.follows_in
    if _MAY_BE_IN_IT.match(folded, place.end):
        return False
    is_shop = _SHOP_AFTER.match(folded, place.end) and not place.follows_in
    if is_shop or VENUE.match(folded, place.end):
        return True
    is_after_in = place.follows_in and not folded.endswith("at ", 0, place.start)
    return bool(_NEXT_NAME.match(written, place.end)) and not (is_after_in or written.istitle())


def _small_towns(text: str, gazetteer: Gazetteer) -> Iterator[NamedPlace]:
    """Find a lesser town that the writer says they are in. It is too doubtful to be evidence."""
    folded, written = fold(text), " ".join(text.split())
    towns = (
        Word(each.start, each.end, "")
        for each in gazetteer.mentions(folded)
        if each.prominence >= _SMALLEST_TOWN
        and not written[each.start : each.end].islower()
        and (each.spelling != Spelling.ALIAS or not folded[each.start].isascii())
        and is_said_to_be_in(folded, each.start, each.end)
    )
    for start, end, *_ in best_reading(towns):
        yield NamedPlace(folded[start:end], start, end, follows_in=True)
