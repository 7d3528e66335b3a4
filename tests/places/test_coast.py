import random
import zlib

import pytest

from domain.place import Point
from places import coast_file
from places.coast import is_walkable, may_need_boat

BY_BOAT = {
    "Miyajima, the shrine": ((34.3977, 132.4753), (34.2960, 132.3198)),
    "Miyajima, pier to pier": ((34.3113, 132.3050), (34.3022, 132.3222)),
    "Ko Lan": ((12.9270, 100.8700), (12.9230, 100.7890)),
    "Cijin, the old street": ((22.6200, 120.2820), (22.6125, 120.2685)),
    "Cijin, pier to pier": ((22.6200, 120.2700), (22.6137, 120.2697)),
    "Lamma": ((22.2820, 114.1580), (22.2260, 114.1110)),
    "Peng Chau": ((22.2820, 114.1580), (22.2850, 114.0390)),
    "Sakurajima": ((31.5840, 130.5420), (31.5910, 130.6000)),
    "Naoshima": ((34.4940, 133.9530), (34.4565, 133.9745)),
    "Ogijima": ((34.3500, 134.0470), (34.4220, 134.0550)),
    "Sarushima": ((35.2790, 139.6700), (35.2860, 139.6945)),
    "Toshijima": ((34.4870, 136.8430), (34.5250, 136.8950)),
    "Ko Yao Noi": ((7.9900, 98.4000), (8.1100, 98.6000)),
    "Pulau Ubin": ((1.3890, 103.9880), (1.4030, 103.9700)),
    "Gulangyu": ((24.4560, 118.0820), (24.4460, 118.0660)),
    "Nami, in a river": ((37.8140, 127.5110), (37.7910, 127.5250)),
    "Liberty Island": ((40.7060, -74.0110), (40.6892, -74.0445)),
    "Alcatraz": ((37.7880, -122.4075), (37.8267, -122.4230)),
    "Waiheke": ((-36.8480, 174.7630), (-36.7850, 175.0100)),
    "Suomenlinna": ((60.1700, 24.9410), (60.1450, 24.9880)),
    "Princes' Islands": ((40.9900, 29.0300), (40.8700, 29.1280)),
    "Railay, behind cliffs": ((8.0320, 98.8220), (8.0110, 98.8380)),
    "Funauki": ((24.3600, 123.7470), (24.3405, 123.7290)),
}
BY_LAND = {
    "Ao Nang to Krabi, past Railay": ((8.0320, 98.8220), (8.0630, 98.9170)),
    "Osaka to Kobe, round the bay": ((34.6660, 135.5010), (34.6950, 135.1950)),
    "Kansai Airport": ((34.6660, 135.5010), (34.4350, 135.2440)),
    "Osaka Aquarium": ((34.7020, 135.4960), (34.6545, 135.4290)),
    "Odaiba": ((35.6900, 139.7000), (35.6270, 139.7760)),
    "Toyosu": ((35.6810, 139.7670), (35.6490, 139.7900)),
    "Haneda": ((35.6810, 139.7670), (35.5490, 139.7850)),
    "Tokyo Disneyland": ((35.6810, 139.7670), (35.6330, 139.8800)),
    "Minato Mirai": ((35.6580, 139.7020), (35.4540, 139.6430)),
    "Naha Airport": ((26.2140, 127.6850), (26.2060, 127.6520)),
    "Onna, up a narrow island": ((26.2124, 127.6809), (26.4975, 127.8536)),
    "Tamsui": ((25.0480, 121.5170), (25.1680, 121.4450)),
    "Pier-2": ((22.6390, 120.3020), (22.6200, 120.2820)),
    "Hong Kong's harbour": ((22.3190, 114.1690), (22.2820, 114.1580)),
    "Marina Bay": ((1.3040, 103.8320), (1.2830, 103.8600)),
    "Changi": ((1.3040, 103.8320), (1.3600, 103.9900)),
    "Patong": ((7.8840, 98.3890), (7.8960, 98.2970)),
    "within Miyajima": ((34.3022, 132.3222), (34.2795, 132.3196)),
    "Kyoto to Nara": ((35.0100, 135.7680), (34.6850, 135.8050)),
    "the Sahara, off the map": ((24.0, 12.0), (24.01, 12.0)),
}


@pytest.mark.parametrize("name", BY_BOAT | BY_LAND)
def test_a_boat_is_told_from_a_road_in_both_directions(name):
    one, other = (Point(*end) for end in (BY_BOAT | BY_LAND)[name])
    assert [may_need_boat(one, other), may_need_boat(other, one)] == [name in BY_BOAT] * 2


def test_a_harbour_with_a_tunnel_is_not_walked():
    assert not is_walkable(Point(22.2950, 114.1720), Point(22.2820, 114.1600))
    assert is_walkable(Point(22.2950, 114.1720), Point(22.3050, 114.1700))


def test_any_point_on_earth_can_be_asked_about():
    chance = random.Random(1)
    corners = [Point(north, east) for north in (-90, 90) for east in (-180, 180)]
    points = [Point(chance.uniform(-90, 90), chance.uniform(-180, 180)) for _ in range(100)]
    assert all(may_need_boat(each, each) in (True, False) for each in corners + points)


def test_tiles_are_read_back_as_written(tmp_path, monkeypatch):
    tiles = {3: b"a", 5: b"b", 9: b"a"}
    monkeypatch.setattr(coast_file, "PATH", tmp_path / "coast.bin")
    packed = {tile: zlib.compress(cells) for tile, cells in tiles.items()}
    coast_file.PATH.write_bytes(coast_file.serialised(packed))
    assert [coast_file.read_tile(n) for n in range(11)] == [tiles.get(n, b"") for n in range(11)]
