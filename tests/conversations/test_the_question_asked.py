"""With no model, a reply answers the question that was asked, or says what it could not read."""

import random
from datetime import date, timedelta

import pytest


@pytest.fixture
def guest(chat, clock):
    """Someone in Osaka on the morning of Monday 4 January."""
    clock.set("2027-01-04T10:00+09:00")
    chat.pins(34.6937, 135.5023)
    return chat


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("農曆1月15日是星期幾", "「農曆1月15日」"),
        ("农历八月十五天气", "“农历八月十五”"),
        ("旧暦1月15日 京都 天気", "「旧暦1月15日」"),
        ("weather on lunar January 15", "“lunar January 15”"),
    ],
)
def test_a_lunar_date_is_neither_answered_nor_offered_as_gregorian(guest, text, quoted):
    seen = guest.says(text)
    assert quoted in seen.text
    assert [label for label in seen.labels if "15" in label] == []


@pytest.mark.parametrize(
    "text",
    [
        *("frost tonight?", "will there be frost?", "ночью будут заморозки?", "今夜は霜が降りる？"),
        *("今晚最低溫幾度", "how cold will it get overnight", "คืนนี้หนาวไหม"),
    ],
)
def test_a_night_includes_the_frost_before_dawn(chat, clock, sky, text):
    clock.set("2027-01-04T10:00+09:00")
    sky.set_weather(day=date(2027, 1, 4), low=8, high=12)
    sky.set_weather(day=date(2027, 1, 5), low=-4, high=6)
    chat.pins(34.6937, 135.5023)
    assert "−4" in chat.says(text).text


@pytest.mark.parametrize(
    ("first", "then", "when"),
    [
        ("weather tomorrow at 3pm", "and the day after?", "Jan 6 15:00"),
        ("weather tomorrow 7-9pm", "and Friday?", "Jan 8 19:00–21:00"),
        ("明天下午會下雨嗎", "後天呢", "1月6日週三 12:00–18:00"),
        ("明日の朝の天気", "金曜は？", "1月8日(金) 06:00–12:00"),
        ("погода в ночь на субботу", "а на воскресенье?", "9 янв. 22:00"),
        ("погода в ночь на субботу", "а на следующий день?", "9 янв. 22:00"),
        ("frost tonight?", "and tomorrow?", "Jan 5 18:00 – Wed, Jan 6 08:00"),
        ("weather tonight", "and tomorrow?", "Jan 5: "),
        ("weather tomorrow 8am", "and today?", "Jan 4: "),
        ("weather tomorrow 8am", "will it rain on Friday?", "Jan 8: "),
    ],
)
def test_another_day_keeps_the_hours_that_still_fit(guest, first, then, when):
    guest.says(first)
    assert when in guest.says(then).text


@pytest.mark.parametrize(
    ("text", "dish"),
    [
        ("где поесть филадельфию", "филадельфию"),
        ("суши филадельфия рядом", "суши филадельфия"),
        ("附近兰州拉面", "兰州拉面"),
        ("New York pizza nearby", "New York pizza"),
        ("Chicago pizza in Osaka", "Chicago pizza"),
        ("where can I eat turkey", "turkey"),
        ("フランクフルトが食べられる店", "フランクフルト"),
    ],
)
def test_a_dish_is_not_looked_for_in_the_place_it_is_named_after(guest, text, dish):
    seen = guest.says(text)
    assert dish in seen.text
    assert seen.labels[0] == "🔎 Osaka"


def test_a_name_that_may_be_the_place_or_the_style_is_offered(guest):
    assert guest.says("兰州拉面").labels[0] == "🔎 兰州"


@pytest.mark.parametrize(
    "text",
    ["где поесть в Киото", "京都で食べられる店", "京都 ラーメン", "京都美食", "ramen in Kyoto"],
)
def test_a_place_to_eat_in_is_still_searched(guest, bot, text):
    guest.says(text)
    assert bot.reports[-1].route == "direct"


def test_the_tense_picks_the_year(guest):
    rng, today = random.Random(3), date(2027, 1, 4)
    for ago in (2, 11, *rng.sample(range(1, 365), 4)):
        past = today - timedelta(ago)
        named = f"{past:%B} {past.day}"
        assert f"{named}, {past.year + 1}" in guest.says(f"what day will {named} be").text
        assert f"{named}, {past.year}" in guest.says(f"what day was {named}").text


@pytest.mark.parametrize(
    "text", ["what day is Dec 24", "12月24日是星期幾", "какой день недели будет 24 декабря"]
)
def test_last_year_is_not_assumed(guest, text):
    assert "2027" in guest.says(text).text


def test_weather_to_come_is_not_said_to_have_passed(guest):
    assert "Tue, Dec 28" in guest.says("will it snow in Sapporo on Dec 28").text
    assert "Jan 6" in guest.says("will it rain Jan 2-6 in Tokyo").text


def test_each_topic_is_answered_and_followed_up(guest):
    for text in ("fog and frost tomorrow?", "and Friday?", "and Kyoto?"):
        said = guest.says(text).text
        assert "No fog" in said
        assert "frost" in said


@pytest.mark.parametrize("text", ["fog and wind tomorrow?", "is it foggy or windy now?"])
def test_topics_for_one_place_and_time_share_a_card(guest, text):
    seen = guest.says(text)
    assert "fog" in seen.text
    assert "km/h" in seen.text
    assert len(seen.cards) == 1


def test_an_air_forecast_does_not_stand_for_the_weather(guest):
    said = guest.says("weather and air quality tomorrow").text
    assert "US AQI" in said
    assert "umbrella" in said


def test_too_many_topics_are_quoted(guest):
    assert "did not understand" in guest.says("fog, frost, wind and UV tomorrow").text


@pytest.mark.parametrize(
    "text", ["waves in Okinawa tomorrow", "aurora forecast", "pollen and rain tomorrow"]
)
def test_what_no_forecast_has_is_said_to_be_missing(guest, text):
    assert "cannot tell" in guest.says(text).text


@pytest.mark.parametrize(
    ("first", "then", "hours"),
    [
        ("ロンドンは今何時", "時差は？", "9時間"),
        ("London time", "what's the time difference?", "9 hours"),
        ("倫敦現在幾點", "時差呢", "9 小時"),
    ],
)
def test_the_difference_is_from_the_place_just_asked_about(guest, bot, first, then, hours):
    guest.says(first)
    assert hours in guest.says(then).text
    assert bot.reports[-1].route == "direct"


def test_another_place_replaces_the_far_end_of_a_difference(guest):
    guest.says("ロンドンとの時差は")
    assert "パリより8時間" in guest.says("パリは？").text


def test_a_difference_from_nowhere_asks_where_the_user_is(chat):
    chat.says("London time")
    assert "Which place?" in chat.says("time difference?").text
    assert "9 hours ahead of London" in chat.says("Osaka").text


def test_a_difference_is_between_the_two_clocks_just_asked(chat):
    chat.says("Tokyo time")
    chat.says("and London?")
    assert "9 hours ahead of London" in chat.says("time difference?").text


def test_a_difference_with_no_other_place_is_not_answered(guest):
    assert "did not understand" in guest.says("time difference?").text


def test_the_weekday_of_a_date_needs_no_place(chat):
    assert chat.says("what day is March 3").text == "Wednesday, March 3, 2027"
    assert chat.says("and March 5?").text == "Friday, March 5, 2027"
    assert "Which place?" in chat.says("and tomorrow?").text
