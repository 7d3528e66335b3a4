"""Fog, thunder, humidity, UV and frost are answered, or the reply says that it cannot tell."""

from datetime import date

import pytest

from simulator.standins.jma import Jma
from tests.support.weather import KYOTO, OSAKA
from tests.tools.weather.test_answers import ask, sky  # noqa: F401

NOW = {"tool": "get_current_weather"}
STORM = {"rain": range(14, 16), "code": 95}


@pytest.fixture
def answer(ask, sky):  # noqa: F811
    """The summary's first line and the model's facts, by default for tomorrow."""

    def answer(about, weather=None, asked=None):
        sky.set_weather(**weather or {})
        view, facts = ask(about=about, **{"day": "tomorrow"} if asked is None else asked)
        return view.summary.splitlines()[0], facts

    return answer


@pytest.mark.parametrize(
    ("about", "weather", "said", "fact"),
    [
        ("fog", {"fog": range(4, 8)}, "Fog is forecast: 04:00–08:00.", "04:00–08:00"),
        ("fog", {}, "No fog is forecast, but local fog can be missed.", "can miss"),
        ("thunder", STORM, "Thunderstorms are forecast: 14:00–16:00.", "14:00–16:00"),
        ("thunder", {"rain": range(9, 12)}, "No thunderstorms are forecast, but", "can miss"),
        ("thunder", STORM | {"code": 98}, "The forecast cannot rule it out.", "unknown"),
        ("humidity", {}, "Humidity is 52–80%.", "52% to 80%"),
        ("uv", {"uv": 8}, "UV reaches 8: use sunscreen.", "UV 8"),
        ("uv", {"uv": 4}, "UV reaches 4: use sunscreen if you are out for long.", "UV 4"),
        ("uv", {"uv": 1}, "UV is low, at most 1.", "UV 1"),
        ("frost", {"low": -3}, "Expect frost: the low is −3°C.", "-3 to"),
        ("frost", {"low": 2}, "There may be frost: the low is 2°C.", "2 to"),
        ("frost", {}, "No frost is expected: the low is 12°C.", "12 to"),
        ("other", {}, "My forecast cannot tell you that. No umbrella needed.", "cannot tell"),
    ],
)
def test_a_day(answer, about, weather, said, fact):
    line, facts = answer(about, weather)
    assert line.startswith(said)
    assert fact in facts


def test_a_week_names_the_days(answer):
    foggy = {"day": date(2027, 1, 5), "fog": range(5, 7)}
    assert answer("fog", foggy, {})[0] == "Fog is forecast: Tue, Jan 5."


def test_now_says_which_hours_it_covers(answer):
    said = "Next 12 hours: Fog is forecast: 02:00–05:00 the next day."
    assert answer("fog", {"fog": range(2, 5)}, NOW)[0] == said
    assert answer("humidity", {}, NOW)[0] == "Humidity is 57%."


def test_a_comparison_answers_for_each_place(answer):
    both = {"day": "tomorrow", "compare_with": KYOTO.reference}
    line, facts = answer("fog", {"near": OSAKA, "fog": range(4, 8)}, both)
    assert line == "Osaka: Fog is forecast: 04:00–08:00."
    assert '"fog_forecast":{"Osaka 2027-01-03 Sun":"04:00–08:00"}' in facts


def test_the_fallback_service_has_no_uv_and_does_not_call_it_low(answer, standins):
    standins.by_name["open_meteo"].runs_out_of_quota()
    assert answer("uv")[0] == "My forecast cannot tell you that."


@pytest.mark.parametrize("about", ["fog", "thunder", "frost"])
def test_nothing_is_ruled_out_under_a_warning(ask, standins, about):  # noqa: F811
    standins[Jma].warns("Osaka")
    assert "cannot rule it out" in ask(day="tomorrow", about=about)[0].summary


@pytest.mark.parametrize(
    ("about", "code", "name"),
    [("fog", "20", "Dense fog"), ("thunder", "14", "Thunderstorm"), ("frost", "24", "Frost")],
)
def test_an_advisory_on_what_was_asked_leads_and_withdraws_the_all_clear(
    answer, standins, about, code, name
):
    standins[Jma].warns("Osaka", code)
    for asked in (NOW, {"day": "today"}):
        line, facts = answer(about, {}, asked)
        assert f"⚠️ In force now: {name} advisory." in line
        assert "No " not in line
        assert f"official {name.lower()} advisory" in facts
    assert "advisory" not in answer(about, {}, {"day": "2027-01-06"})[0]
    assert "advisory" not in answer("humidity", {}, NOW)[0]
