"""How a chat's past, its pins and the online services bear on the place meant."""

from datetime import date

import pytest

from domain.chat import Preferences, ShownSpot, Turn
from domain.notebook import NotebookEntry
from domain.place import Point
from domain.results import AmbiguousPlace, LocationNeeded, Unavailable, UnknownPlace
from domain.trip import Stop, Trip
from places.gazetteer import Gazetteer
from places.geocoder import Geocoder
from places.labels import local_name
from simulator.standins.open_meteo_geocoding import GeocodingStandIn
from simulator.standins.photon import PhotonStandIn


@pytest.fixture
def resolve(kit):
    return lambda *arguments: kit.context.places.resolve(*arguments)


@pytest.fixture
def remember(kit, clock):
    return lambda **parts: kit.change_chat(turns=(*kit.chat.turns, Turn("", "", clock(), **parts)))


def offered(resolve, name):
    with pytest.raises(AmbiguousPlace) as asked:
        resolve(name)
    return asked.value.candidates


def photon_knows(standins, name, latitude, longitude, country, key="tourism", value="attraction"):
    properties = {"name": name, "osm_key": key, "osm_value": value, "countrycode": country}
    feature = {"geometry": {"coordinates": [longitude, latitude]}, "properties": properties}
    standins[PhotonStandIn].replies({"features": [feature]})


@pytest.mark.parametrize(
    ("language", "name", "reply", "area"),
    [
        ("en", "portland", "maine", "Maine, United States"),
        ("en", "portland", "the one in Oregon", "Oregon, United States"),
        ("en", "portland", "ME", "Maine, United States"),
        ("en", "portland", "the second one", "Maine, United States"),
        ("zh-TW", "松山", "日本那個", "日本愛媛縣"),
        ("zh-TW", "松山", "台北的", "台灣台北市"),
        ("ja", "府中", "広島の方", "広島県"),
    ],
)
def test_a_reply_picks_an_offered_place(kit, resolve, remember, language, name, reply, area):
    kit.change_chat(language=language)
    candidates = offered(resolve, name)
    remember(offered_places=candidates)
    assert resolve(reply) in candidates
    assert resolve(reply).area == area


def test_another_city_is_a_new_question_rather_than_a_reply(kit, resolve, remember):
    kit.change_chat(language="ja")
    remember(offered_places=offered(resolve, "府中"))
    assert resolve("京都").name == "京都"


def test_the_airport_follows_the_city_chosen_despite_home_and_older_topics(kit, resolve, remember):
    kit.change_chat(language="zh-TW", preferences=Preferences(home=resolve("台北")))
    remember(places=(resolve("台北"),))
    remember(places=(resolve("松山 (Matsuyama, JP)"),))
    assert resolve("松山機場") == resolve("MYJ")
    assert resolve("松山").region_code == "JP-38"


def test_a_trip_decides_between_namesakes(kit, resolve):
    trip = Trip((Stop(resolve("Onomichi"), date(2027, 1, 4)),), date(2027, 1, 8))
    kit.change_chat(preferences=Preferences(trip=trip))
    assert resolve("府中").region_code == "JP-34"


def test_a_small_namesake_nearby_does_not_displace_a_capital(resolve, remember):
    remember(places=(resolve("Pullman, WA"),))
    assert resolve("Moscow").country_code == "RU"


def test_a_town_nearby_does_not_displace_one_that_is_spaced_as_written(resolve, remember):
    remember(places=(resolve("Miami"),))
    assert "Florida" in resolve("westchester").title
    with pytest.raises(AmbiguousPlace) as asked:
        resolve("west chester")
    assert any("Pennsylvania" in place.title for place in asked.value.candidates)


def test_the_words_for_remembered_places(kit, resolve, remember):
    for word in ("here", "there", "", "trip", "home"):
        with pytest.raises(LocationNeeded):
            resolve(word)
    osaka, kyoto, taipei, nara = map(resolve, ("Osaka", "Kyoto", "Taipei", "Nara"))
    trip = Trip((Stop(osaka, date(2027, 1, 4)), Stop(kyoto, date(2027, 1, 6))), date(2027, 1, 8))
    kit.change_chat(preferences=Preferences(home=taipei, trip=trip))
    assert [resolve(word) for word in ("Here", "home", "trip")] == [taipei, taipei, osaka]
    assert resolve("trip", date(2027, 1, 6)) == resolve("", date(2027, 1, 6)) == kyoto
    remember(places=(nara,))
    assert resolve("there") == nara
    kit.change_chat(language="ru")
    assert resolve("there").title == "Нара, Япония"


def test_there_moves_with_the_trip_unless_the_talk_has_left_it(kit, resolve, remember):
    osaka, kyoto, nara = map(resolve, ("Osaka", "Kyoto", "Nara"))
    pin, aquarium = resolve("34.65,135.43"), resolve("Aquarium @34.6545,135.4290")
    trip = Trip((Stop(osaka, date(2027, 1, 4)), Stop(kyoto, date(2027, 1, 6))), date(2027, 1, 8))
    kit.change_chat(preferences=Preferences(trip=trip))
    for last, on_the_sixth in ((osaka, kyoto), (pin, kyoto), (nara, nara), (aquarium, aquarium)):
        remember(places=(last,))
        meant = [resolve("there", date(2027, 1, day)) for day in (5, 6, 9)]
        assert meant == [last, on_the_sixth, last]
        assert resolve("there") == last


def test_cards_are_counted_from_one(resolve, remember):
    remember(shown=(ShownSpot("", google_id="abc"), ShownSpot("Noodles", Point(34.667, 135.5))))
    assert (resolve("#2").name, resolve("＃２").region_code) == ("Noodles", "JP-27")
    for number in ("#0", "#1", "#3"):
        with pytest.raises(UnknownPlace):
            resolve(number)


@pytest.mark.parametrize(
    ("point", "name", "zone", "country", "region"),
    [
        (Point(34.6655, 135.5012), "Namba", "Asia/Tokyo", "JP", "JP-27"),
        (Point(25.0077, 121.5138), "Yonghe", "Asia/Taipei", "TW", "TW-NWT"),
        (Point(48.573, 7.81), "Kehl", "Europe/Berlin", "DE", ""),
        (Point(0, -30), "0.00°N 30.00°W", "Etc/GMT+2", "", ""),
    ],
)
def test_a_pin_with_no_title(kit, point, name, zone, country, region):
    pin = kit.context.places.at(point)
    assert (pin.name, pin.timezone, pin.country_code, pin.region_code) == (
        name,
        zone,
        country,
        region,
    )
    assert kit.context.places.resolve(pin.reference).timezone == zone


@pytest.mark.parametrize("point", [Point(90, 180), Point(-90, -180), Point(-17, 179.99)])
def test_a_pin_at_the_edge_of_the_map_has_a_zone(kit, point):
    assert kit.context.places.at(point, "Camp").zone.key


def test_a_village_comes_from_the_geocoder_by_its_english_name(resolve, standins):
    place = resolve("拜伯里 (Bibury, GB)")
    assert (place.title, place.timezone) == ("Bibury, England, United Kingdom", "Europe/London")
    (request,) = standins[GeocodingStandIn].requests
    assert (request.query["name"], request.query["countryCode"]) == ("Bibury", "GB")
    assert resolve(place.reference).title == place.title


def test_a_state_that_rules_out_every_listed_namesake_is_looked_up(resolve):
    assert resolve("Paris, Maine").latitude == pytest.approx(44.26, abs=0.01)


def test_a_name_that_only_begins_alike_is_not_taken(resolve):
    with pytest.raises(UnknownPlace):
        resolve("Gimmel")


def test_a_temple_comes_from_photon_when_the_geocoder_is_down(resolve, standins):
    standins[GeocodingStandIn].replies(status=503)
    photon_knows(standins, "三千院", 35.1197, 135.8344, "JP")
    assert resolve("三千院 (Sanzen-in, JP)").region_code == "JP-26"


@pytest.mark.parametrize(
    ("name", "key", "value"), [("Narnia Park", "leisure", "park"), ("Narnia", "amenity", "cafe")]
)
def test_photons_loose_matches_are_not_taken(resolve, standins, name, key, value):
    photon_knows(standins, name, 51.5, -0.1, "GB", key, value)
    with pytest.raises(UnknownPlace):
        resolve("Narnia")


def test_a_small_town_is_not_assumed_when_a_better_known_place_has_its_name(resolve, standins):
    photon_knows(standins, "Etna", 37.751, 14.994, "IT", "natural", "volcano")
    assert {"US", "IT"} == {place.country_code for place in offered(resolve, "Etna")}


def test_services_that_are_down_do_not_make_a_place_unknown(resolve, standins):
    standins[GeocodingStandIn].replies(status=503)
    standins[PhotonStandIn].replies(status=503)
    with pytest.raises(Unavailable):
        resolve("Bibury")
    assert resolve("Zermatt").country_code == "CH"
    assert resolve("Kehl").country_code == "DE"


@pytest.mark.parametrize("word", ["here", "Here", "there", "", "home"])
def test_the_word_that_lacked_a_place_is_reported_as_given(resolve, word):
    with pytest.raises(LocationNeeded) as needed:
        resolve(word)
    assert needed.value.name == word


@pytest.mark.parametrize(
    ("name", "local"),
    [
        ("Kiyomizu-dera", "清水寺"),
        ("Цзюфэнь", "九份"),
        ("清邁", "เชียงใหม่"),
        ("Moscow", "Москва"),
        ("巴黎", "Paris"),
        ("Our hotel @34.6701,135.5003", "Our hotel"),
    ],
)
def test_a_place_is_named_as_its_own_country_writes_it(kit, resolve, name, local):
    kit.change_chat(language="zh-TW")
    assert local_name(kit.context.providers[Gazetteer], resolve(name)) == local


@pytest.mark.usefixtures("free_open_meteo")
def test_commercial_use_leaves_out_the_free_geocoder(kit, configure, resolve, standins):
    configure["commercial_use"] = True
    photon_knows(standins, "Bibury", 51.7587, -1.8324, "GB", "place", "village")
    assert resolve("Bibury").country_code == "GB"
    assert not standins[GeocodingStandIn].requests
    assert not list(kit.context.providers[Geocoder].probes())


@pytest.mark.usefixtures("free_open_meteo")
def test_commercial_use_keeps_the_paid_geocoder(configure, resolve, standins):
    configure.update(commercial_use=True, open_meteo_api_key="paid")
    resolve("Bibury")
    assert standins[GeocodingStandIn].requests[0].query["apikey"] == "paid"


def test_there_moves_on_when_the_trip_has_left_the_place_last_talked_about(
    kit, resolve, remember, clock
):
    osaka, kyoto = map(resolve, ("Osaka", "Kyoto"))
    trip = Trip((Stop(osaka, date(2027, 1, 4)), Stop(kyoto, date(2027, 1, 6))), date(2027, 1, 8))
    kit.change_chat(preferences=Preferences(trip=trip))
    clock.set("2027-01-05T20:00+09:00")
    remember(places=(osaka,))
    clock.set("2027-01-06T09:00+09:00")
    assert resolve("there") == kyoto
    remember(places=(osaka,))
    assert resolve("there") == osaka


def test_the_notebook_comes_before_the_gazetteer(kit, resolve):
    inn, cafe = resolve("Inn @35.0000,135.7700"), resolve("Long @34.6700,135.5000")
    notebook = (NotebookEntry(1, "hotel", "Inn", inn), NotebookEntry(2, "place", "Long", cafe))
    kit.change_chat(preferences=Preferences(notebook=notebook))
    assert [resolve("our hotel"), resolve("ｌｏｎｇ")] == [inn, cafe]
    assert kit.context.places.varies_by_day("hotel")


@pytest.mark.parametrize(
    ("name", "country"), [("в Египте", "EG"), ("Ельце", "RU"), ("Торжка", "RU")]
)
def test_a_russian_name_is_found_without_its_fleeting_vowel(kit, name, country):
    assert kit.context.places.resolve(name).country_code == country
