"""A weather answer never misses a warning in force, or says that it could not check."""

import pytest

from domain.dialogue import compact_json
from domain.results import Unavailable
from scripts.support.cards import assert_valid, texts
from simulator.standins.jma import Jma
from simulator.standins.met_norway import MetNorwayStandIn
from simulator.standins.open_meteo import OpenMeteoStandIn
from tests.support.weather import DELHI, KYOTO, OSAKA, TAIPEI
from views.view import present
from views.wording import Words

CALLS = [
    ("get_current_weather", {}),
    ("get_weather_forecast", {}),
    ("get_weather_forecast", {"day": "tomorrow", "compare_with": KYOTO.reference}),
]


@pytest.fixture
def ask(kit, clock):
    def ask(name="get_current_weather", arguments=(), place=OSAKA):
        result = kit.run(name, location=place.reference, **dict(arguments))
        view = present(result, Words("en", clock()))
        assert_valid(view)
        return result, view

    return ask


@pytest.mark.parametrize("call", CALLS)
def test_the_first_card_after_a_quiet_spell_has_the_warning(ask, standins, clock, call):
    ask(*call)
    standins[Jma].warns("Osaka", "06")
    standins[Jma].delay = 0.05
    clock.advance(minutes=35)
    _, view = ask(*call)
    assert view.summary.startswith("⚠️ Heavy snow warning: Osaka")
    assert view.notice == ""


@pytest.mark.parametrize("call", CALLS)
def test_a_failed_check_is_said(ask, standins, call):
    standins[Jma].replies("", 503)
    result, view = ask(*call)
    assert view.notice == "⚠️ I could not check the official warnings."
    assert view.notice in texts(view.card)
    assert "could not be checked" in result.facts()["other_official_warnings"]


@pytest.mark.parametrize("call", CALLS)
def test_with_the_weather_down_a_warning_is_still_told(ask, standins, call):
    standins[Jma].warns_of_tsunami("510", "Osaka")
    for kind in (OpenMeteoStandIn, MetNorwayStandIn):
        standins[kind].replies("", 503)
    result, view = ask(*call)
    assert isinstance(result, Unavailable)
    assert result.facts()["official_warnings"][0]["alert"] == "tsunami warning"
    assert view.is_urgent
    assert view.summary.startswith("Leave the coast")
    assert "unavailable" in view.notice
    assert "http" not in view.notice


def test_a_tsunami_goes_before_anything_that_the_model_writes(ask, standins):
    standins[Jma].warns_of_tsunami("510", "Osaka")
    assert ask()[1].is_urgent


@pytest.mark.parametrize(
    ("place", "radar"),
    [(OSAKA, "jma.go.jp/bosai/nowc/#zoom:9/lat:34.69/lon:135.50"), (TAIPEI, "OBS_Radar")],
)
@pytest.mark.parametrize("call", CALLS[:2])
def test_a_card_links_the_agencys_radar(ask, call, place, radar):
    assert radar in compact_json(ask(*call, place)[1].card["footer"])


def test_a_country_with_no_known_radar_has_no_button(ask):
    assert "footer" not in ask(place=DELHI)[1].card
