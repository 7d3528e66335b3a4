"""Which way a question is answered: by code, with a guess, or by the model."""

import pytest

UMBRELLA = "Is it foggy or raining in Kyoto right now, do I need an umbrella?"


@pytest.mark.parametrize(
    ("message", "title"),
    [
        ("台北天氣", "台北"),
        ("明日の仙台の天気", "仙台"),
        ("weather sao paulo", "São Paulo"),
        ("อากาศภูเก็ต", "ภูเก็ต"),
        ("погода в Москве", "Москва"),
        (" ＴＯＫＹＯ　Weather\r\n", "Tokyo"),
    ],
)
def test_a_keyword_message_needs_no_model(chat, model, message, title):
    seen = chat.says(message)
    assert title in seen.card.title
    assert title in seen.text
    assert model.call_count == 0


def test_direct_answers_can_be_turned_off(chat, model, configure):
    configure["direct_answers"] = False
    model.says("晴天。")
    assert chat.says("台北天氣").text == "晴天。"
    assert chat.says("help").card


def test_a_sentence_that_names_a_place_takes_one_model_call(chat, model):
    model.says("No umbrella needed.")
    assert chat.says(UMBRELLA).card.title == "Kyoto, Japan"
    (prompt,) = model.prompts
    assert prompt.tool_results[0]["place"] == "Kyoto, Japan"


def test_a_guess_that_the_model_overrides_shows_no_card(chat, model):
    model.calls("get_weather_forecast", location="Nara", day="tomorrow").then_says("Dry.")
    assert chat.says(UMBRELLA).card.title == "Nara, Japan"


def test_a_slow_guess_is_not_waited_for(chat, model, sky):
    sky.delay = 1.5
    model.calls("get_current_weather", location="Kyoto").then_says("Dry.")
    assert chat.says(UMBRELLA).card.title == "Kyoto, Japan"
    assert model.prompts[0].tool_results == []
    assert len(sky.requests) == 1


def test_follow_up_keeps_the_place(chat, model):
    model.calls("get_weather_forecast", location="Osaka").then_says("Dry all day.")
    chat.says("Will it rain in Osaka tomorrow?")
    assert chat.taps("Hourly").card.title == "Osaka, Japan"


def test_bad_calls_go_back_to_the_model(chat, model):
    model.calls("get_current_time", '{"loc').and_calls("teleport").and_calls(
        "get_current_time", city="x"
    )
    model.then_calls("get_current_time", location="Lima").then_says("It is 04:00.")
    assert chat.says("hmm, what about that clock").text == "It is 04:00."
    assert [each["status"] for each in model.prompts[1].tool_results] == ["bad_arguments"] * 3
