"""A name gives that place, a question or nothing, and never a town that is called otherwise."""

import random
from contextlib import suppress
from difflib import SequenceMatcher

import pytest

from domain.place import Point
from domain.results import AmbiguousPlace, ToolError
from places.gazetteer import Gazetteer
from places.gazetteer_file import PATH, Spelling
from places.labels import local_name
from places.spelling import name_key
from simulator.standins.open_meteo_geocoding import GeocodingStandIn
from simulator.standins.photon import PhotonStandIn


@pytest.fixture
def resolve(kit):
    return lambda name: kit.context.places.resolve(name)


@pytest.fixture
def on_the_map(standins):
    def add(name, latitude, longitude):
        properties = {"name": name, "osm_key": "place", "osm_value": "town", "countrycode": "JP"}
        feature = {"geometry": {"coordinates": [longitude, latitude]}, "properties": properties}
        standins[PhotonStandIn].replies({"features": [feature]})

    return add


def offered(resolve, name):
    with pytest.raises(AmbiguousPlace) as asked:
        resolve(name)
    return [place.name for place in asked.value.candidates]


@pytest.mark.parametrize(
    "name", ["Taketomi", "Taketomi Island", "竹富島", "竹富島 (Taketomi, JP)", "Taketomi, Okinawa"]
)
def test_taketomi_is_the_island(resolve, name):
    assert resolve(name).distance_km(Point(24.33, 124.09)) < 1


@pytest.mark.parametrize("name", ["Wazuka", "Wazuka, Japan", "Wazuka Town", "和束 (Wazuka, JP)"])
def test_a_municipality_listed_under_a_hamlet_is_asked_about(resolve, name):
    assert offered(resolve, name) == ["Kamatsuka"]


def test_it_is_asked_about_when_the_services_are_down(resolve, standins):
    standins[GeocodingStandIn].replies(status=503)
    standins[PhotonStandIn].replies(status=503)
    assert offered(resolve, "Wazuka") == ["Kamatsuka"]


def test_the_map_gives_it_its_own_name_and_point(resolve, on_the_map):
    on_the_map("Wazuka", 34.796, 135.905)
    place = resolve("Wazuka")
    assert (place.name, place.latitude) == ("Wazuka", 34.796)


def test_where_the_map_disagrees_both_are_offered(resolve, on_the_map):
    on_the_map("Wazuka", 35.5, 135.2)
    assert offered(resolve, "Wazuka") == ["Wazuka", "Kamatsuka"]


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("Bombay", "Mumbai"),
        ("Firenze", "Florence"),
        ("Venezia", "Venice"),
        ("Luzern", "Lucerne"),
        ("Brugge", "Bruges"),
        ("Monbetsu", "Mombetsu"),
    ],
)
def test_another_spelling_or_a_famous_citys_other_name_needs_no_question(resolve, name, meant):
    assert resolve(name).name == meant


def test_no_alias_silently_gives_a_town_of_quite_another_name(kit, resolve):
    gazetteer = kit.context.providers[Gazetteer]
    lines = PATH.read_text("utf-8").splitlines()
    keys = [line.partition("\t")[0] for line in lines if line.endswith("0")]
    swapped = {}
    for key in random.Random(1).sample(
        [key for key in keys if key.isalpha() and key.isascii()], 150
    ):
        matches = gazetteer.named(key)
        if all(m.spelling == Spelling.ALIAS and m.entry.prominence < 5 for m in matches):
            with suppress(ToolError):
                found = name_key(resolve(key).name)
                if found[:3] != key[:3] and SequenceMatcher(None, key, found).ratio() < 0.5:
                    swapped[key] = found
    assert swapped == {}


@pytest.mark.parametrize(
    ("name", "local"),
    [
        ("Etajima", "江田島"),
        ("Tokashiki", "渡嘉敷島"),
        ("Awaji", "淡路"),
        ("Matsudo", "松戸"),
        ("Kashiwa", "柏市"),
        ("Mae La Noi", "แม่ลาน้อย"),
        ("Yeosu", "여수"),
        ("Kakogawachō-honmachi", "Kakogawachō-honmachi"),
        ("Incheon Airport", "Incheon Airport"),
    ],
)
def test_a_town_has_its_local_name_where_the_data_leaves_no_doubt(kit, resolve, name, local):
    assert local_name(kit.context.providers[Gazetteer], resolve(name)) == local
