"""Nothing reassures, or sends people outdoors, while a warning is in force."""

import re
from datetime import date
from typing import get_args

import pytest

from domain.chat import Preferences
from domain.dialogue import compact_json
from domain.trip import Stop, Trip
from scripts.support.cards import assert_valid, texts
from simulator.standins.jma import Jma
from simulator.standins.met_norway import MetNorwayStandIn
from simulator.standins.open_meteo import OpenMeteoStandIn
from tests.support.weather import KYOTO, NO_RAIN, OSAKA
from tools.weather.results import About
from views.view import present
from views.wording import Words

ALL_CLEAR = re.compile(
    "👍|no umbrella|best outdoors|no (rain|snow)|only light|stay dry|dry (for|in|so)|kyoto is drier"
    '|folding|maybe umbrella|sights nearby|:"dry"',
    re.IGNORECASE,
)


@pytest.fixture(autouse=True)
def warned(standins, clock):
    clock.set("2027-01-05T09:00+09:00")
    standins[OpenMeteoStandIn].set_weather(rain=NO_RAIN, low=12, high=17, cloud=0, wind=10)
    standins[Jma].warns("Kyoto")


@pytest.fixture
def ask(kit, clock):
    def ask(name, **arguments):
        result = kit.run(name, **arguments)
        view = present(result, Words("en", clock()))
        assert_valid(view)
        labels = [button["label"] for button in view.buttons if button]
        everything = [view.summary, *texts(view.card), *labels, compact_json(result.facts())]
        assert not ALL_CLEAR.search("\n".join(everything))
        assert view.summary.startswith("⚠️ Heavy rain warning")
        assert result.facts()["official_warnings"]
        return result, view

    return ask


def forecasts_fail(standins):
    for kind in (OpenMeteoStandIn, MetNorwayStandIn):
        standins[kind].replies("", 503)


@pytest.mark.parametrize("rain", [NO_RAIN, range(2, 4), range(14, 15)])
def test_no_weather_answer_gives_an_all_clear(ask, standins, rain):
    standins[OpenMeteoStandIn].set_weather(rain=rain, mm_an_hour=0.4)
    for about in {None, *get_args(About)} - {"air"}:
        for name, arguments in (
            ("get_current_weather", {}),
            ("get_weather_forecast", {}),
            ("get_weather_forecast", {"day": "tomorrow"}),
            ("get_weather_forecast", {"hourly": True}),
        ):
            _, view = ask(name, location=KYOTO.reference, about=about, **arguments)
            assert "A warning is in force" in view.summary


def test_a_comparison_does_not_recommend_the_warned_place(kit, clock):
    places = {"location": KYOTO.reference, "compare_with": OSAKA.reference}
    result = kit.run("get_weather_forecast", day="tomorrow", **places)
    view = present(result, Words("en", clock()))
    assert not ALL_CLEAR.search("\n".join([view.summary, *texts(view.card)]))
    assert "A warning is in force for Kyoto." in view.summary
    assert "drier" not in result.facts()


def test_a_place_with_no_warning_keeps_its_advice(kit, clock):
    result = kit.run("get_current_weather", location=OSAKA.reference)
    assert present(result, Words("en", clock())).summary.startswith("No umbrella needed.")


@pytest.mark.parametrize("has_forecast", [True, False])
def test_a_plan_stays_indoors(ask, standins, has_forecast):
    if not has_forecast:
        forecasts_fail(standins)
    plan, _ = ask("plan_day", location="Kyoto", day="today")
    assert all(visit.spot.is_indoor for visit in plan.visits)


def test_a_named_outdoor_stop_is_kept_and_marked(ask):
    plan, view = ask("plan_day", location="Kyoto", must_see=["Fushimi Inari @34.9671,135.7727"])
    assert "⚠️ May be unsafe during the warning" in texts(view.card)
    assert "in_the_rain" not in compact_json(plan.facts())


def test_a_plan_for_next_week_is_not_held_indoors(kit):
    plan = kit.run("plan_day", location="Kyoto", day="2027-01-12")
    assert not all(visit.spot.is_indoor for visit in plan.visits)


@pytest.mark.parametrize("has_forecast", [True, False])
def test_a_trip_leads_with_the_warning(ask, kit, standins, has_forecast):
    if not has_forecast:
        forecasts_fail(standins)
    trip = Trip((Stop(KYOTO, date(2027, 1, 5)),), date(2027, 1, 8))
    kit.change_chat(preferences=Preferences(trip=trip))
    _, view = ask("manage_trip", action="show")
    assert "⚠️ Heavy rain warning" in texts(view.card)
