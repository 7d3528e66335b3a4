import pytest

from domain.dialogue import compact_json
from simulator.standins.met_norway import MetNorwayStandIn
from simulator.standins.open_meteo import (
    OpenMeteoAirStandIn,
    OpenMeteoArchiveStandIn,
    OpenMeteoStandIn,
)
from tests.support.weather import OSAKA
from tools.weather.sources.air_quality import Air
from tools.weather.sources.archive import WeatherArchive
from tools.weather.sources.met_norway import MetNorway
from tools.weather.sources.open_meteo import OpenMeteo
from views.view import present
from views.wording import Words


@pytest.fixture
def configure(free_open_meteo):
    return {"commercial_use": True}


@pytest.fixture
def ask(kit, clock):
    return lambda name="get_weather_forecast", **arguments: present(
        kit.run(name, location=OSAKA.reference, **arguments), Words("en", clock())
    )


@pytest.fixture
def asked_of_open_meteo(standins):
    kinds = (OpenMeteoStandIn, OpenMeteoAirStandIn, OpenMeteoArchiveStandIn)
    return lambda: sum(len(standins[kind].requests) for kind in kinds)


def probes(kit):
    kinds = (OpenMeteo, Air, WeatherArchive, MetNorway)
    return [probe for kind in kinds for probe in kit.context.providers[kind].probes()]


def test_only_met_norway_is_asked_and_what_is_missing_is_said(ask, asked_of_open_meteo):
    assert "Data from MET Norway" in compact_json(ask().card)
    assert ask("get_current_weather", about="air").notice == "This bot does not offer air quality."
    assert ask(day="tomorrow", about="air").notice == "This bot does not offer air quality."
    assert ask(day="2027-03-01").notice.endswith("This bot does not offer past years' averages.")
    assert "Past years" not in compact_json(ask(days=16).buttons)
    assert not asked_of_open_meteo()


def test_open_meteo_is_not_a_fallback_either(ask, standins, asked_of_open_meteo):
    standins[MetNorwayStandIn].replies("", 503)
    assert "unavailable" in ask().notice
    assert not asked_of_open_meteo()


def test_doctor_probes_only_met_norway(kit):
    assert [(probe.name, probe.fallback) for probe in probes(kit)] == [("MET Norway", "")]


def test_a_paid_key_brings_open_meteo_back(kit, ask, configure, standins):
    configure["open_meteo_api_key"] = "paid"
    assert "Open-Meteo" in compact_json(ask().card)
    assert standins[OpenMeteoStandIn].requests[0].query["apikey"] == "paid"
    assert len(probes(kit)) == 4
