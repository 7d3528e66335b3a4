import json

import pytest

from agent.loop import MAX_ROUNDS, run_turn
from agent.turn_calls import MAX_RESULT_LENGTH
from domain.clock import Deadline
from domain.dialogue import ToolCall, ToolMessage
from domain.results import BadArguments, Outcome, PlainResult, Unavailable, UnknownPlace
from tests.support.models import (  # noqa: F401 - fixtures
    FORECAST,
    NOW,
    STYLES,
    TIME,
    asking,
    connect_fixture,
    server_fixture,
)
from tools.catalogue import TOOLS
from tools.runner import ToolRunner
from tools.toolbox import Toolbox

RESULTS = {
    "Osakka": UnknownPlace("Osakka"),
    "Nowhere": PlainResult({}),
    "Offline": Unavailable("weather", "down"),
    "Wordy": PlainResult({"text": '"' * 50_000}),
}
every_style = pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)


def outcome_of(call):
    try:
        place = json.loads(call.arguments).get("location")
    except ValueError:
        return Outcome(call, BadArguments("Not JSON."))
    if call.name == "no such tool":
        return Outcome(call, BadArguments("There is no such tool."))
    return Outcome(call, RESULTS.get(place, PlainResult({"place": place})))


def guess(name=FORECAST, location="Osaka"):
    return [outcome_of(ToolCall.of(name, location=location))]


def places(answer):
    return [json.loads(outcome.call.arguments)["location"] for outcome in answer.outcomes]


@pytest.fixture
def batches():
    return []


@pytest.fixture
def turn(connect, batches):
    class Runner(ToolRunner):
        def run(self, calls):
            batches.append(list(calls))
            return [outcome_of(call) for call in calls]

    def turn(model=None, seconds=10, tool_choice="auto", **options):
        model, prompt = model or connect(), asking(tool_choice=tool_choice)
        return run_turn(
            model, prompt, Runner(Toolbox(TOOLS), None), Deadline.after(seconds), **options
        )

    return turn


@every_style
def test_calls_over_two_rounds_then_an_answer(turn, server, connect, style):
    server.calls(FORECAST, location="大阪").then_calls(TIME, location="Nara")
    server.then_says('Dry "all" day. 晴れ 🌞')
    server.least_output_tokens = 70
    answer = turn(connect(**style))
    assert (answer.text, answer.error, server.invalid) == ('Dry "all" day. 晴れ 🌞', None, [])
    assert places(answer) == ["大阪", "Nara"]
    assert server.prompts[-1].tool_results == [{"place": "大阪"}, {"place": "Nara"}]
    assert (answer.usage.calls, answer.usage.output_tokens) == (3, 3 * 70)


@pytest.mark.parametrize("style", ["chat", "responses"])
def test_calls_in_one_reply_run_as_one_batch(turn, server, connect, batches, style):
    server.calls(FORECAST, location="京都").and_calls(FORECAST, location="奈良").then_says("奈良。")
    answer = turn(connect(**STYLES[style]))
    assert [len(batch) for batch in batches] == [2]
    assert (places(answer), server.invalid) == (["京都", "奈良"], [])


@every_style
def test_the_last_round_must_answer(turn, server, connect, style):
    server.plays(
        lambda prompt: (
            "Enough."
            if prompt.tool_choice == "none"
            else ToolCall.of(NOW, location=f"Town {len(prompt.messages)}")
        )
    )
    assert turn(connect(**style)).text == "Enough."
    assert len(server.prompts) == MAX_ROUNDS


def test_calls_made_when_none_are_allowed_do_not_run(turn, server, batches):
    server.calls(NOW, location="Osaka")
    assert (turn(tool_choice="none").error.fault, batches) == ("empty", [])


@every_style
def test_a_tool_is_forced_for_the_first_round_only(turn, server, connect, style):
    server.calls(TIME, location="Osaka").then_says("Five.")
    turn(connect(**style), tool_choice=TIME)
    assert [prompt.tool_choice for prompt in server.prompts] == [TIME, "auto"]


def test_a_repeated_call_runs_once_and_ends_the_calling(turn, server, batches):
    server.calls(NOW, location="Osaka").then_calls(NOW, day=None, location="Osaka").then_says(
        "Dry."
    )
    answer = turn()
    assert (len(batches), places(answer)) == (1, ["Osaka"])
    assert server.prompts[-1].tool_results == [{"place": "Osaka"}] * 2
    assert server.prompts[-1].tool_choice == "none"


def test_a_list_is_read_again_after_a_change_but_changed_only_once(turn, server, batches):
    server.calls("manage_list", action="show").then_calls("manage_list", action="add")
    server.then_calls("manage_list", action="add").and_calls("manage_list", action="show")
    turn()
    actions = [json.loads(call.arguments)["action"] for batch in batches for call in batch]
    assert actions == ["show", "add", "show"]


def test_missing_and_repeated_ids_are_replaced(turn, server):
    calls = [
        {"id": call_id, "function": {"name": NOW, "arguments": {"location": place}}}
        for call_id, place in [(None, "A"), ("call00002", "B"), ("call00002", "C")]
    ]
    server.replies({"choices": [{"message": {"tool_calls": calls}}]}, times=1)
    assert (places(turn()), server.invalid) == (["A", "B", "C"], [])
    results = [m for m in server.prompts[-1].messages if isinstance(m, ToolMessage)]
    assert len({result.call.id for result in results}) == 3


def test_results_are_never_empty_or_huge(turn, server):
    server.calls(NOW, location="Nowhere").and_calls(NOW, location="Wordy")
    turn()
    assert [r["status"] for r in server.prompts[-1].tool_results] == ["nothing_found", "cut_short"]
    assert len(server.prompts[-1].messages[-1].content) <= MAX_RESULT_LENGTH


@every_style
def test_a_call_that_was_cut_off_does_not_run(turn, server, connect, batches, style):
    server.calls(NOW, location="Osa").cut_off()
    answer = turn(connect(**style))
    assert (answer.error.fault, batches, answer.usage.calls) == ("empty", [], 1)


@every_style
def test_a_blank_answer_is_a_fault(turn, server, connect, style):
    server.says(" \n")
    assert turn(connect(**style)).error.fault == "empty"


@every_style
@pytest.mark.parametrize(
    "slip",
    [(NOW, '{"location": "Osa'), (FORECAST, '{"location":"Osakka"}'), ("no such tool", "{}")],
)
def test_a_corrected_slip_is_left_out(turn, server, connect, style, slip):
    server.calls(*slip).then_calls(NOW, location="Osaka").then_says("Dry.")
    assert (places(turn(connect(**style))), server.invalid) == (["Osaka"], [])
    assert "status" in server.prompts[1].tool_results[0]


def test_failures_that_were_not_corrected_are_kept(turn, server):
    server.calls(NOW, location="Offline").then_calls(NOW, location="Nara")
    server.and_calls(NOW, location="Osakka").then_calls(TIME, location="Kobe")
    assert places(turn()) == ["Offline", "Nara", "Osakka", "Kobe"]


def test_a_failing_model_leaves_what_was_fetched(turn, server):
    server.calls(TIME, location="Nara").then_fails(503)
    answer = turn(guesses=guess())
    assert (answer.error.fault, places(answer)) == ("server_error", ["Osaka", "Nara"])


def test_a_hanging_model_leaves_the_guess(turn, server):
    server.hangs()
    answer = turn(seconds=0.2, guesses=guess())
    assert (answer.error.fault, places(answer)) == ("timeout", ["Osaka"])


@every_style
def test_a_right_guess_needs_one_model_call(turn, server, connect, batches, style):
    answer = turn(connect(**style), guesses=guess())
    assert (answer.usage.calls, places(answer), batches, server.invalid) == (1, ["Osaka"], [], [])
    assert server.prompts[0].tool_results == [{"place": "Osaka"}]


@pytest.mark.parametrize(
    ("name", "place", "shown", "runs"),
    [
        (FORECAST, "Kobe", ["Kobe"], 1),
        (NOW, "Kobe", ["Kobe"], 1),
        (TIME, "Kobe", ["Osaka", "Kobe"], 1),
        (FORECAST, "Osaka", ["Osaka"], 0),
    ],
)
def test_the_model_may_override_a_guess(turn, server, batches, name, place, shown, runs):
    server.calls(name, location=place)
    assert (places(turn(guesses=guess())), len(batches)) == (shown, runs)


def test_a_server_that_refuses_guesses_gets_no_more(turn, server, connect):
    model = connect()
    server.replies([{"error": {"message": "Missing a thought_signature."}}], 400, times=1)
    for _ in range(2):
        answer = turn(model, guesses=guess())
        assert (answer.error, answer.outcomes) == (None, ())
    assert (len(server.requests), model.accepts_guesses) == (3, False)
    assert [prompt.tool_results for prompt in server.prompts] == [[], []]


@pytest.mark.parametrize("failure", [{}, {"code": "context_length_exceeded", "times": 1}])
def test_an_unrelated_refusal_does_not_end_guessing(turn, server, connect, failure):
    model = connect()
    server.fails(400, **failure)
    turn(model, guesses=guess())
    assert (len(server.requests), model.accepts_guesses) == (2, True)


def test_a_server_that_has_taken_a_guess_is_not_blamed_for_one(turn, server, connect):
    model = connect()
    server.says("Dry.").then_fails(400, times=1).then_says("Dry.")
    assert [turn(model, guesses=guess()).text for _ in range(2)] == ["Dry.", "Dry."]
    assert model.accepts_guesses
