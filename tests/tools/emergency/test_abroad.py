"""Trouble in another country than the writer's. All messages are model-written."""

import random

import pytest

from domain.chat import Preferences
from domain.language import LANGUAGES
from domain.place import Point
from tests.support.nonsense import nonsense

OSAKA, TAIPEI = (34.67, 135.5), (25.04, 121.55)
CRIES = {
    "zh-TW": "我爸在{}{}昏倒了",
    "zh-CN": "我爸在{}{}心梗了",
    "ja": "父が{}で{}倒れた",
    "th": "พ่ออยู่ที่{}{}หมดสติ",
    "en": "my dad in {} {} collapsed",
    "ru": "папа в {} {} не дышит",
}
NAMES = {
    "CN": ("北京", "北京", "北京", "ปักกิ่ง", "Beijing", "Пекине"),
    "GB": ("倫敦", "伦敦", "ロンドン", "ลอนดอน", "London", "Лондоне"),
    "EG": ("埃及", "埃及", "エジプト", "อียิปต์", "Egypt", "Египте"),
    "KE": ("肯亞", "肯尼亚", "ケニア", "เคนยา", "Kenya", "Кении"),
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_place_after_in_gets_its_line_whatever_follows_it(kit, language):
    chance = random.Random(language)
    kit.change_chat(preferences=Preferences(pin=kit.context.places.at(Point(*OSAKA))))
    for country, names in list(NAMES.items()) * 5:
        unknown = nonsense(chance, language, chance.randint(1, 6))
        unknown = chance.choice([unknown, unknown.title()])
        kit.question = CRIES[language].format(names[LANGUAGES.index(language)], unknown)
        result = kit.run("show_emergency")
        assert result.country == "JP", kit.question
        assert country in result.elsewhere, kit.question


@pytest.mark.parametrize("text", ["我爸在北京心梗了 急救电话多少", "我爸在北京酒店晕倒了"])
def test_the_other_country_follows_the_pin(chat, text):
    chat.pins(*OSAKA)
    ours, theirs, *_ = chat.says(text).text.splitlines()
    assert "119" in ours
    assert "120" in theirs


def test_it_is_listed_when_the_pin_is_near_a_border_too(chat):
    chat.pins(47.56, 7.59)
    assert "Thailand 1669" in chat.says("my dad in Bangkok collapsed").text


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("儿子在英国留学 被人捅了 打什么电话", "英国 999"),
        ("дочь в Египте попала в аварию, какой номер скорой", "Египет 123"),
        ("left my passport in a taxi in Istanbul", "112"),
        ("my dad at Seoul Station collapsed", "South Korea 119"),
        ("my son in Norway is not breathing", "Norway 113"),
    ],
)
def test_with_no_evidence_the_named_country_is_first(chat, text, number):
    assert number in next(line for line in chat.says(text).text.splitlines() if " · " in line)


@pytest.mark.parametrize("text", ["fire at Paris Baguette!!", "he collapsed in Oxford Street"])
def test_a_shop_or_a_street_is_listed_last(chat, text):
    assert chat.says(text).text.splitlines()[1].startswith("Japan")


@pytest.mark.parametrize(
    "text", ["my daughter in Kenya had a car accident", "SOS my son is in Nairobi and very ill"]
)
def test_a_country_with_no_number_is_said_first(chat, text):
    first = chat.says(text).text.splitlines()[0]
    assert first.startswith("I have no checked emergency number for Kenya. Ask someone there")
    assert "not guaranteed" in first


def test_a_country_with_no_number_follows_the_pins_number(chat):
    chat.pins(*OSAKA)
    ours, theirs, *_ = chat.says("my daughter in Kenya collapsed").text.splitlines()
    assert "119" in ours
    assert "no checked emergency number for Kenya" in theirs


@pytest.mark.parametrize("pin", [None, TAIPEI])
def test_sos_offers_the_country_of_the_message_before_it(chat, pin):
    if pin:
        chat.pins(*pin)
    assert not chat.says("something awful happened to my aunt in Hanoi").cards
    seen = chat.says("SOS")
    assert "115 for an ambulance, 113 for police (Vietnam)" in seen.text
    assert "Vietnam" in seen.labels


def test_sos_does_not_offer_an_old_message_or_a_forecast(chat, clock):
    chat.pins(*TAIPEI)
    chat.says("something awful happened to my aunt in Hanoi")
    clock.advance(hours=1)
    assert "Vietnam" not in chat.says("SOS").text
    chat.says("weather in Hanoi")
    assert "Vietnam" not in chat.says("SOS").text
