from datetime import date

import pytest

from scripts.support.cards import assert_valid
from simulator.standins.open_meteo import OpenMeteoAirStandIn, OpenMeteoStandIn
from tests.support.weather import DELHI, OSAKA
from tools.weather.results import TimeHasPassed
from views.view import present
from views.wording import Words


@pytest.fixture(autouse=True)
def air(standins):
    stand_in = standins[OpenMeteoAirStandIn]
    stand_in.set_weather(us_aqi=40)
    stand_in.set_weather(day=date(2027, 1, 3), us_aqi=170)
    return stand_in


@pytest.fixture
def ask(kit, clock):
    def ask(place=OSAKA, **arguments):
        result = kit.run("get_weather_forecast", location=place.reference, about="air", **arguments)
        view = present(result, Words("en", clock()))
        assert_valid(view)
        return result, view

    return ask


def test_tomorrows_air(ask, standins):
    result, view = ask(day="tomorrow")
    assert view.summary == (
        "Unhealthy air (US AQI up to 170). Wear a well-fitting mask outdoors.\n"
        "Osaka, Japan, Sun, Jan 3: highest around 08:00."
    )
    assert "170 at 08:00" in str(result.facts())
    assert not standins[OpenMeteoStandIn].requests


def test_hours_are_the_places_own_and_those_over_are_left_out(ask):
    assert f"{ask(DELHI, day='today')[0].days[0].hours[0].start:%H:%M}" == "14:00"
    assert len(ask(day="2027-01-03 20:00")[0].days[0].hours) == 1


def test_a_peak_after_midnight_has_its_own_date(ask):
    result, view = ask(hourly=True)
    assert view.summary.endswith("Sat, Jan 2 – Sun, Jan 3: highest around Sun, Jan 3 08:00.")
    assert "at 08:00 next day" in str(result.facts())


def test_with_no_day_it_gives_all_that_there_is_from_one_request(ask, kit, air):
    result, view = ask()
    kit.run("get_current_weather", location=OSAKA.reference, about="air")
    assert len(result.days) == 5
    assert view.notice == ""
    assert len(air.requests) == 1


@pytest.mark.parametrize(("day", "days", "known"), [("2027-01-20", 1, 0), ("2027-01-06", 3, 1)])
def test_beyond_its_range_it_says_so(ask, day, days, known):
    result, view = ask(day=day, days=days)
    assert len(result.days) == known
    assert "runs only a few days ahead" in view.notice
    assert "beyond the forecast" in result.facts()["no_air_forecast"][0]


def test_with_the_service_down_it_gives_no_weather_instead(ask, air):
    air.replies("", 503)
    _, view = ask(day="tomorrow")
    assert (view.summary, view.card) == ("", None)
    assert view.notice == "Air quality is unavailable right now."


def test_a_past_day_is_past(ask):
    assert isinstance(ask(day="2027-01-01")[0], TimeHasPassed)


def test_the_query_keeps_to_the_published_schema(ask, air, recorded):
    ask()
    (path,) = recorded("open-meteo/openapi-air-quality.json")["paths"].values()
    schemas = {each["name"]: each["schema"] for each in path["get"]["parameters"]}
    query = air.requests[0].query
    assert set(query["hourly"].split(",")) <= set(schemas["hourly"]["items"]["enum"])
    assert query.keys() <= schemas.keys()


def test_a_recorded_replys_hours_are_read_in_its_zone(ask, air, recorded, clock):
    reply = recorded("open-meteo/air-quality-beijing.json")
    clock.set("2023-01-01T00:00+08:00")
    reply["hourly"]["us_aqi"] = list(range(len(reply["hourly"]["time"])))
    air.replies({"current": {}} | reply)
    assert ask(day="2023-01-01 08:00")[0].days[0].worst.air.us_aqi == 7
