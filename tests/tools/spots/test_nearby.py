from dataclasses import asdict
from typing import get_args

import pytest

from domain.categories import Category
from domain.chat import Preferences, ShownSpot, Turn
from domain.dialogue import compact_json
from domain.place import Place
from domain.results import BadArguments, LocationNeeded, NothingFound, Unavailable
from simulator.standins.google_places import GooglePlacesStandIn
from simulator.standins.photon import PhotonStandIn
from tools.spots.recent import RecentSpots
from tools.spots.results import NotListed
from tools.spots.tool import find_places

NAMBA = Place(34.667, 135.5, "Namba", "Asia/Tokyo", "JP", kind="pin")


@pytest.fixture(autouse=True)
def pinned(kit):
    kit.change_chat(preferences=Preferences(pin=NAMBA))


@pytest.fixture
def photon(standins):
    return standins[PhotonStandIn]


@pytest.fixture
def google(standins, configure):
    configure["google_places_api_key"] = "a-key"
    return standins[GooglePlacesStandIn]


def food(kit, **more):
    return kit.run("find_places", location="here", category="food", **more)


def remember(kit, found):
    kit.change_chat(turns=(Turn("", "", found.now, shown=tuple(found.shown())),))


def features(*named_metres):
    return {
        "features": [
            {
                "geometry": {"coordinates": [135.5, 34.667 + metres / 111_200]},
                "properties": {"name": name},
            }
            for name, metres in named_metres
        ]
    }


def names(found):
    return [spot.name for spot in found.spots]


def test_the_schema_keeps_to_its_budget():
    assert len(compact_json(asdict(find_places.spec))) <= 830


@pytest.mark.parametrize("category", get_args(Category)[1:])
def test_up_to_five_places_nearest_first(kit, category):
    cards = kit.run("find_places", location="here", category=category).facts()["cards"]
    distances = [card["km"] for card in cards.values()]
    assert len(distances) == (2 if category in ("toilet", "lockers") else 5)
    assert distances == sorted(distances)


def test_here_needs_a_pin(kit):
    kit.change_chat(preferences=Preferences())
    assert isinstance(food(kit), LocationNeeded)


def test_a_walking_limit_and_a_place_mapped_twice(kit, photon):
    photon.replies(features(("Far", 600), ("Near", 100), ("Near", 120), ("Edge", 570)))
    cards = food(kit, max_walk_minutes=10).facts()["cards"].values()
    assert [(card["name"], card["walk_min_estimate"]) for card in cards] == [
        ("Near", 2),
        ("Edge", 10),
    ]


def test_only_names_that_hold_the_query_match_it(kit, photon):
    photon.replies(features(("金龍ラーメン道頓堀店", 300), ("Sushi Bar", 50), ("RAMEN Kai", 200)))
    found = food(kit, query="ｒａｍｅｎ，ラーメン")
    assert names(found) == ["RAMEN Kai", "金龍ラーメン道頓堀店"]
    assert "no certification" in found.facts()["query"]


def test_what_is_only_nearby_is_not_passed_off_as_halal_or_open(kit, photon):
    photon.replies(features(("Tonkatsu Ya", 50)))
    facts = food(kit, query="halal", open_now=True).facts()
    assert facts["query"].startswith("NOTHING matched")
    assert facts["open_now"].startswith("NOT checked")


def test_a_name_alone_is_looked_for_among_all_shops(kit, photon):
    photon.replies(features(("Uniqlo Namba", 400), ("Other", 10)))
    assert names(kit.run("find_places", location="here", query="uniqlo")) == ["Uniqlo Namba"]
    assert isinstance(kit.run("find_places", location="here", query="muji"), NothingFound)


@pytest.mark.parametrize(("status", "error"), [(200, NothingFound), (503, Unavailable)])
def test_there_is_always_a_map_link(kit, photon, status, error):
    photon.replies(features(), status)
    result = food(kit, query="halal")
    assert isinstance(result, error)
    assert "/search/halal%20restaurants/@34.66700,135.50000" in result.link


def test_recorded_pharmacies(kit, photon, recorded):
    photon.replies(recorded("photon/reverse-pharmacies.json"))
    found = kit.run("find_places", location="52.51644,13.3889", category="pharmacy")
    assert names(found)[0] == "Dorotheenstadt Apotheke"
    assert found.facts()["cards"]["#1"]["km"] == 0.24


@pytest.mark.parametrize("second", ["#2", " ＃２"])
def test_the_second_one_is_the_second_card_and_the_list_stays(kit, photon, second):
    found = food(kit)
    remember(kit, found)
    details = kit.run("find_places", location=second)
    assert details.spot == found.spots[1]
    assert details.facts()["hours"].startswith("Unknown")
    assert details.shown() == ()
    assert len(photon.requests) == 1


def test_the_second_one_after_a_restart(kit, clock):
    kit.change_chat(turns=(Turn("", "", clock(), shown=(ShownSpot("Kiji", NAMBA),) * 2),))
    assert kit.run("find_places", location="#2").facts()["name"] == "Kiji"
    assert isinstance(kit.run("find_places", location="#3"), BadArguments)
    assert isinstance(kit.run("find_places", location="#0"), BadArguments)


def test_cafes_near_the_second_one(kit):
    found = food(kit)
    remember(kit, found)
    cafes = kit.run("find_places", location="#2", category="cafe")
    assert cafes.place.distance_km(found.spots[1].point) == 0


def test_google_gives_ratings_and_hours_on_the_places_clock(kit, google):
    facts = food(kit, open_now=True).facts()
    assert facts["local_time"] == "Sat 2027-01-02 18:00"
    assert {(card["open_now"], card["closes"]) for card in facts["cards"].values()} == {
        (True, "Sat 22:00")
    }
    assert all(card["rating"] for card in facts["cards"].values())
    assert "Holiday hours may differ" in facts["hours"]


def test_nothing_open_is_nothing_found(kit, google, clock, photon):
    clock.set("2027-01-03T03:00+09:00")
    assert isinstance(food(kit, open_now=True), NothingFound)
    assert not photon.requests


def test_only_googles_ids_are_kept(kit, google):
    found = food(kit)
    assert not found.may_be_stored()
    assert all(card == ShownSpot("", None, card.google_id) for card in found.shown())
    assert kit.context.providers[RecentSpots].recall(found.shown()[0]) is None
    food(kit)
    assert len(google.requests) == 2
    remember(kit, found)
    assert kit.run("find_places", location="#2", category="cafe").places() == ()


def test_the_second_google_place_is_fetched_by_its_id(kit, google):
    found = food(kit, open_now=True)
    remember(kit, found)
    details = kit.run("find_places", location="#2")
    assert google.requests[-1].path == f"/v1/places/{found.spots[1].google_id}"
    assert (details.spot.name, details.facts()["closes"]) == (found.spots[1].name, "Sat 22:00")
    assert not details.may_be_stored()


def test_with_a_key_a_sight_is_found_free_and_its_hours_are_paid_for(kit, google):
    remember(kit, kit.run("find_places", location="Kyoto"))
    assert not google.requests
    assert kit.run("find_places", location="#2").spot.hours
    assert google.requests[0].json["textQuery"] == "Sample Museum"


def test_shut_and_distant_google_places_are_dropped(kit, google):
    here = {"latitude": 34.667, "longitude": 135.5}
    google.replies(
        {
            "places": [
                {"id": "shut", "location": here, "businessStatus": "CLOSED_TEMPORARILY"},
                {"id": "tokyo", "location": {"latitude": 35.7, "longitude": 139.7}},
                {"id": "good", "location": here},
            ]
        }
    )
    assert [spot.google_id for spot in food(kit).spots] == ["good"]


def test_a_refused_key_falls_back_to_the_map(kit, google):
    google.replies({"error": {"code": 403, "status": "PERMISSION_DENIED"}}, 403)
    found = food(kit)
    assert found.spots[0].source == "OpenStreetMap"
    assert found.may_be_stored()


def test_past_the_monthly_cap_google_is_not_asked(kit, google, configure):
    configure["monthly_paid_lookups"] = 1
    found = food(kit)
    assert food(kit).spots[0].source == "OpenStreetMap"
    remember(kit, found)
    assert found.spots[1].google_id in kit.run("find_places", location="#2").link
    assert len(google.requests) == 1


@pytest.mark.parametrize("category", ["toilet", "lockers", "atm"])
def test_the_model_is_told_what_photon_leaves_out(kit, photon, category):
    found = kit.run("find_places", location="here", category=category)
    assert "nearer ones are likely" in found.facts()["coverage"]
    assert "coverage" not in food(kit).facts()
    photon.replies(features())
    error = kit.run("find_places", location="Kyoto", category=category)
    assert isinstance(error, NotListed)
    assert "does not list" in error.facts()["detail"]


def test_googles_toilets_need_no_caveat(kit, google):
    assert "coverage" not in kit.run("find_places", location="here", category="toilet").facts()


def test_a_listed_dish_is_also_looked_for_as_local_signs_write_it(kit, photon):
    photon.replies(features(("金龍ラーメン", 300), ("Sushi Bar", 50)))
    assert names(food(kit, query="ramen")) == ["金龍ラーメン"]


def test_a_listed_service_is_found_by_its_kind_whatever_its_name(kit, photon):
    photon.replies(features(("ENEOS", 300)))
    found = kit.run("find_places", location="here", query="petrol station")
    assert names(found) == ["ENEOS"]
    assert [request.query_lists["osm_tag"] for request in photon.requests] == [["amenity:fuel"]]
