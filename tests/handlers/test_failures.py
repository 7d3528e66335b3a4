"""What the user sees when a service, the model or a button fails."""

import json

import pytest

from simulator.standins.met_norway import MetNorwayStandIn

UMBRELLA = "Is it foggy or raining in Kyoto right now, do I need an umbrella?"


def test_code_says_that_live_data_was_missing_whatever_the_model_says(chat, model, sky, standins):
    sky.replies({}, 503)
    standins[MetNorwayStandIn].replies("<html>", 200)
    model.says("Sunny and 25 degrees.")
    seen = chat.says(UMBRELLA)
    assert model.prompts[-1].tool_results[0]["status"] == "unavailable"
    assert "Live data is unavailable" in seen.text
    assert not seen.cards


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        (lambda model: model.fails(429, "insufficient_quota"), "no_credit"),
        (lambda model: model.fails(401, "invalid_api_key"), "bad_key"),
        (lambda model: model.says(""), "empty"),
        (lambda model: model.hangs(), "timeout"),
    ],
)
def test_when_the_model_fails_the_cards_already_fetched_arrive(
    chat, model, configure, logged, trouble, cause
):
    configure["turn_seconds"] = 3
    trouble(model)
    seen = chat.says(UMBRELLA)
    assert seen.card.title == "Kyoto, Japan"
    assert "this is just the data" in seen.text
    assert (logged("cause"), bool(logged("cure")[0])) == ([cause], True)


@pytest.mark.parametrize("trouble", [lambda m: m.fails(400), lambda m: m.says("```\n```")])
def test_with_nothing_fetched_the_apology_has_buttons_that_work(chat, model, trouble):
    chat.says("Lima weather")
    trouble(model)
    seen = chat.says("tell me a joke")
    assert seen.text.startswith("Sorry, I cannot answer that right now.")
    assert "scripted" not in json.dumps(seen.messages)
    assert "Lima" in chat.taps("Weather").card.title


def test_with_no_model_at_all_the_matcher_answers(chat):
    assert chat.says(UMBRELLA).card.title == "Kyoto, Japan"
    assert "did not understand “joke”" in chat.says("tell me a joke").text


def test_a_button_from_another_bot_gets_a_plain_answer(chat):
    assert (
        "could not carry that out" in chat.sends(chat.events.postback(chat.source, "a=1&b=2")).text
    )


def test_a_flood_is_turned_away_but_an_emergency_is_not(chat, monkeypatch):
    monkeypatch.setattr("handlers.dispatch.MAX_MESSAGES_PER_MINUTE", 1)
    chat.pins(35.68, 139.76)
    assert "wait a minute" in chat.says("Paris time").text
    assert "119" in chat.says("emergency").text
