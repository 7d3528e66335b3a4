import random

import pytest

from domain.place import Place
from language.folding import fold
from places.spelling import name_key, plainer_names


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("臺北", "台北"),
        ("輕井澤", "軽井沢"),
        ("廣島", "広島"),
        ("宮﨑", "宮崎"),
        ("ＴＯＫＹＯ", " tokyo "),
        ("ｿｳﾙ", "ソウル"),
        ("Đà Nẵng", "da nang"),
        ("İstanbul", "istanbul"),
        ("Tromsø", "tromso"),
        ("Орёл", "орел"),
    ],
)
def test_spellings_of_one_word_fold_alike(one, other):
    assert fold(one) == fold(other)


def test_folding_twice_changes_nothing():
    chance = random.Random(1)
    letters = [*map(chr, range(0x4E00, 0xA000)), *map(chr, range(0x20, 0x250)), *"ёЙกำ่ｶﾞ"]
    for _ in range(500):
        once = fold("".join(chance.choices(letters, k=40)))
        assert fold(once) == once


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("St. Louis", "saint-louis"),
        ("Xi’an", "xian"),
        ("Koh Samui", "Ko Samui"),
        ("เชียง ใหม่", "เชียงใหม่"),
        ("กรุงเทพฯ", "กรุงเทพ"),
        ("茅ヶ崎", "茅ケ崎"),
        ("アンコール・ワット", "アンコールワット"),
    ],
)
def test_keys_ignore_spacing_and_abbreviation(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(
    ("name", "plainest"),
    [
        ("花蓮縣", "花莲"),
        ("津市", "津市"),
        ("อำเภอปาย", "ปาย"),
        ("в г. Омск", "омск"),
        ("Nara-shi", "nara"),
    ],
)
def test_administrative_words_come_off(name, plainest):
    assert plainer_names(name)[-1] == plainest


@pytest.mark.parametrize(
    ("name", "area", "town", "title"),
    [
        ("Osaka", "Japan", "", "Osaka, Japan"),
        ("Hokkaido", "Japan", "Sapporo", "Hokkaido (Sapporo), Japan"),
        ("北海道", "日本", "札幌", "日本・北海道（札幌）"),
        ("タイ", "", "バンコク", "タイ（バンコク）"),
    ],
)
def test_titles_follow_the_order_of_their_script(name, area, town, title):
    assert Place(0, 0, name, "UTC", area=area, measured_at=town).title == title
