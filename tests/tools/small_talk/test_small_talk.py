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


@pytest.mark.parametrize(
    "text",
    [
        *(
            "weather on Oxford Street",
            "重慶南路會下雨嗎",
            "兰州拉面附近有啥好玩的",
            "อากาศถนนเพชรบุรี",
        ),
        *(
            "千葉さんが明日の天気を知りたいって",
            "лечу из Москвы в Нячанг, там тепло?",
            "Noto quake",
        ),
    ],
)
def test_a_place_that_an_unknown_word_touches_gets_no_button(chat, text):
    chat.pins(25.05, 121.53)
    assert [label[0] for label in chat.says(text).labels] == ["🆘", "📍", "❓"]


def test_of_two_places_the_one_asked_about_is_offered(chat):
    assert chat.says("my friend Sydney wants the weather in Taipei").labels[0] == "🌤 Taipei"


def test_a_button_has_the_places_own_name_and_a_date_in_the_users_language(chat):
    label = chat.says("хрюмзик, подскажи дождь в Москве").labels[0]
    assert label.startswith("📅 Москва ")
    assert label.endswith("янв.")


def test_a_scrap_is_not_quoted(chat):
    assert "「" not in chat.says("明天從台北飛首爾 那邊冷嗎").text.partition("。")[0]


@pytest.mark.parametrize("text", ["blorp", "魑魅魍魎", "Kyoto weather for kite flying", "x" * 400])
def test_what_is_not_understood_always_offers_the_emergency_button(chat, text):
    assert any(label.startswith("🆘") for label in chat.says(text).labels)
