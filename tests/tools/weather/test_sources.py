from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, timedelta

import pytest

from config.settings import Settings
from domain.clock import Deadline
from domain.place import Place
from domain.results import Unavailable
from providers.base import Providers
from simulator.standins.met_norway import MetNorwayStandIn
from simulator.standins.open_meteo import OpenMeteoStandIn
from tests.support.weather import DELHI, KYOTO, OSAKA, TAIPEI, TORONTO
from tools.weather.forecast import Sky
from tools.weather.outlook import outlook_on
from tools.weather.sources.air_quality import Air
from tools.weather.sources.forecasts import Forecasts
from tools.weather.sources.open_meteo import OpenMeteo


@pytest.fixture
def open_meteo(standins):
    return standins[OpenMeteoStandIn]


@pytest.fixture
def met(standins):
    return standins[MetNorwayStandIn]


@pytest.fixture
def forecasts(make_settings, clock):
    providers = Providers(make_settings(), clock)
    yield providers[Forecasts]
    providers.close()


@pytest.fixture
def get(forecasts):
    return lambda place: forecasts.get(place, Deadline.after(20))


def towns(count):
    return [replace(OSAKA, latitude=34 + index / 50) for index in range(count)]


def test_neighbours_who_ask_together_share_one_fetch(get, open_meteo):
    open_meteo.delay = 0.05
    pins = [replace(OSAKA, latitude=34.691 + index / 10_000) for index in range(10)]
    with ThreadPoolExecutor(10) as pool:
        assert len({id(forecast) for forecast in pool.map(get, pins)}) == 1
    assert [request.query["latitude"] for request in open_meteo.requests] == ["34.69"]


def test_a_forecast_is_fetched_again_after_half_an_hour(get, open_meteo, clock):
    for minutes, fetches in ((0, 1), (29, 1), (2, 2)):
        clock.advance(minutes=minutes)
        get(OSAKA)
        assert len(open_meteo.requests) == fetches


@pytest.mark.parametrize("place", [OSAKA, DELHI])
def test_rain_is_put_in_the_hour_it_falls(get, open_meteo, clock, place):
    open_meteo.set_weather(rain=range(14, 17))
    day = outlook_on(get(place), place, date(2027, 1, 3), clock())
    assert [spell.clock() for spell in day.spells] == ["14:00–17:00"]


def test_hours_after_a_clock_change_are_on_the_new_clock(get, open_meteo, clock):
    clock.set("2027-03-12T12:00-05:00")
    open_meteo.set_weather(rain=range(14, 17))
    day = outlook_on(get(TORONTO), TORONTO, date(2027, 3, 15), clock())
    assert [spell.clock() for spell in day.spells] == ["14:00–17:00"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("Bad gateway", 502),
        ("<html>", 200),
        ({"utc_offset_seconds": 0, "hourly": {"time": []}}, 200),
        ({"utc_offset_seconds": 0, "hourly": {"time": ["2027-01-02T09:00"]}}, 200),
    ],
)
def test_met_norway_steps_in(get, open_meteo, body, status):
    open_meteo.replies(body, status)
    assert get(OSAKA).source.name == "MET Norway"
    assert get(KYOTO).source.name == "MET Norway"
    assert len(open_meteo.requests) == 1


def test_after_a_quota_refusal_open_meteo_is_left_alone_for_an_hour(get, open_meteo, clock):
    open_meteo.runs_out_of_quota("Daily")
    get(OSAKA)
    open_meteo.recovers()
    clock.advance(minutes=50)
    assert get(KYOTO).source.name == "MET Norway"
    clock.advance(minutes=11)
    assert get(TAIPEI).source.name == "Open-Meteo"


def test_met_norway_is_not_asked_before_expiry_and_then_only_for_changes(
    get, open_meteo, met, clock
):
    open_meteo.runs_out_of_quota()
    first = get(OSAKA)
    clock.advance(minutes=31)
    assert get(OSAKA) is first
    clock.advance(minutes=2)
    renewed = get(OSAKA)
    assert met.requests[1].headers["If-Modified-Since"] == first.last_modified
    assert renewed.series is first.series
    assert renewed.source.fetched_at == clock()


def test_met_norway_is_left_alone_once_it_throttles(get, open_meteo, met):
    open_meteo.runs_out_of_quota()
    met.replies("Too many requests", 429)
    for place in (OSAKA, KYOTO):
        with pytest.raises(Unavailable):
            get(place)
    assert (len(open_meteo.requests), len(met.requests)) == (1, 1)


def test_with_both_down_the_last_good_forecast_serves_for_a_day(get, open_meteo, met, clock):
    fetched_at = get(OSAKA).source.fetched_at
    for service in (open_meteo, met):
        service.replies("down", 503)
    clock.advance(hours=3)
    source = get(OSAKA).source
    assert (source.is_stale, source.fetched_at) == (True, fetched_at)
    clock.advance(hours=22)
    with pytest.raises(Unavailable) as failure:
        get(OSAKA)
    assert "jma.go.jp" in failure.value.link


def test_a_rush_spills_over_to_met_norway_and_nobody_is_turned_away(get, open_meteo):
    open_meteo.delay = 0.5
    with ThreadPoolExecutor(24) as pool:
        sources = {forecast.source.name for forecast in pool.map(get, towns(24))}
    assert sources == {"Open-Meteo", "MET Norway"}


def test_a_paid_key_uses_the_customer_hosts_unless_the_address_is_set(clock, standins, open_meteo):
    providers = Providers(Settings(open_meteo_api_key="k", open_meteo_url=open_meteo.url), clock)
    assert providers[Air].url == "https://customer-air-quality-api.open-meteo.com/v1/air-quality"
    providers[OpenMeteo].forecast(OSAKA, Deadline.after(5), 1)
    assert open_meteo.requests[0].query["apikey"] == "k"


def test_recorded_days_add_up_to_open_meteos_own(get, open_meteo, recorded, clock):
    reply = recorded("open-meteo/forecast-new-york.json")
    open_meteo.replies(reply)
    clock.set("2026-02-06T16:35-05:00")
    new_york = Place(40.79, -73.97, "New York", "America/New_York")
    forecast, daily = get(new_york), reply["daily"]
    assert forecast.at(clock()).temperature == -1.4
    for index, text in enumerate(daily["time"]):
        day = outlook_on(forecast, new_york, date.fromisoformat(text), clock())
        assert day.high == pytest.approx(daily["temperature_2m_max"][index], abs=0.01)
        assert day.low == pytest.approx(daily["temperature_2m_min"][index], abs=0.01)
        assert day.rain_mm == pytest.approx(daily["precipitation_sum"][index], abs=0.01)
        assert (day.uv, day.rain_chance) == (None, None)


def test_the_recorded_clock_change(get, open_meteo, recorded, clock):
    reply = recorded("open-meteo/forecast-toronto-across-dst.json")
    open_meteo.replies(reply)
    clock.set("2026-03-05T21:00-05:00")
    day = outlook_on(get(TORONTO), TORONTO, date(2026, 3, 9), clock())
    stamped_eleven = reply["hourly"]["time"].index("2026-03-09T11:00")
    expected = reply["hourly"]["temperature_2m"][stamped_eleven]
    assert day.hours[12].start.hour == 12
    assert day.hours[12].temperature == pytest.approx(expected)
    assert (day.daylight.sunrise.hour, day.daylight.sunset.hour) == (7, 19)


@pytest.mark.parametrize("name", ["compact-beijing", "compact-oslo-2026", "complete-london"])
def test_recorded_met_norway_rain_is_counted_once(get, open_meteo, met, recorded, clock, name):
    reply = recorded(f"met-norway/{name}.json")
    steps = reply["properties"]["timeseries"]
    open_meteo.replies("down", 503)
    met.replies(reply, 203)
    clock.set(steps[0]["time"])
    forecast = get(OSAKA)
    hours = forecast.hours(clock(), clock() + timedelta(16), OSAKA.zone)
    amounts = {
        step["time"]: {k: v["details"]["precipitation_amount"] for k, v in _periods(step)}
        for step in steps[:-1]
    }
    rough_from = f"{forecast.rough_from:%Y-%m-%dT%H:%M:%SZ}"
    expected = sum(
        each["next_1_hours" if time < rough_from else "next_6_hours"]
        for time, each in amounts.items()
    )
    details = steps[0]["data"]["instant"]["details"]
    assert sum(hour.rain_mm for hour in hours) == pytest.approx(expected, abs=0.01)
    assert hours[0].temperature == pytest.approx(details["air_temperature"])
    assert hours[0].wind_kmh == pytest.approx(details["wind_speed"] * 3.6)
    assert all(isinstance(hour.sky, Sky) and hour.rain_chance is None for hour in hours)


def _periods(step):
    return [(k, v) for k, v in step["data"].items() if k in ("next_1_hours", "next_6_hours")]
