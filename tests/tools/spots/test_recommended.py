import pytest

from domain.chat import Preferences
from domain.place import Place, Point
from scripts.support.cards import assert_valid, texts
from simulator.standins.photon import PhotonStandIn
from tools.facts.entries import EntryQueries, Recommendation, StaffEntry
from views.view import present

INN = Place(35.0, 135.77, "Sample Inn", "Asia/Tokyo", "JP", "JP-26", kind="landmark")
NEXT_DOOR = Point(35.001, 135.771)


@pytest.fixture(autouse=True)
def guesthouse(kit):
    kit.change_chat(default_place=INN)
    for each in (
        Recommendation("Aunt's Udon", NEXT_DOOR, "food", "Hand-cut noodles", "https://example.com"),
        Recommendation("Moss Garden", NEXT_DOOR, "sights"),
    ):
        kit.context.store[EntryQueries].save(StaffEntry(each.name, recommendation=each))


def shown(kit, result):
    view = present(result, kit.context.words)
    assert_valid(view)
    return view


@pytest.mark.parametrize(("category", "name"), [("food", "Aunt's Udon"), (None, "Moss Garden")])
def test_the_operators_place_comes_first_and_is_marked(kit, category, name):
    found = kit.run("find_places", location="here", category=category)
    first, second, *_ = shown(kit, found).card["contents"]
    assert {"⭐ Our recommendation", f"1. {name}"} <= set(texts(first))
    assert "⭐ Our recommendation" not in texts(second)
    assert found.facts()["cards"]["#1"]["our_recommendation"] is True


@pytest.mark.parametrize(
    "asked",
    [
        {"location": "here", "category": "food", "query": "sushi"},
        {"location": "here", "indoor": True},
        {"location": "Sapporo", "category": "food"},
    ],
)
def test_one_that_does_not_fit_the_search_is_left_out(kit, asked):
    assert not any(spot.is_recommended for spot in kit.run("find_places", **asked).spots)


def test_it_is_shown_when_the_map_is_down(kit, standins):
    standins[PhotonStandIn].replies("Bad gateway", 502)
    [spot] = kit.run("find_places", location="here", category="food", query="NOODLES").spots
    assert spot.name == "Aunt's Udon"


def test_it_leads_the_guides_listings_too(kit):
    advice = kit.run("get_travel_guide", location="Kyoto", topic="eat")
    assert [each.name for each in advice.shown()] == ["Aunt's Udon", "Sample Noodle House"]
    assert "⭐ Our recommendation" in texts(shown(kit, advice).card)


def test_with_no_pin_here_is_the_operators_place_and_says_so(kit):
    view = shown(kit, kit.run("find_places", location="here", category="pharmacy"))
    assert "our place (Sample Inn)" in view.notice
    assert view.buttons[0]["type"] == "location"
    way = shown(kit, kit.run("get_directions", location="here", to_location="Kinkaku-ji"))
    assert "our place (Sample Inn)" in way.notice


def test_a_pin_wins_over_the_operators_place(kit):
    pin = Place(35.03, 135.73, "Kyoto", "Asia/Tokyo", "JP", kind="pin")
    kit.change_chat(preferences=Preferences(pin=pin))
    found = kit.run("find_places", location="here", category="pharmacy")
    assert found.place == pin
    assert not shown(kit, found).notice
