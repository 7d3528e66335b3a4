import pytest
import requests

from domain.clock import Deadline
from domain.place import Point
from places.geocoder import Geocoder
from providers.photon import Photon
from simulator.standins.open_meteo_geocoding import GeocodingStandIn
from simulator.standins.photon import PhotonStandIn

NAMBA = Point(34.666, 135.501)


@pytest.fixture
def photon(kit):
    return kit.context.providers[Photon]


def test_a_search_stays_within_its_radius_and_is_asked_once(photon, standins):
    for _ in range(2):
        found = photon.search(
            "ramen", Deadline.after(5), near=NAMBA, radius_km=1.5, tags=["amenity:restaurant"]
        )
    assert found
    assert all(NAMBA.distance_km(each.point) < 1.5 for each in found)
    assert {each.osm_value for each in found} == {"restaurant"}
    assert len(standins[PhotonStandIn].requests) == 1


def test_an_unknown_name_finds_nothing(photon):
    assert photon.search("Xyzzyville", Deadline.after(5)) == ()


@pytest.mark.parametrize("query", ["q=x&lang=ja", "q=x&radius=1", "lat=1&lon=1"])
def test_the_stand_in_refuses_what_photon_refuses(standins, query):
    assert requests.get(f"{standins[PhotonStandIn].url}/api?{query}", timeout=5).status_code == 400


def test_a_recorded_reply_is_read(photon, standins, recorded):
    standins[PhotonStandIn].replies(recorded("photon/reverse-pharmacies.json"))
    first = photon.nearby(Point(52.518, 13.388), Deadline.after(5), tags=["amenity:pharmacy"])[0]
    assert (first.name, first.country_code) == ("Dorotheenstadt Apotheke", "DE")
    assert first.address == "Friedrichstraße 151, Mitte, Berlin"
    assert first.point == Point(52.5185603, 13.3879579)


@pytest.mark.parametrize(("name", "countries"), [("beijing", ["CN"]), ("no-results", [])])
def test_the_geocoders_recorded_replies_are_read(kit, standins, recorded, name, countries):
    standins[GeocodingStandIn].replies(recorded(f"open-meteo/geocoding-{name}.json"))
    found = kit.context.providers[Geocoder].search(name, Deadline.after(5))
    assert [each.country_code for each in found] == countries
