"""A call can end the turn, with code's own summary and card."""

import pytest

QUESTION = "how are things looking for my sister?"
FORECAST = "get_weather_forecast"


def offered(model):
    (tool,) = (t["function"] for t in model.prompts[-1].body["tools"] if FORECAST in str(t)[:80])
    return tool["parameters"]["properties"]


def test_one_call_answers(chat, model):
    model.calls(FORECAST, location="Lyon", day="tomorrow", card_is_enough=True)
    seen = chat.says(QUESTION)
    assert model.call_count == 1
    assert "Lyon" in seen.text
    assert "Lyon" in seen.card.title
    assert "card_is_enough" in offered(model)


@pytest.mark.parametrize(
    "calls",
    [
        [{"location": "Lyon", "card_is_enough": False}],
        [{"location": "Lyon"}],
        [{"location": "Xqzzyville", "card_is_enough": True}],
        [{"location": city, "card_is_enough": True} for city in ("Lyon", "Oslo")],
        [{"location": "Lyon", "compare_with": "Oslo", "card_is_enough": True}],
    ],
    ids=["refused", "unset", "failure", "two places", "comparison"],
)
def test_otherwise_the_model_summarises(chat, model, calls):
    model.calls(FORECAST, **calls[0])
    for call in calls[1:]:
        model.and_calls(FORECAST, **call)
    model.then_says("In my own words.")
    assert "In my own words." in chat.says(QUESTION).text


def test_a_later_step_is_summarised(chat, model):
    model.calls("get_current_time", location="Lyon")
    model.then_calls(FORECAST, location="Lyon", card_is_enough=True).then_says("In my own words.")
    assert "In my own words." in chat.says(QUESTION).text


def test_without_direct_answers_the_model_always_summarises(chat, model, configure):
    configure["direct_answers"] = False
    model.calls(FORECAST, location="Lyon", card_is_enough=True).then_says("In my own words.")
    assert "In my own words." in chat.says(QUESTION).text
    assert "card_is_enough" not in offered(model)
    model.says("About the typhoon.")
    assert "About the typhoon." in chat.says("Okinawa typhoon").text


def test_a_language_that_code_cannot_write_is_summarised(chat, model):
    model.calls(FORECAST, location="Lyon", card_is_enough=True).then_says("카드를 보세요.")
    assert chat.says("리옹 날씨 어때?").text == "카드를 보세요."
