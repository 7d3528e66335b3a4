"""An airport that is written with its city is the airport, not the town."""

import pytest

from domain.place import Point
from domain.results import UnknownPlace
from places.airports import Airports
from places.gazetteer import Gazetteer
from places.gazetteer_file import PATH, Entry
from simulator.standins.photon import PhotonStandIn


@pytest.mark.parametrize(
    ("location", "code"),
    [
        ("東京成田 (Narita Airport, JP)", "NRT"),
        ("東京成田(NRT)", "NRT"),
        ("東京（ＮＲＴ）", "NRT"),
        ("Tokyo Narita", "NRT"),
        ("Tokyo (Narita International Airport, JP)", "NRT"),
        ("NRT (東京成田)", "NRT"),
        ("成田機場第一航廈", "NRT"),
        ("Narita Airport Terminal 1", "NRT"),
        ("台北桃園", "TPE"),
        ("台北桃園 (Taoyuan Airport, TW)", "TPE"),
        ("Taipei (TPE) Terminal 2", "TPE"),
        ("台北松山 (Songshan Airport, TW)", "TSA"),
        ("大阪関西", "KIX"),
        ("首尔仁川", "ICN"),
        ("London Heathrow", "LHR"),
        ("Frankfurt (FRA)", "FRA"),
        ("กรุงเทพ (BKK)", "BKK"),
        ("Москва (SVO)", "SVO"),
    ],
)
def test_the_airport_wins(kit, location, code):
    place = kit.context.places.resolve(location)
    assert (place.kind, place) == ("airport", kit.context.places.resolve(code))


@pytest.mark.parametrize(
    "location",
    [
        "成田",
        "桃園",
        "成田 (Narita, JP)",
        "千葉成田",
        "上海浦東",
        "大阪神戸",
        "Paris (FRA)",
        "Ueno (near Narita Airport)",
        "Hilton (Narita Airport, JP)",
    ],
)
def test_a_town_or_a_hotel_is_not_the_airport(kit, location):
    assert kit.context.places.airport(location) is None


def test_an_airport_that_is_not_bundled_is_found_online_or_not_at_all(kit, standins):
    with pytest.raises(UnknownPlace, match="Okayama Airport"):
        kit.context.places.resolve("岡山 (Okayama Airport, JP)")
    page = kit.run(
        "manage_notebook",
        action="save",
        kind="flight",
        location="岡山 (Okayama Airport, JP)",
        title="IT215",
        start="2027-01-20 15:25",
    )
    assert page.entries[0].start.timezone == "Asia/Tokyo"
    point = Point(33.546, 133.669)
    tags = {"name": "Kochi Airport", "osm_key": "aeroway", "osm_value": "aerodrome"}
    standins[PhotonStandIn].known.append((point, tags | {"countrycode": "JP"}))
    assert kit.context.places.resolve("高知 (Kochi Airport, JP)").distance_km(point) < 1


def test_every_bundled_airport_has_its_code(kit):
    airports = Airports(kit.context.providers[Gazetteer])
    lines = [line for line in PATH.read_bytes().splitlines() if b"\tairport\t" in line]
    codes = {airports.code_of(Entry.of(line)) for line in lines}
    assert "" not in codes
    assert len(codes) == len(lines) > 0
