from dataclasses import replace

import pytest

from benchmarks.speed import latency
from benchmarks.speed.cases import Case, data_folder, pin_case, tap_cases, warm_up_cases
from benchmarks.speed.conversations import conversations
from benchmarks.speed.massive import LANGUAGES, case_of
from benchmarks.speed.model import APOLOGY, WORDING, SensibleModel
from benchmarks.speed.prompt import plain_and_strict
from benchmarks.speed.stage import PLAIN, TABIBOT, fixed_prompt
from benchmarks.speed.towns import known_town
from benchmarks.speed.traffic import Trial, chat
from domain.dialogue import CARD_IS_ENOUGH, ToolCall, ToolMessage, UserMessage, compact_json
from simulator.standins.openai_prompt import SeenPrompt
from simulator.standins.openai_usage import output_tokens, tokens_in

needs_data = pytest.mark.skipif(not data_folder(), reason="CONTRACT_DATA is not set")

OSAKA = known_town("Osaka")
MONDAY = ToolCall.of("get_weather_forecast", location=OSAKA.argument("Osaka"), day="monday")
CASE = Case("weather", "en", "Will Osaka be wet on Monday?", (MONDAY,), (OSAKA,))


def forecast(place="Osaka, Japan", day="monday", date="2027-01-04 Mon", call=None):
    facts = {"place": place, "local_time": "2027-01-02 Sat 17:00", "days": {date: "clear, 9°"}}
    call = call or ToolCall.of("get_weather_forecast", location="there", day=day)
    return ToolMessage(call, compact_json(facts))


def reply_to(case, *results, is_tabibot=True):
    model = SensibleModel()
    model.expect([case])
    body = fixed_prompt(lets_calls_end_turns=is_tabibot)
    return model(SeenPrompt("chat", "", (), "auto", (UserMessage(case.text), *results), body))


def test_the_model_answers_from_a_handed_over_result_that_fits():
    assert reply_to(CASE, forecast()) == f"{WORDING['en'][0]}: Osaka, 9°."


@pytest.mark.parametrize(
    "result",
    [
        forecast(place="Nara, Japan"),
        forecast(day="tomorrow", date="2027-01-03 Sun"),
        forecast(day="monday evening"),
        ToolMessage(ToolCall.of("get_current_time", location="Osaka"), '{"place":"Osaka"}'),
        ToolMessage(ToolCall.of("get_weather_forecast"), '{"status":"unavailable"}'),
    ],
    ids=["place", "day", "hours", "tool", "failure"],
)
def test_the_model_makes_its_own_call_when_a_handed_over_result_does_not_fit(result):
    assert reply_to(CASE, result, is_tabibot=False) == [MONDAY]


def test_the_model_apologises_when_its_own_call_finds_another_place():
    assert reply_to(CASE, forecast(place="Nara, Japan", call=MONDAY)) == APOLOGY


def test_only_tabibot_is_told_that_the_card_is_enough_and_never_for_advice():
    assert reply_to(CASE)[0].values[CARD_IS_ENOUGH] is True
    assert reply_to(replace(CASE, is_advice=True)) == [MONDAY]
    assert CARD_IS_ENOUGH not in compact_json(fixed_prompt(lets_calls_end_turns=False))


@pytest.mark.parametrize(
    ("text", "report", "is_answered"),
    [
        ("Osaka: 9°", {"tools": ["get_weather_forecast:ok"]}, True),
        ("Nara: 9°", {"tools": ["get_weather_forecast:ok"]}, False),
        ("Osaka @36.1000,139.0000: 9°", {"tools": ["get_weather_forecast:ok"]}, False),
        ("Osaka: 17:00", {"tools": ["get_current_time:ok"]}, False),
        ("Busy. Osaka: 9°", {"tools": ["get_weather_forecast:ok"], "failures": ["busy"]}, False),
        ("No forecast for Osaka", {"tools": ["get_weather_forecast:unavailable"]}, False),
        ("Osaka? I am busy.", {}, False),
    ],
)
def test_a_reply_counts_only_if_it_answers_about_the_right_place(text, report, is_answered):
    trial = Trial(CASE, chat(1), messages=[{"text": text}], report=report)
    assert trial.is_answered is is_answered


def test_a_rows_place_is_its_own_and_its_day_is_the_english_rows():
    english = {"annot_utt": "any [weather_descriptor : snow] in [place_name : x] [date : tomorrow]"}
    row = {
        "group": "weather",
        "text": "明日仙台は雪？",
        "annot_utt": "明日[place_name : 仙台]は雪？",
    }
    [call] = case_of(row, english, "ja").calls
    assert call.values == {"location": "仙台 (Sendai, JP)", "day": "tomorrow", "about": "snow"}


# The counts are o200k_base's. One sentence can be out by more than a prompt is.
@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        (WORDING["en"][1], 26),
        (WORDING["zh-CN"][1], 22),
        (WORDING["ja"][1], 27),
        (WORDING["th"][1], 29),
        (MONDAY.arguments, 17),
    ],
)
def test_the_token_estimate_is_near_the_real_count(text, tokens):
    assert tokens_in(text) == pytest.approx(tokens, rel=0.25)


def test_the_nulls_of_a_strict_schema_are_billed():
    [(plain, strict)] = plain_and_strict([CASE])
    assert strict.values == plain.values
    assert output_tokens("", [strict]) > output_tokens("", [plain]) + 10


@pytest.mark.parametrize("name", [TABIBOT, PLAIN])
def test_a_tap_a_pin_and_a_sentence_get_real_answers_and_a_bill(name):
    tap, pin, sentence = tap_cases()[1], pin_case(OSAKA), replace(CASE, is_advice=True)
    run = latency.measure(
        name, latency.singly([tap, pin, sentence, *warm_up_cases()]), 20, has_delays=False
    )
    assert [trial.case.text for trial in run.trials if not trial.is_answered] == []
    assert run.model_calls[tap] == (0 if name == TABIBOT else 2)
    assert run.usd > 0


@needs_data
def test_the_sample_has_every_language_and_kind_of_request():
    kinds = {(case.language, case.kind) for case in latency.typed_sample()}
    assert kinds == {(each, kind) for each in LANGUAGES for kind in ("weather", "time", "place")}


@needs_data
@pytest.mark.parametrize("name", [TABIBOT, PLAIN])
def test_every_turn_of_the_conversations_gets_a_real_answer(name):
    run = latency.measure(name, conversations(), 8, has_delays=False)
    assert len(run.trials) > 60
    assert [trial.case.text for trial in run.trials if not trial.is_answered] == []
