"""Corrections, towns with their province, and days that go together."""

import random

import pytest

from tests.support.matching import OSAKA, forecast, now, turn

# Each language's ways to give {new} in place of {old}, with places and days.
CORRECTIONS = {
    "en": (["not {old}, {new}", "{new}, not {old}", "no, {new}"], "Nara Kobe", "Friday tomorrow"),
    "zh-TW": (["不是{old} 是{new}", "不對 我是說{new}"], "台南 神戶", "週五 後天"),
    "zh-CN": (["不是{old}，{new}", "说错了，{new}"], "苏州 天津", "周五 明天"),
    "ja": (["{old}じゃなくて{new}", "ちがう、{new}"], "奈良 神戸", "金曜 あさって"),
    "th": (["ไม่ใช่{old} {new}", "ไม่ใช่ๆ {new}"], "โกเบ ภูเก็ต", "วันศุกร์ พรุ่งนี้"),
    "ru": (["не {old}, а {new}", "нет, {new}"], "Казань Кобе", "пятница завтра"),
}


@pytest.mark.parametrize("language", CORRECTIONS)
def test_a_correction_replaces_the_place_or_the_day_and_keeps_the_other(match, language):
    rng, (forms, places, days) = random.Random(5), CORRECTIONS[language]
    earlier = turn(forecast("Osaka", day="today"))
    for form in forms:
        old, new = rng.sample(places.split(), 2)
        text = form.format(old=old, new=new)
        assert match(text, earlier) == ("whole", forecast(new, day="today")), text
        old, new = rng.sample(days.split(), 2)
        text = form.format(old=old, new=new)
        assert match(text, earlier) == ("whole", forecast(OSAKA.reference, day=new)), text


@pytest.mark.parametrize(
    "text",
    [
        *("not Kobe", "not tomorrow night", "not Kobe or Nara", "not Friday the 8th"),
        *("is it not raining in Kobe", "不是神戶", "神戸じゃない", "не завтра", "ไม่ใช่ เกียวโต"),
        *("来週の月曜じゃなくて", "not Paris, Texas", "not Kobe, not Nara", "weather not in Kobe"),
    ],
)
def test_a_denial_with_nothing_in_its_place_is_neither_guessed_nor_offered(read, text):
    found = read(text, turn(now("Osaka")))
    assert found.calls == ()
    assert [call.values.get("lookup") for call in found.without_model] == [None]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("อากาศปาย แม่ฮ่องสอน", "ปาย"),
        ("อากาศหาดใหญ่ สงขลา", "หาดใหญ่"),
        ("อากาศหัวหิน ประจวบ", "หัวหิน"),
        ("อากาศพัทยา จ.ชลบุรี", "พัทยา"),
        ("Pai Mae Hong Son weather", "Pai"),
        ("Koh Phangan, Surat Thani weather", "Pha-ngan"),
        ("погода Паттайя, Чонбури", "Паттайя"),
        ("春武里府芭達雅天氣", "芭達雅"),
        ("愛知県名古屋市の天気", "名古屋"),
    ],
)
def test_a_town_with_its_province_is_that_town(chat, text, title):
    assert title in chat.says(text).card.title


@pytest.mark.parametrize(
    "text",
    ["Chiang Mai Pai weather", "Pattaya and Chonburi weather", "Chiang Mai Chiang Rai weather"],
)
def test_two_thai_towns_stay_two(read, text):
    assert len(read(text).calls) == 2


def test_one_day_and_the_next_are_a_range(match):
    expected = forecast("Seoul", day="Saturday - Sunday")
    assert match("Seoul weather Saturday and Sunday") == ("whole", expected)
    assert match("Seoul weather Wednesday and Sunday") is None
