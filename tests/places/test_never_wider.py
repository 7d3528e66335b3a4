"""A narrow name is that place or nothing, and an obscure place far away is not assumed."""

import random
from datetime import date

import pytest

from domain.chat import Preferences, Turn
from domain.language import LANGUAGES
from domain.results import AmbiguousPlace, Unavailable, UnknownPlace
from domain.trip import Stop, Trip
from places.gazetteer import Gazetteer
from places.gazetteer_file import name_in
from scripts.place_tables import read_rows
from simulator.standins.open_meteo_geocoding import GeocodingStandIn
from simulator.standins.photon import PhotonStandIn
from tests.support.nonsense import nonsense

FORMS = {
    "zh-TW": ["{country}{town}", "{country}的{town}"],
    "zh-CN": ["{country}{town}", "{town}，{country}"],
    "ja": ["{country}の{town}", "{town}、{country}"],
    "th": ["{town} {country}"],
    "en": ["{town} {country}", "{town} ({country})"],
    "ru": ["{town} {country}"],
}


@pytest.fixture
def resolve(kit):
    return lambda name: kit.context.places.resolve(name)


def outcome(resolve, name):
    """The places given or offered."""
    try:
        return [resolve(name)]
    except AmbiguousPlace as error:
        return list(error.candidates)
    except UnknownPlace:
        return []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_town_with_its_country_is_that_town_or_not_found(kit, resolve, language):
    kit.change_chat(language=language)
    chance, gazetteer = random.Random(language), kit.context.providers[Gazetteer]
    towns = [row for row in read_rows() if row.kind == "city"]
    for row in chance.sample(towns, 40):
        country = name_in(gazetteer.coded(row.country_code)[0].names, language)
        form = chance.choice(["{town}, {country}", *FORMS[language]])
        town = row.names[LANGUAGES.index(language)]
        found = outcome(resolve, name := form.format(town=town, country=country))
        assert found, name
        assert found[0].kind == "city", name
        assert found[0].country_code == row.country_code, name


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_unknown_town_never_becomes_the_area_around_it(kit, resolve, language):
    kit.change_chat(language=language)
    chance = random.Random(language)
    areas = [row for row in read_rows() if row.kind in ("city", "division") and row.english]
    for row in chance.sample(areas, 6):
        town = nonsense(chance, language, 5)
        area = row.names[LANGUAGES.index(language)]
        country = name_in(
            kit.context.providers[Gazetteer].coded(row.country_code)[0].names, language
        )
        form = chance.choice(["{town}, {country}", *FORMS[language]])
        for name in (
            form.format(town=town, country=chance.choice([area, country])),
            f"{town} ({row.english}, {row.country_code})",
        ):
            with pytest.raises((UnknownPlace, Unavailable)):  # The services limit their rate.
                resolve(name)


@pytest.mark.parametrize(
    "name",
    [
        *(
            "Kiritimati, Kiribati",
            "大阪市中央區",
            "京都市左京区",
            "某某寺 (Kyoto, JP)",
            "某某村 (Japan)",
        ),
        *("大阪某寺 (Osaka, JP)", "Hokkaido City", "宮津町", "東京町"),
    ],
)
def test_an_unlisted_part_is_not_taken_for_the_whole(resolve, name):
    with pytest.raises(UnknownPlace):
        resolve(name)


def test_a_ward_is_looked_up_inside_its_city(kit, resolve, standins):
    ward = {"name": "左京区", "osm_key": "place", "osm_value": "suburb", "countrycode": "JP"}
    found = {"geometry": {"coordinates": [135.78, 35.05]}, "properties": ward}
    standins[PhotonStandIn].replies({"features": []})
    standins[PhotonStandIn].replies({"features": [found]})
    kit.change_chat(language="ja")
    assert resolve("京都市左京区").title == "京都府・左京区"


def test_a_small_town_is_found_behind_many_larger_namesakes(resolve, standins):
    larger = [("Ferny", 40 + n / 10, -90, "US", "", "America/Chicago", 900) for n in range(60)]
    small = ("Ferny", 51.7, -1.8, "GB", "England", "Europe/London", 90)
    standins[GeocodingStandIn].villages = [*larger, small]
    assert resolve("Ferny, UK").country_code == "GB"


def test_a_small_town_nearby_does_not_displace_a_large_city(kit, resolve, clock):
    kit.change_chat(language="zh-CN", turns=(Turn("", "", clock(), places=(resolve("昆明"),)),))
    assert [round(place.latitude) for place in outcome(resolve, "海口")] == [25, 20]


@pytest.fixture
def in_osaka(kit, resolve):
    trip = Trip((Stop(resolve("Osaka"), date(2027, 1, 4)),), date(2027, 1, 8))
    kit.change_chat(language="zh-TW", preferences=Preferences(trip=trip))


def test_a_trip_decides_what_a_short_name_means(resolve, in_osaka):
    assert resolve("環球").name == "日本環球影城"
    assert resolve("日本橋").region_code == "JP-27"


@pytest.mark.parametrize("name", ["Long", "Bibury", "Kehl"])
def test_an_obscure_place_far_from_the_chat_must_be_confirmed(kit, resolve, clock, in_osaka, name):
    with pytest.raises(AmbiguousPlace) as asked:
        resolve(name)
    first = asked.value.candidates[0]
    kit.change_chat(turns=(Turn("", "", clock(), offered_places=(first,)),))
    assert resolve("yes") == first


@pytest.mark.parametrize(
    "name", ["Bibury, UK", "拜伯里 (Bibury, GB)", "Biei", "Zermatt", "Lyon", "TPE", "斯特拉斯堡"]
)
def test_a_country_or_fame_or_nearness_needs_no_confirming(resolve, in_osaka, name):
    assert resolve(name).kind in ("city", "airport")
