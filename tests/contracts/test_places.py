"""Place names, shops nearby, and journeys."""

from dataclasses import replace
from datetime import datetime, time, timedelta

import pytest

from domain.place import Place, Point
from places.geocoder import Geocoder
from places.operator_place import OperatorPlace
from providers.photon import Photon
from providers.probe import TOKYO
from tests.contracts.rehearsal import KIYOMIZU
from tests.contracts.services import GEOCODER, GOOGLE, PHOTON, TRANSIT
from tools.directions.timetable import Timetable
from tools.spots.sources.google_places import GooglePlaces

KYOTO_STATION = Point(34.9858, 135.7588)
SHINJUKU = Place(35.69, 139.70, "Shinjuku", "Asia/Tokyo", "JP")


@pytest.mark.contract(GEOCODER)
@pytest.mark.fields(optional=["admin2", "admin3"])
def test_the_geocoder_tells_a_village_from_its_famous_namesake(providers, deadline):
    found = providers[Geocoder].search("Cairo", deadline, country_code="US")
    assert {each.country_code for each in found} == {"US"}
    village = next(each for each in found if each.admin1 == "Illinois")
    assert Point(village.latitude, village.longitude).distance_km(Point(37.0, -89.18)) < 10


@pytest.mark.contract(GEOCODER)
@pytest.mark.fields(optional=["results"])
def test_the_geocoder_finds_nothing_for_nonsense(providers, deadline):
    assert providers[Geocoder].search("Qzxwvkjq", deadline, language="zh-TW") == ()


@pytest.mark.contract(PHOTON)
@pytest.mark.fields(optional=["housenumber", "street", "district", "county"])
def test_photon_finds_kiyomizu_dera_by_its_japanese_name(providers, deadline):
    found = providers[Photon].search("清水寺", deadline, near=KYOTO_STATION, country_code="JP")
    assert [each for each in found if each.point.distance_km(KIYOMIZU) < 0.5]
    assert {each.country_code for each in found} == {"JP"}


@pytest.mark.contract(PHOTON)
@pytest.mark.fields(only=["name", "osm_key", "osm_value", "street"])
def test_photon_lists_only_the_kind_asked_for_within_the_radius(providers, deadline):
    tags = ["amenity:pharmacy", "shop:convenience"]
    found = providers[Photon].nearby(KYOTO_STATION, deadline, radius_km=1, tags=tags)
    assert {f"{each.osm_key}:{each.osm_value}" for each in found} == set(tags)
    assert max(KYOTO_STATION.distance_km(each.point) for each in found) < 1.5


@pytest.mark.contract(PHOTON)
@pytest.mark.fields(only=["name"])
def test_photon_keeps_a_search_within_its_box(providers, deadline):
    found = providers[Photon].search(
        "ラーメン", deadline, near=KYOTO_STATION, radius_km=1.5, tags=["amenity:restaurant"]
    )
    assert found
    assert max(KYOTO_STATION.distance_km(each.point) for each in found) < 2.5


@pytest.mark.contract(GOOGLE, requests=2)
@pytest.mark.fields(
    optional=["attributions", "nextOpenTime", "nextCloseTime", "hour", "minute"],
)
def test_google_gives_ratings_and_dated_hours(providers, deadline):
    google = providers[GooglePlaces]
    spots = google.search("ramen", KYOTO_STATION, 1.5, "zh-TW", deadline)
    assert len(spots) >= 3
    assert all(1 <= spot.rating <= 5 for spot in spots if spot.rating)
    known = [spot for spot in spots if spot.rating and spot.hours and spot.hours.changes_at]
    assert known, "no place has `nextOpenTime` or `nextCloseTime`"
    assert google.details(known[0].google_id, "zh-TW", deadline).name == known[0].name


@pytest.mark.contract(TRANSIT)
@pytest.mark.fields(optional=["cancelled", "headsign", "routeLongName", "routeShortName"])
@pytest.mark.parametrize("arrive_by", [False, True])
def test_a_journey_across_town_keeps_to_the_time_asked(providers, deadline, now, arrive_by):
    start, end = TOKYO, SHINJUKU
    if home := providers[OperatorPlace].place:  # The operator's server may cover nowhere else.
        start, end = home, replace(home, latitude=home.latitude + 0.03)
    noon = datetime.combine(now.date() + timedelta(2), time(12), start.zone)
    journey = providers[Timetable].best(start, end, noon, arrive_by, deadline)
    assert journey, f"the server has no journey from {start.name}"
    assert journey.rides, f"the server has only a walk from {start.name}"
    assert 5 <= journey.minutes <= 120
    margin = noon - journey.arrives if arrive_by else journey.leaves - noon
    assert timedelta() <= margin <= timedelta(hours=3)
