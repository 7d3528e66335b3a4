"""Which place and day a message means when it does not say."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from domain.place import Place
from domain.trip import Stop, Trip
from tests.support.matching import OSAKA, SONGSHAN, forecast, now, spots, time, turn

KYOTO = Place(35.0116, 135.7681, "京都", "Asia/Tokyo", "JP")
# Today is 2 January.
TRIP = Trip((Stop(OSAKA, date(2027, 1, 1)), Stop(KYOTO, date(2027, 1, 2))), date(2027, 1, 8))


def chatted(question):
    return replace(turn(places=()), question=question)


@pytest.mark.parametrize("known", ["pin", "home", "default_place"])
@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("will it rain tomorrow", "tomorrow"),
        ("明天會下雨嗎", "明天"),
        ("明天要带伞吗", "明天"),
        ("傘いる？", "today"),
        ("พรุ่งนี้ฝนตกไหม", "พรุ่งนี้"),
        ("Нужен ли зонт завтра?", "завтра"),
    ],
)
def test_no_place_means_the_users_own(match, known, text, day):
    assert match(text, **{known: OSAKA}) == ("whole", forecast("here", day=day, about="rain"))


def test_a_later_day_of_the_trip_is_in_that_days_city(match):
    expected = ("whole", forecast("trip", day="tomorrow", about="rain"))
    assert match("will it rain tomorrow", trip=TRIP, pin=KYOTO) == expected
    pinned = turn(now("here"), places=(KYOTO,))
    assert match("will it rain tomorrow", pinned, trip=TRIP, pin=KYOTO) == expected


def test_showing_the_trip_does_not_move_the_user_to_its_first_city(match):
    shown = turn(("manage_trip", {"action": "show"}), places=(OSAKA, KYOTO))
    assert match("weather", shown, trip=TRIP) == ("whole", now("here"))


def test_the_place_just_asked_about_wins_until_it_is_old(match):
    def place_after(ago):
        _, (_, arguments) = match(
            "will it rain tomorrow", turn(now("Osaka"), ago=ago), pin=SONGSHAN
        )
        return arguments["location"]

    assert place_after(timedelta(minutes=5)) == OSAKA.reference
    assert place_after(timedelta(hours=5)) == "here"


@pytest.mark.parametrize(
    ("earlier", "text"),
    [
        (chatted("tell me about Hokkaido"), "will it rain tomorrow"),
        (chatted("tell me about Hokkaido"), "weather there"),
        (chatted("is there breakfast?"), "what time is it?"),
        (turn(time("Osaka")), "will it rain tomorrow"),
        (turn(forecast("Osaka", day="Monday")), "will it rain in Kyoto?"),
    ],
)
def test_the_model_decides_when_two_places_or_days_could_be_meant(read, earlier, text):
    assert not read(text, earlier, pin=SONGSHAN).is_whole


@pytest.mark.parametrize(
    "aside",
    [
        *map(chatted, ("thanks!", "謝謝", "ありがとう", "ขอบคุณครับ", "спасибо", "👍")),
        turn(("show_help", {}), places=()),
        turn(("return_courtesy", {"kind": "thanks"}), places=()),
    ],
)
def test_a_follow_up_outlasts_an_aside(match, aside):
    expected = ("whole", forecast(OSAKA.reference, day="tomorrow"))
    assert match("and tomorrow?", turn(now("Osaka")), aside) == expected


def test_a_follow_up_does_not_outlast_another_topic(match):
    assert match("and tomorrow?", turn(now("Osaka")), chatted("is the spa open today?")) is None


def test_a_follow_up_keeps_its_subject(match):
    air = turn(now("Osaka", air_quality=True))
    assert match("พรุ่งนี้ล่ะ", air) == ("whole", forecast(OSAKA.reference, day="พรุ่งนี้", about="air"))
    assert match("京都呢", air) == ("whole", now("京都", air_quality=True))
    snow = turn(forecast("Osaka", day="Monday", about="snow"))
    assert match("and Kyoto?", snow) == ("whole", forecast("Kyoto", day="Monday", about="snow"))


@pytest.mark.parametrize("text", ["hourly", "逐時", "1時間ごと", "รายชั่วโมง", "по часам"])
def test_hourly_keeps_the_day(match, text):
    expected = ("whole", forecast(OSAKA.reference, day="Monday", hourly=True))
    assert match(text, turn(forecast("Osaka", day="Monday"))) == expected


def test_a_bare_errand_is_near_the_pin(match):
    assert match("toilet", turn(now("here")), pin=OSAKA) == ("whole", spots("here", "toilet"))
    assert match("toilet", default_place=OSAKA) is None
