"""An airport that is written with its city is the airport, not the town."""

import pytest

from places.airports import Airports
from places.gazetteer import Gazetteer
from places.gazetteer_file import PATH, Entry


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
        "Hilton (Narita Airport, JP)",
    ],
)
def test_a_town_or_a_hotel_is_not_the_airport(kit, location):
    assert kit.context.places.airport(location) is None


def test_every_bundled_airport_has_its_code(kit):
    airports = Airports(kit.context.providers[Gazetteer])
    lines = [line for line in PATH.read_bytes().splitlines() if b"\tairport\t" in line]
    codes = {airports.code_of(Entry.of(line)) for line in lines}
    assert "" not in codes
    assert len(codes) == len(lines) > 0
