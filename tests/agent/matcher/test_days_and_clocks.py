"""Calendar questions, time differences, ranges, and days that count from the last one."""

import random
from dataclasses import replace
from difflib import get_close_matches

import pytest

from agent.matcher.misspelt_days import _day_words, resembles_day
from tests.support.matching import OSAKA, forecast, now, time, turn


@pytest.mark.parametrize(
    ("text", "call"),
    [
        ("is the 22nd a Tuesday", time("here", day="22nd")),
        ("is tomorrow Monday?", time("here", day="tomorrow")),
        ("今天是禮拜一嗎", time("here", day="今天")),
        ("25日は火曜日ですか", time("here", day="25日")),
        ("when is Halloween", time("here", day="halloween")),
        ("какой день недели 25 января", time("here", day="25 января")),
        ("what time is it in PST", time("Los Angeles")),
        ("what time is it in GMT", time("UTC")),
        ("time difference between Tokyo and London", time("Tokyo", to_location="London")),
        ("ロンドンとの時差は", time("ロンドン", to_location="here")),
        ("is tomorrow rainy?", forecast("here", day="tomorrow", about="rain")),
        ("will it be foggy tomorrow", forecast("here", day="tomorrow", about="fog")),
        ("今天需要擦防曬嗎", forecast("here", day="今天", about="uv")),
        ("weather between 2 and 5pm", forecast("here", day="2 - 5pm", hourly=True)),
        ("明天兩點到五點之間的天氣", forecast("here", day="明天 兩點 - 五點", hourly=True)),
        ("次の土日の天気", forecast("here", day="次の土日")),
    ],
)
def test_it_needs_no_model(match, text, call):
    assert match(text, pin=OSAKA) == ("whole", call)


@pytest.mark.parametrize(
    "text",
    [
        *("is Monday a holiday", "is tomorrow Monday or Tuesday", "when is the flight on the 25th"),
        *("what's today", "今日は月曜日です", "明天是禮拜一要上班嗎", "3pm EST", "EST"),
        *("time difference Tokyo in July", "time difference between the USA and Japan"),
        *(
            "what time is it in UTC+8",
            "weather in PST",
            "weather the next day",
            "earthquake Monday",
        ),
        *("is the umbrella with me?", "how much is sunscreen", "what is fog"),
    ],
)
def test_a_near_miss_is_the_models(read, text):
    assert not read(text, pin=OSAKA).is_whole


def test_a_day_that_answers_the_models_question_is_no_calendar_question(read):
    asked = replace(turn(places=(), answer="Which day shall I book?"), question="a room, please")
    assert not read("is the 22nd a Tuesday", asked, pin=OSAKA).is_whole


def test_the_users_own_calendar_is_no_live_data(read):
    assert not read("what date is Friday next month", pin=OSAKA).asks_for_live_data
    assert read("what's the date in Lima today").asks_for_live_data


@pytest.mark.parametrize(
    "text",
    ["next day", "and the day after?", "隔天呢", "次の日は？", "วันถัดไปล่ะ", "а на следующий день?"],
)
def test_the_next_day_counts_from_the_day_asked_about(match, text):
    monday = turn(forecast("Osaka", day="Monday"))
    assert match(text, monday) == ("whole", forecast(OSAKA.reference, day="2027-01-05"))
    assert match(text, turn(now("Osaka"))) == ("whole", forecast(OSAKA.reference, day="2027-01-03"))
    assert match(text, turn(forecast("Osaka"))) is None


def test_the_day_before_counts_back(match):
    friday = turn(forecast("Osaka", day="Friday"))
    assert match("前一天呢", friday) == ("whole", forecast(OSAKA.reference, day="2027-01-07"))


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("is a typhoon coming this weekend?", "this weekend"),
        ("這週末會有颱風嗎", "這週末"),
        ("今週末台風来る？", "今週末"),
        ("สุดสัปดาห์นี้มีไต้ฝุ่นไหม", "สุดสัปดาห์นี้"),
        ("будет ли тайфун на выходных", "выходных"),
    ],
)
def test_a_typhoon_on_a_later_day_gets_the_warnings_and_that_days_forecast(read, match, text, day):
    alerts = ("get_alerts", {"location": "here"})
    assert match(text, pin=OSAKA) == ("guess", alerts, forecast("here", day=day))
    assert read(text, pin=OSAKA).without_model == read(text, pin=OSAKA).calls


def test_a_follow_up_at_the_shared_location_stays_here(match):
    expected = ("whole", forecast("here", day="tomorrow"))
    assert match("and tomorrow?", turn(now("here")), pin=OSAKA) == expected


def test_ruling_words_out_quickly_misses_no_slip():
    rng, days = random.Random(2), list(_day_words())
    for day in rng.sample([each for each in days if each.isascii() and len(each) > 5], 40):
        letters = list(day)
        for _ in range(rng.randint(1, 2)):
            letters[rng.randrange(len(letters))] = rng.choice("aeiourstz")
        word = "".join(letters)
        assert resembles_day(word) == bool(get_close_matches(word, days, cutoff=0.82)), word
