"""The routing evaluation, on a stand-in model whose mistakes are known."""

from collections import Counter

import pytest

from benchmarks import routing
from benchmarks.routing_scores import SAME_PLACE_KM, load_cases
from domain.dialogue import ToolCall
from domain.language import LANGUAGES
from places.gazetteer import Gazetteer
from tools.catalogue import configured_tools

CASES = load_cases()
CHOICES = {
    "Москве": ToolCall.of("get_current_weather", location="Москва"),
    "Сочи": ToolCall.of("get_weather_forecast", location="Tokyo"),
    "Казани": ToolCall.of("get_current_time", location="Kazan"),
}


@pytest.fixture
def evaluate(model, monkeypatch, capsys):
    monkeypatch.setenv("OPENAI_BASE_URL", model.url)

    def evaluate(*options):
        routing.main(["--language", "ru", *options])
        table, misses = capsys.readouterr().out.split("Misses: ")
        return [cell.strip() for cell in table.splitlines()[2].strip("|").split("|")], misses

    return evaluate


def test_tools_and_places_are_scored_apart_and_misses_are_listed(model, evaluate):
    def play(prompt):
        calls = [call for word, call in CHOICES.items() if word in prompt.user_text]
        return calls if calls and not prompt.tool_results else "Готово."

    model.plays(play)
    row, misses = evaluate()
    assert row[:4] == ["ru", "3/10", "2/8", "10/10"]
    assert row[6] == "1.30"
    assert float(row[7]) > 0
    assert misses.startswith("8\n")
    assert "wanted find_places, got get_current_time" in misses
    assert "Москве" not in misses


def test_the_matcher_helps_only_when_asked_to(evaluate):
    assert evaluate()[0][1] == "1/10"
    assert int(evaluate("--with-matcher")[0][1].partition("/")[0]) > 3


def test_a_failure_is_not_taken_for_choosing_no_tool(model, evaluate):
    model.says("Hello.").then_fails(401)
    row, misses = evaluate()
    assert row[1:4] == ["0/10", "0/8", "0/10"]
    assert "bad_key" in misses


def test_the_operators_lights_are_out_of_reach(model, evaluate, monkeypatch):
    home = {"URL": model.url, "TOKEN": "t", "LIGHTS": "light.porch", "USER_IDS": "U" + "a" * 32}
    for name, value in home.items():
        monkeypatch.setenv(f"HOME_ASSISTANT_{name}", value)
    evaluate()
    assert "set_light" not in model.prompts[-1].tools


def test_with_no_model_it_says_what_to_set():
    with pytest.raises(SystemExit, match="OPENAI_API_KEY"):
        routing.main([])


def test_the_cases_name_real_tools_and_towns_in_every_language(kit):
    context = kit.context
    tools = {tool.spec.name for tool in configured_tools(context.settings)}
    assert Counter(case.language for case in CASES) == dict.fromkeys(LANGUAGES, 10) | {"en": 30}
    assert {case.tool for case in CASES} <= {"", *tools}
    gazetteer = context.providers[Gazetteer]
    assert all(list(gazetteer.around(c.point, SAME_PLACE_KM / 4)) for c in CASES if c.point)
