"""Forecasts, air and past weather. Singapore's weather is much the same all year."""

from datetime import date, timedelta
from statistics import fmean

import pytest

from domain.place import Place, Point
from tests.contracts.services import AIR, ARCHIVE, MET_NORWAY, OPEN_METEO
from tools.weather.forecast import Sky
from tools.weather.history import YEARS
from tools.weather.sources.air_quality import Air
from tools.weather.sources.archive import WeatherArchive
from tools.weather.sources.met_norway import MetNorway
from tools.weather.sources.open_meteo import OpenMeteo

SINGAPORE = Place(1.35, 103.82, "Singapore", "Asia/Singapore", "SG")
SAPPORO = Point(43.06, 141.35)


def assert_tropical(forecast, now, days):
    hours = forecast.hours(now, now + timedelta(days), SINGAPORE.zone)
    assert len(hours) == days * 24, f"the forecast does not reach {days} days"
    assert 18 <= forecast.at(now).temperature <= 40
    for hour in hours:
        assert 18 <= hour.temperature <= 40
        assert 15 <= hour.humidity <= 100
        assert 0 <= hour.wind_kmh <= 100
        assert 0 <= hour.rain_mm <= 150
        assert hour.sky not in (None, Sky.POSSIBLY_SEVERE_WEATHER), "an unknown weather code"
    afternoon, night = (
        fmean(hour.temperature for hour in hours if hour.start.hour == at) for at in (14, 5)
    )
    assert afternoon > night + 1, "nights are as warm as days, so the hours may be shifted"
    return hours


@pytest.mark.contract(OPEN_METEO)
def test_open_meteo_forecasts_two_weeks(providers, deadline, now):
    forecast = providers[OpenMeteo].forecast(SINGAPORE, deadline, wait=1)
    today = assert_tropical(forecast, now, days=13)[:24]
    assert max(today, key=lambda hour: hour.uv).start.hour in range(9, 18)
    assert all(0 <= hour.rain_chance <= 100 for hour in today)


@pytest.mark.contract(MET_NORWAY)
def test_met_norway_forecasts_a_week(providers, traffic, deadline, now):
    assert_tropical(providers[MetNorway].forecast(SINGAPORE, deadline, None), now, days=7)
    (reply,) = traffic.replies
    traffic.require(reply.service, ["Expires", "Last-Modified"], reply.headers)
    assert reply.status != 203, "this version of the service is being retired"


@pytest.mark.contract(AIR)
def test_air_quality_covers_now_and_tomorrow(providers, deadline, now):
    readings = providers[Air].get(SINGAPORE, deadline)
    assert 0 < readings.current.us_aqi <= 500
    tomorrow = now.astimezone(SINGAPORE.zone).date() + timedelta(1)
    assert len(readings.on(SINGAPORE, tomorrow, now, None).hours) == 24


@pytest.mark.contract(ARCHIVE, requests=YEARS)
def test_sapporo_was_cold_and_snowy_in_past_januaries(providers, deadline, now):
    first, last = date(now.year + 1, 1, 20), date(now.year + 1, 1, 26)
    climate = providers[WeatherArchive].climate(SAPPORO, first, last, deadline)
    assert -20 < climate.low < climate.high < 6
    assert climate.snowy_percent > 0
