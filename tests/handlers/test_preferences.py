"""A chat's language, units and settings."""

import pytest


def test_language_units_and_home_are_remembered(either_database, bot, chat, model):
    model.calls("manage_settings", action="set", home="Sapporo", units="fahrenheit").then_says(
        "はい"
    )
    chat.says("札幌に住んでいます。華氏でお願い")
    bot.restart()
    seen = chat.sends(chat.events.postback(chat.source, 'get_current_weather {"location":"here"}'))
    assert "札幌" in seen.card.title
    assert "°F" in seen.text
    assert "体感" in seen.card.text


def test_a_chosen_language_outranks_the_one_written(chat):
    chat.says("settings")
    assert "บันทึก" in chat.taps("ไทย").text
    assert "โตเกียว" in chat.says("Tokyo weather").card.title


@pytest.mark.parametrize(
    ("first", "then", "language"),
    [
        ("北京天气", "大阪", "Simplified Chinese"),
        ("北京天气", "道頓堀", "Simplified Chinese"),
        ("台北天氣", "新宿駅", "Traditional Chinese"),
        ("東京の天気", "Shibuya Sky", "Japanese"),
        ("台北天氣", "東京天気", "Japanese"),
        ("台北天氣", "Paris time", "English"),
        ("東京の天気", "Okinawa typhoon", "English"),
        ("Tokyo weather", "九份は？", "Japanese"),
    ],
)
def test_a_place_name_alone_does_not_switch_the_language(chat, model, first, then, language):
    for message in (first, then, "555"):
        chat.says(message)
    assert f"Language: {language}." in model.prompts[-1].user_text


@pytest.mark.parametrize(
    ("message", "unit"), [("give me that in ℉ now", "°F"), ("hmm ok then", "°C")]
)
def test_a_unit_is_remembered_only_when_the_user_names_it(chat, model, message, unit):
    model.calls("get_current_weather", location="Boston", unit="fahrenheit").then_says("41°F.")
    chat.says(message)
    assert unit in chat.says("Lima weather").text


def test_a_user_sees_their_own_id_only_in_private(chat, family):
    assert chat.id in chat.says("settings").card.text
    assert chat.id not in family.mentions("settings").card.text
