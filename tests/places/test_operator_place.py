"""BOT_LOCATION, as operators type it, and where it ranks."""

import random
from datetime import date

import pytest

from config.settings import SettingsError
from domain.chat import Preferences
from domain.place import Point
from domain.trip import Stop, Trip
from places.coordinates import parse_point
from places.operator_place import OperatorPlace
from places.whereabouts import likely_zone


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "35.0116, 135.7681",
            "３５．０１１６，１３５．７６８１",
            "35.0116、135.7681",
            " (35.0116 135.7681) ",
        ),
        *("35.0116°N, 135.7681°E", "35.0116º, 135.7681º", "n35.0116 e135.7681", "Ｋｙｏｔｏ"),
        *(
            "35°00′41.8″N 135°46′05.2″E",
            "35°00'41.8\"N+135°46'05.2\"E",
            "北緯35.0116度東経135.7681度",
        ),
    ],
)
def test_the_ways_to_write_it(kit, configure, typed):
    configure["bot_location"] = typed
    assert kit.context.providers[OperatorPlace].place.distance_km(Point(35.0116, 135.7681)) < 2


@pytest.mark.parametrize("typed", ["135.7681, 35.0116", "35 135", "Xyzzyville", "Portland"])
def test_what_names_no_single_place_is_refused(kit, configure, typed):
    configure["bot_location"] = typed
    with pytest.raises(SettingsError, match="latitude, longitude"):
        _ = kit.context.providers[OperatorPlace].place


def test_minutes_and_seconds_agree_with_decimals_in_every_quadrant():
    chance = random.Random(5)
    for _ in range(100):
        point = Point(chance.uniform(-89, 89), chance.uniform(-179, 179))
        parts = []
        for degrees, letters in ((point.latitude, "NS"), (point.longitude, "EW")):
            minutes, seconds = divmod(abs(degrees) * 3600, 60)
            parts.append(
                f"{minutes // 60:.0f}°{minutes % 60:.0f}′{seconds:.1f}″{letters[degrees < 0]}"
            )
        assert parse_point(" ".join(parts)).distance_km(point) < 0.01


def test_it_ranks_below_a_pin_or_a_trip_and_above_a_distant_home(kit, clock):
    def resolve(name):
        return kit.context.places.resolve(name)

    kyoto, gion, taipei, seoul = map(resolve, ("Kyoto", "Gion", "Taipei", "Seoul"))
    trip = Trip((Stop(seoul, date(2026, 1, 1)),), date(2028, 1, 1))
    for saved, expected in (
        (Preferences(), kyoto),
        (Preferences(home=taipei), kyoto),
        (Preferences(home=gion), gion),
        (Preferences(trip=trip), seoul),
        (Preferences(pin=taipei), taipei),
    ):
        kit.change_chat(default_place=kyoto, preferences=saved)
        assert resolve("here") == resolve("there") == expected
        assert likely_zone(kit.chat, clock()) == expected.zone


def test_it_decides_between_namesakes_and_is_named_in_the_guests_language(kit):
    kit.change_chat(default_place=kit.context.places.resolve("34.6655, 135.5012"), language="ja")
    assert kit.context.places.resolve("日本橋").region_code == "JP-27"
    assert kit.context.places.resolve("here").name == "難波"


LINK = "https://www.google.com/maps/place/Sample+Inn/@34.98,135.75,17z/data=!3d34.9905!4d135.7645"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (LINK, "Sample Inn"),
        (f"見本の宿 {LINK}!16s{'x' * 300}", "見本の宿"),
        ("maps.apple.com/?ll=34.9905,135.7645", "Our Inn"),
        ("34.9905, 135.7645", "Our Inn"),
    ],
)
def test_a_link_or_a_point_takes_the_businesss_name(kit, configure, typed, name):
    configure.update(bot_location=typed, bot_name="Our Inn")
    place = kit.context.providers[OperatorPlace].place
    assert (place.title, place.latitude, place.region_code) == (name, 34.9905, "JP-26")


@pytest.mark.parametrize("typed", ["https://maps.app.goo.gl/abc", LINK.partition("/data")[0]])
def test_a_link_with_no_exact_position_is_refused(kit, configure, typed):
    configure["bot_location"] = typed
    with pytest.raises(SettingsError, match=r"no pin in it.*Right-click your building"):
        _ = kit.context.providers[OperatorPlace].place
