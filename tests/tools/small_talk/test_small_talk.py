"""Conversations with no model."""

import pytest


@pytest.mark.parametrize(
    ("text", "greeting"),
    [
        ("hello", "Hello!"),
        ("你好", "你好！"),
        ("こんにちは", "こんにちは！"),
        ("สวัสดีครับ", "สวัสดี!"),
        ("Привет", "Здравствуйте!"),
    ],
)
def test_a_greeting_is_returned_with_buttons(chat, text, greeting):
    seen = chat.says(text)
    assert seen.text.startswith(greeting)
    assert seen.labels


def test_a_model_answers_a_greeting_itself(chat, model):
    model.says("Welcome to our inn!")
    assert chat.says("hello").text == "Welcome to our inn!"


def test_a_bare_place_gets_buttons_for_that_place(chat):
    assert chat.says("Tokyo").text == "What would you like to know about Tokyo, Japan?"
    assert chat.taps("Time").card.title == "Tokyo, Japan"


def test_a_bare_unit_shows_the_settings(chat):
    assert "Use °F" in chat.says("fahrenheit").labels


def test_the_part_that_was_read_is_a_button_and_not_the_answer(chat):
    seen = chat.says("Kyoto weather for kite flying")
    assert "“kite flying”" in seen.text
    assert not seen.cards
    assert chat.taps("Kyoto").card.title == "Kyoto, Japan"


def test_an_unread_day_is_asked_for_and_can_be_tapped_or_typed(chat):
    asked = chat.says("Paris weather tomorrw")
    assert asked.text == "Sorry, I did not understand “tomorrw”. Which day do you mean?"
    typed = chat.says("tomorrow").card
    assert typed.title == "Paris, France"
    assert chat.taps("Tomorrow", on=asked).card.text == typed.text


def test_an_unknown_place_gets_no_all_clear_for_another(chat):
    chat.pins(25.05, 121.53)
    seen = chat.says("Noto earthquake")
    assert "“Noto”" in seen.text
    assert not seen.cards


@pytest.mark.parametrize("aside", ["thanks", "help", "what a lovely bot"])
def test_a_follow_up_outlasts_an_aside(chat, aside):
    chat.says("Tokyo weather")
    chat.says(aside)
    assert chat.says("and tomorrow?").card.title == "Tokyo, Japan"


def test_a_follow_up_outlasts_a_sticker(chat):
    chat.says("Tokyo weather")
    chat.sends(chat.events.sticker(chat.source))
    assert chat.says("and tomorrow?").card.title == "Tokyo, Japan"


def test_a_small_town_can_answer_which_place(chat):
    assert "Which place?" in chat.says("will it rain tomorrow").text
    assert chat.says("Takayama").card.title == "Takayama, Gifu, Japan"


def test_the_operators_place_is_the_default(chat, configure):
    configure["bot_location"] = "Kyoto"
    assert chat.says("will it rain tomorrow").card.title == "Kyoto, Japan"
    assert chat.says("what time is it").card.title == "Kyoto, Japan"
