"""Real replies, through the adapters and the same field checks that `--live` makes.

Each feature's own tests read further recordings.
"""

from datetime import date, timedelta
from ipaddress import ip_address

import pytest

from domain.place import Place, Point
from domain.results import Unavailable
from places.geocoder import Geocoder
from providers.photon import Photon
from providers.wikimedia import Wikimedia
from simulator.standins.base import Response
from tools.alerts.scope import Scope
from tools.alerts.sources import jma_quakes, jma_tsunami, jma_typhoons, jma_warnings, usgs
from tools.alerts.sources.feeds import Feeds
from tools.directions.timetable import Timetable
from tools.ip_lookup.service import IpWhois
from tools.weather.sources.archive import WeatherArchive
from tools.weather.sources.met_norway import MetNorway
from tools.weather.sources.open_meteo import OpenMeteo
from tools.web_search.service import WebSearch

BRASILIA = Point(-15.8, -47.9)


def prefecture(code, latitude, longitude):
    place = Place(latitude, longitude, code, "Asia/Tokyo", "JP", code, kind="region")
    return Scope(place, frozenset([code]))


@pytest.fixture
def settings(make_settings, configure, standins):
    configure.update(tavily_api_key="key", transit_url=standins.by_name["transit"].url)
    return make_settings()


@pytest.fixture
def replay(standins, recorded):
    """Has a stand-in serve a recording, for all its paths or those with an `ending`."""

    def replay(service, name, *, ending="", **response):
        standin, reply = standins.by_name[service], Response(recorded(name), **response)
        usual = standin.answer
        standin.answer = lambda request: reply if request.path.endswith(ending) else usual(request)

    return replay


@pytest.fixture
def jma(replay):
    return lambda ending, name: replay("jma", f"jma/{name}.json", ending=ending)


def test_an_earthquakes_three_reports_become_one(providers, jma, clock, deadline):
    clock.set("2026-06-28T08:00+09:00")
    jma("list.json", "quake-list-2026-06")
    aomori = prefecture("JP-02", 40.51, 141.49)
    strong, weak = jma_quakes.jma_quakes(providers[Feeds], aomori, deadline)
    assert (strong.magnitude, strong.intensity) == (6.1, "5-")
    assert 80 < strong.distance_km < 90
    assert (weak.magnitude, weak.intensity) == (3.4, "")


def test_a_slight_change_in_sea_level_is_no_warning(providers, jma, traffic, clock, deadline):
    clock.set("2026-11-06T20:00+09:00")
    jma("list.json", "tsunami-list-2026-11")
    jma("VTSE41_0.json", "tsunami-VTSE41-2026-11")
    chiba = prefecture("JP-12", 35.15, 140.32)
    assert jma_tsunami.jma_tsunami(providers[Feeds], chiba, deadline) == []
    assert [(each.code, each.kind) for each in traffic.parsed[1].coasts] == [("310", "71")]


def test_jmas_warnings_and_typhoons_have_every_field(providers, jma, clock, deadline):
    clock.set("2026-09-27T03:00+09:00")
    jma("130000.json", "warning-r8-130000")
    jma("targetTc.json", "typhoon-targetTc")
    jma("specifications.json", "typhoon-TC2632-specifications")
    feeds, naha = providers[Feeds], prefecture("JP-47", 26.21, 127.68)
    assert jma_warnings.jma_warnings(feeds, prefecture("JP-13", 33.11, 139.79), deadline)
    assert len(jma_typhoons.jma_typhoons(feeds, naha, deadline)) == 1


def test_a_recent_usgs_event_is_read(providers, standins, recorded, clock, deadline):
    clock.set("2025-01-07T02:00Z")
    features = [recorded("usgs/event-2025.json")]
    standins.by_name["usgs"].replies({"metadata": {"generated": clock()}, "features": features})
    kathmandu = Scope(Place(27.72, 85.32, "Kathmandu", "Asia/Kathmandu", "NP"), frozenset())
    (quake,) = usgs.usgs_quakes(providers[Feeds], kathmandu, deadline)
    assert (quake.magnitude, f"{quake.at:%H:%M}") == (7.1, "06:50")
    assert 215 < quake.distance_km < 235


def test_met_norways_headers_set_the_next_fetch(providers, replay, recorded, clock, deadline):
    clock.set("2020-07-20T11:20:44Z")
    headers = recorded("met-norway/compact-beijing-headers.json")
    kept = {name: value for name, value in headers.items() if not name.startswith("Content-")}
    replay("met_norway", "met-norway/compact-beijing.json", headers=kept)
    forecast = providers[MetNorway].forecast(Point(39.9, 116.4), deadline, None)
    assert forecast.expires_at == clock() + timedelta(minutes=31, seconds=44)
    assert forecast.last_modified == headers["Last-Modified"]


def test_the_archives_days_are_averaged(providers, standins, recorded, deadline):
    reply = recorded("open-meteo/archive-brasilia-daily.json")
    # Only the highs were recorded.
    others = ("temperature_2m_min", "precipitation_sum", "snowfall_sum")
    reply["daily"] |= dict.fromkeys(others, [0] * 11)
    standins.by_name["open_meteo_archive"].replies(reply)
    day = date(2028, 1, 3)
    climate = providers[WeatherArchive].climate(BRASILIA, day, day, deadline)
    assert (round(climate.high, 1), climate.highest) == (25.4, 27)


@pytest.mark.fields(only=["utc_offset_seconds", "hourly.temperature_2m"])
def test_hours_in_a_half_hour_zone_are_placed(providers, replay, deadline):
    replay("open_meteo", "open-meteo/archive-adelaide-hourly.json")
    forecast = providers[OpenMeteo].forecast(Point(-34.76, 138.65), deadline, 1)
    assert f"{forecast.start:%F %H:%M}" == "2025-01-09 14:30"


def test_open_meteos_refusal_is_no_forecast(kit, replay, deadline):
    replay("open_meteo", "open-meteo/error-400.json", status=400)
    with pytest.raises(Unavailable) as refusal:
        kit.context.providers[OpenMeteo].forecast(BRASILIA, deadline, 1)
    assert refusal.value.reason == "HTTP 400"


@pytest.mark.parametrize(
    ("service", "spec"), [("open_meteo", "forecast"), ("open_meteo_archive", "historical-weather")]
)
def test_queries_keep_to_open_meteos_schemas(
    providers, standins, recorded, deadline, service, spec
):
    providers[OpenMeteo].forecast(BRASILIA, deadline, 1)
    providers[WeatherArchive].climate(BRASILIA, date(2028, 1, 3), date(2028, 1, 3), deadline)
    (path,) = recorded(f"open-meteo/openapi-{spec}.json")["paths"].values()
    schemas = {each["name"]: each["schema"] for each in path["get"]["parameters"]}
    query = standins.by_name[service].requests[0].query
    assert query.keys() <= schemas.keys()
    for block in query.keys() & {"current", "hourly", "daily"}:
        assert set(query[block].split(",")) <= set(schemas[block]["items"]["enum"])


@pytest.mark.fields(optional=["admin3"])
def test_the_geocoder_gives_namesakes_their_states(providers, replay, deadline):
    replay("open_meteo_geocoding", "open-meteo/geocoding-hollywood.json")
    found = providers[Geocoder].search("Hollywood", deadline)
    assert {"California", "Florida"} <= {each.admin1 for each in found}


@pytest.mark.fields(optional=["county", "housenumber"])
def test_photons_museums_have_a_kind_and_an_area(providers, replay, deadline):
    replay("photon", "photon/search-museums-paris.json")
    found = providers[Photon].search("Paris", deadline)
    assert {(each.osm_value, each.country_code) for each in found} == {("museum", "FR")}
    assert "Paris" in found[0].areas


@pytest.mark.fields(only=["name", "countrycode"])
@pytest.mark.parametrize(("name", "found"), [("reverse-city", [("Berlin", "")]), ("empty", [])])
def test_photon_may_give_no_address_or_nothing(providers, replay, deadline, name, found):
    replay("photon", f"photon/{name}.json")
    features = providers[Photon].nearby(Point(52.52, 13.39), deadline)
    assert [(each.name, each.address) for each in features] == found


@pytest.mark.fields(only=["langlinks", "lang"])
def test_a_pages_titles_in_other_languages_are_read(providers, settings, replay, deadline):
    replay("wikidata", "wikipedia/props-pageviews-fv2.json")
    (page,) = providers[Wikimedia].query("Wikipedia", settings.wikidata_url, {}, deadline)
    assert {link.lang: link.title for link in page.langlinks}["bg"] == "Дъглас Адамс"


@pytest.mark.fields(optional=["cancelled", "headsign", "routeLongName", "routeShortName"])
def test_a_journey_has_every_field(providers, replay, clock, deadline):
    clock.set("2026-10-21T00:00Z")
    replay("transit", "motis/plan-taipei-kaohsiung.json")
    taipei = Place(25.05, 121.52, "Taipei", "Asia/Taipei", "TW")
    assert providers[Timetable].best(taipei, taipei, clock(), False, deadline).rides


@pytest.mark.fields(optional=["message"])
def test_an_ip_address_has_every_field(providers, replay, deadline):
    replay("ipwhois", "ip/ipwho-is.json")
    assert "AS15169" in str(providers[IpWhois].locate(ip_address("8.8.8.8"), deadline).facts())


@pytest.mark.fields(only=["title", "url", "content|description"])
def test_tavilys_pages_are_read(providers, replay, deadline):
    replay("tavily", "tavily/search-bound-params.json")
    hits = providers[WebSearch].tavily("attention mechanisms", "en", deadline)
    assert ["arxiv.org" in hit.url for hit in hits] == [True, True]
