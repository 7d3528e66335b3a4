"""The model's tool calling, with the bot's own prompt and loop. The tools get sample weather."""

import pytest

from agent.loop import MAX_ROUNDS, run_turn
from domain.dialogue import ToolCall
from tests.contracts.services import MODEL

FORECAST = "get_weather_forecast"


def assert_forecasts_kyoto(answer):
    assert answer.error is None
    forecasts = [each for each in answer.outcomes if each.call.name == FORECAST]
    assert [each.status for each in forecasts] == ["ok"]
    assert forecasts[0].result.places()[0].name == "Kyoto"


@pytest.mark.contract(MODEL, requests=MAX_ROUNDS)
@pytest.mark.parametrize(
    ("language", "question"),
    [
        ("en", "My mother feels the cold. What should she wear in Kyoto tomorrow, and why?"),
        ("zh-TW", "我媽媽很怕冷，明天去京都該怎麼穿？請說明理由。"),
    ],
)
def test_it_calls_a_tool_and_answers_from_the_result(
    watched, runner, prompt_for, deadline, language, question
):
    answer = run_turn(watched, prompt_for(question, language), runner, deadline, needs_lookup=True)
    assert_forecasts_kyoto(answer)
    assert answer.text, "it set `card_is_enough` though advice was asked for"


@pytest.mark.contract(MODEL, requests=MAX_ROUNDS)
def test_it_answers_from_a_guess_in_one_call(watched, runner, prompt_for, deadline):
    if not watched.client.accepts_guesses:
        pytest.skip("this server is known to refuse guesses, so the bot sends none")
    guesses = runner.run([ToolCall.of(FORECAST, location="Kyoto", day="tomorrow")])
    prompt = prompt_for("Will I need an umbrella in Kyoto tomorrow?")
    answer = run_turn(watched, prompt, runner, deadline, guesses, needs_lookup=True)
    assert_forecasts_kyoto(answer)
    assert answer.usage.calls == 1, "it did not answer from the guess"
    assert answer.text, "it repeated the call instead of answering"


@pytest.mark.contract(MODEL, requests=MAX_ROUNDS)
def test_card_is_enough_ends_a_plain_lookup(watched, runner, prompt_for, settings, deadline):
    if not settings.direct_answers:
        pytest.skip("DIRECT_ANSWERS is off, so `card_is_enough` is not offered")
    answer = run_turn(watched, prompt_for("Kyoto weather tomorrow"), runner, deadline)
    assert_forecasts_kyoto(answer)
    assert answer.usage.calls == 1, "it did not set `card_is_enough`, so answers take two calls"


@pytest.mark.contract(MODEL)
@pytest.mark.parametrize("choice", ["required", "get_current_time"])
def test_it_can_be_made_to_call_a_tool(watched, runner, prompt_for, deadline, choice):
    prompt = prompt_for("Good morning from Kyoto!", tool_choice=choice)
    calls = watched.complete(prompt, deadline).message.calls
    if not watched.client.dialect.can_force:
        pytest.skip("this server cannot force a call, and the bot does without")
    assert calls, f"it ignored `tool_choice`: {choice}"
    assert choice in ("required", calls[0].name)
    runner.toolbox.tools[calls[0].name].parse(calls[0].arguments)


@pytest.mark.contract(MODEL)
def test_it_can_be_kept_from_calling_a_tool(watched, prompt_for, deadline):
    prompt = prompt_for("Kyoto weather tomorrow", tool_choice="none")
    message = watched.complete(prompt, deadline).message
    assert not message.calls, "it ignored `tool_choice`: none"
    assert message.text
