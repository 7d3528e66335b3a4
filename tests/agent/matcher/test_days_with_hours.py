"""A day with hours is read as that day and those hours, or is left to the model."""

import random
from datetime import date

import pytest

from language.dates import DayRange, resolve_days
from language.day_words import UnclearDay
from tests.support.matching import NOW, OSAKA, forecast, time, turn

SATURDAY = NOW.astimezone(OSAKA.zone)
WEDNESDAY = date(2027, 1, 6)

# The question, the place, ways to say Wednesday, ranges of hours, and open-ended hours.
LANGUAGES = [
    (
        "rain",
        "in Osaka",
        ["wednesday", "on wednesday", "on the 6th", "on jan 6", "on 6 jan", "in 4 days"],
        ["from {} to {}", "between {} and {}", "{} to {}", "{}-{}", "from {} until {} o'clock"],
        ["until {1}", "till {1}:00", "from {0}:00"],
    ),
    (
        "會下雨嗎",
        "大阪",
        ["週三", "1月6日", "6號", "星期三"],
        ["{}點到{}點", "{}-{}點", "從{}點到{}點", "{}到{}點之間"],
        ["到{1}點", "從{0}點"],
    ),
    ("会下雨吗", "大阪", ["周三", "6号"], ["{}点到{}点", "{}至{}点"], ["到{1}点"]),
    (
        "雨降る？",
        "大阪",
        ["水曜", "水曜日の", "1月6日", "6日の"],
        ["{}時から{}時まで", "{}〜{}時", "{}時から{}時の間"],
        ["{1}時まで", "{0}時から"],
    ),
    ("ฝนตกไหม", "โอซาก้า", ["วันพุธ", "วันที่ 6"], ["{}-{} โมง", "{} ถึง {} โมง"], ["ถึง {1} โมง"]),
    (
        "дождь",
        "в Осаке",
        ["в среду", "6 января", "6 числа"],
        ["с {} до {}", "с {} до {} часов", "между {} и {}", "{}-{}"],
        ["до {1}", "до {1}:00", "с {0}:00"],
    ),
]
HOURS = {(9, 11): range(9, 11), (2, 5): range(14, 17), (10, 12): range(10, 12), (7, 9): range(7, 9)}


def span_of(found):
    return resolve_days(found.calls[0].values["day"], SATURDAY)


def test_one_day_and_some_hours_in_any_order_are_that_day_only(read):
    rng, answered = random.Random(1), 0
    for _ in range(3000):
        question, place, days, ranges, open_ended = rng.choice(LANGUAGES)
        ends, form = rng.choice(list(HOURS)), rng.choice(ranges + open_ended)
        text = " ".join(rng.sample([question, place, rng.choice(days), form.format(*ends)], 4))
        if (found := read(text)).is_whole:
            answered += 1
            span = span_of(found)
            assert span.dates == [WEDNESDAY], text
            assert span.hours == HOURS[ends] if form in ranges else span.hours.start == 0, text
    assert answered > 1200


def test_the_same_words_as_an_argument_are_that_day_or_refused():
    rng = random.Random(2)
    for _ in range(2000):
        _, _, days, ranges, open_ended = rng.choice(LANGUAGES)
        ends, form = rng.choice(list(HOURS)), rng.choice(ranges + open_ended)
        phrase = " ".join(rng.sample([rng.choice(days), form.format(*ends)], 2))
        try:
            span = resolve_days(phrase, SATURDAY)
        except UnclearDay:
            continue
        assert span.dates == [WEDNESDAY], phrase
        assert span.hours == HOURS[ends] or form in open_ended, phrase


@pytest.mark.parametrize(
    "text",
    [
        *("晚一點呢", "晚一点呢", "早一點呢", "明天會暖一點嗎", "明天有一點冷嗎", "明天風大一點嗎"),
        *("週五到週六會冷一點嗎", "明天晚上有一點雨嗎", "明日は一時雨？", "明日は午後一時雨？"),
        *("погода на 2-3 часа", "rain 3pm to friday"),
        *("погода на 3 часа", "погода на 24 часа", "дождь в пятницу с 2 до 4 дня"),
        *("週六台北早上跟晚上會冷嗎", "weather saturday morning and evening"),
        *("rain from 6pm on saturday", "rain at 10 to 3 friday", "rain 9 to 11 next month"),
    ],
)
def test_what_may_not_be_one_stretch_of_hours_is_left_to_the_model(read, text):
    assert not read(text, turn(forecast("大阪", day="tomorrow")), pin=OSAKA).is_whole


@pytest.mark.parametrize("phrase", ["明天晚一點", "週六 早上 晚上", "土曜 18時まで", "9 to friday"])
def test_a_doubtful_argument_is_refused(phrase):
    with pytest.raises(UnclearDay):
        resolve_days(phrase, SATURDAY)


@pytest.mark.parametrize(
    "text", ["週三下午一點會下雨嗎", "週三一點到兩點會下雨嗎", "дождь в среду в 13 часов"]
)
def test_one_oclock_is_still_an_hour(read, text):
    assert span_of(read(text, pin=OSAKA)) == DayRange(WEDNESDAY, WEDNESDAY, range(13, 14))


@pytest.mark.parametrize(
    ("earlier", "text", "day", "hour"),
    [
        ("среду в 7 вечера", "а в 9", 6, 21),
        ("wednesday at 3", "and at 7", 6, 19),
        ("wednesday 7pm", "and at 9:30?", 6, 21),
        ("wednesday 7pm", "and at 09:30?", 6, 9),
        ("wednesday 7pm", "and at 9am?", 6, 9),
        ("wednesday 8am", "and at 10?", 6, 10),
        ("wednesday evening", "and at 9?", 6, 21),
        ("wednesday night", "and at 2am?", 7, 2),
        ("tonight", "and at 8am?", 3, 8),
        ("wednesday 11pm", "and at 1?", 7, 1),
        ("wednesday night at 1", "and at 11?", 6, 23),
        ("週三 晚上 7點", "9點呢", 6, 21),
        ("7-9pm wednesday", "and at 10?", 6, 22),
        ("9 to 11 wednesday", "and at 3pm?", 6, 15),
        ("wednesday 10pm to thursday 2am", "and at 8pm?", 6, 20),
    ],
)
def test_an_unmarked_hour_is_the_one_nearest_the_earlier(read, earlier, text, day, hour):
    found, meant = read(text, turn(forecast("大阪", day=earlier))), date(2027, 1, day)
    assert found.is_whole
    assert span_of(found) == DayRange(meant, meant, range(hour, hour + 1))


@pytest.mark.parametrize(
    ("earlier", "text"),
    [
        *(("wednesday 3pm", "and at 9?"), ("wednesday 7am", "and at 4?"), ("水曜 19時", "9時は？")),
        *(("wednesday night", "and in the morning?"), ("水曜", "18時までは？")),
        *(("wednesday 7pm", "and thursday at 9?"), ("週三 晚上", "8點到10點呢")),
    ],
)
def test_an_hour_that_could_be_either_is_left_to_the_model(read, earlier, text):
    assert not read(text, turn(forecast("大阪", day=earlier))).calls


def test_a_conversion_keeps_the_evening_too(match):
    ends = {"to_location": "London"}
    found = match("and at 9?", turn(time("Tokyo", time="19:00", **ends)))
    assert found[1] == time("Tokyo", time="21:00", **ends)


def test_both_ends_of_a_thai_morning_count_from_six():
    assert resolve_days("วันพุธ 2-4 โมงเช้า", SATURDAY).hours == range(8, 10)


def test_an_unmarked_hour_that_is_over_today_is_the_evenings():
    assert resolve_days("at 9", SATURDAY).hours == range(21, 22)


@pytest.mark.parametrize(
    ("text", "about"),
    [
        *(("札幌日落幾點", "sunset"), ("во сколько закат в Сочи", "sunset")),
        *(("sunrise in london", "sunrise"), ("sunrise and sunset in london", "sun")),
    ],
)
def test_the_sun_is_asked_about_as_the_message_does(read, text, about):
    found = read(text)
    assert found.is_whole
    assert found.calls[0].values["about"] == about
