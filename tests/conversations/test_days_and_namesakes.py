"""Follow-up weekdays, questions about the calendar, and names that are easily misread."""

import zoneinfo
from datetime import date, timedelta

import pytest

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@pytest.mark.parametrize("first", [4, 8, 11, 13])
def test_a_bare_weekday_is_the_one_nearest_the_day_just_asked_about(chat, first):
    coming = [date(2027, 1, 2) + timedelta(ahead) for ahead in range(16)]
    for number, name in enumerate(WEEKDAYS):
        chat.says(f"Taipei weather January {first}")
        meant = min((d for d in coming if d.weekday() == number), key=lambda d: abs(d.day - first))
        assert f"Jan {meant.day}:" in chat.says(f"and {name}?").text


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what day of the week is March 22", "Monday, March 22, 2027"),
        ("三月二十九日是星期幾", "2027年3月29日 星期一"),
        ("来週の火曜日は何日", "2027年1月5日火曜日"),
        ("what day is February 11?", "Thursday, February 11, 2027\n🎌"),
    ],
)
def test_a_date_or_its_weekday_needs_no_model(configure, chat, model, question, answer):
    configure["bot_location"] = "Kyoto"
    assert chat.says(question).text.startswith(answer)
    assert not model.prompts


@pytest.mark.parametrize("question", ["what's the date", "何時ですか", "告訴我時間"])
def test_the_time_needs_no_model_unless_something_was_just_said(configure, chat, model, question):
    configure["bot_location"] = "Kyoto"
    assert "18:00" in chat.says(question).text
    assert not model.prompts


def test_what_time_after_another_topic_is_the_models_to_answer(configure, chat, model):
    configure["bot_location"] = "Kyoto"
    model.says("There is breakfast every day.")
    chat.says("do you serve breakfast")
    model.says("Please ask at the desk.")
    assert chat.says("何時ですか").text == "Please ask at the desk."


def test_touching_names_from_two_countries_are_not_taken_for_two_places(configure, chat):
    configure["openai_api_key"] = ""
    reply = chat.says("稻城亚丁天气")
    assert "稻城亚丁" in reply.text and "°" not in reply.text


def test_a_name_spelt_by_sound_means_the_larger_town_too(configure, chat):
    configure["openai_api_key"] = ""
    assert "ミシガン" not in chat.says("アメリカのバーミンガムの時間").text


def test_a_refused_call_is_run_again_after_the_change_that_it_lacked(chat, model):
    outing = {"action": "day_trip", "stays": [{"location": "Kamakura", "first_day": "2027-01-22"}]}
    stay = {"location": "Tokyo", "first_day": "2027-01-20"}
    model.calls("manage_trip", **outing).then_calls(
        "manage_trip", action="set", stays=[stay], last_day="2027-01-24"
    )
    model.then_calls("manage_trip", **outing).then_says("Saved.")
    chat.says("we are doing Kamakura on the 22nd")
    assert "Kamakura" in str(model.prompts[-1].tool_results[-1])


def test_a_bare_weekday_stays_in_next_week_once_the_chat_is_about_it(chat, clock):
    clock.advance(days=5)  # Thursday 7 January
    chat.says("名古屋 来週月曜の天気")
    assert "1月15日" in chat.says("金曜は？").text


def test_clocks_follow_the_pinned_zone_data_and_not_the_hosts(chat):
    # British Columbia has kept summer time since 2026. Older data puts it at UTC-8.
    assert zoneinfo.TZPATH == ()
    assert "UTC-7" in chat.says("Vancouver time").text
