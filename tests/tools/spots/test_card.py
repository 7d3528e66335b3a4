from dataclasses import replace
from datetime import timedelta

import pytest

from domain.chat import Preferences, Turn
from domain.language import LANGUAGES
from domain.place import Place
from domain.taps import decode_tap
from scripts.support.cards import assert_valid, texts
from simulator.standins.open_meteo import OpenMeteoStandIn
from simulator.standins.photon import PhotonStandIn
from tools.spots.opening_hours import Hours
from tools.spots.spot import Picture
from views import flex
from views.view import present
from views.wording import Words

NAMBA = Place(34.667, 135.5, "Namba", "Asia/Tokyo", "JP", kind="pin")


@pytest.fixture
def show(kit, clock, configure):
    configure["contact"] = "owner@example.com"
    kit.change_chat(preferences=Preferences(pin=NAMBA))
    return lambda result: present(result, Words(kit.chat.language, clock()))


def taps(view):
    return [decode_tap(each["data"]) for each in view.buttons if each and "data" in each]


@pytest.mark.parametrize("language", LANGUAGES)
def test_line_takes_every_card_and_no_label_is_cut(kit, show, clock, configure, language):
    configure["google_places_api_key"] = "a-key"
    kit.change_chat(language=language)
    food = kit.run("find_places", location="here", category="food", open_now=True)
    kit.change_chat(turns=(Turn("", "", clock(), shown=tuple(food.shown())),))
    for result in (
        food,
        kit.run("find_places", location="Kyoto"),
        kit.run("find_places", location="#2"),
        kit.run("find_places", location="here", category="hospital"),
        kit.run("plan_day", location="Kyoto", day="2027-01-11"),
        kit.run("plan_day", location="Kyoto", day="today 23:00"),
    ):
        view = show(result)
        assert view.summary
        assert_valid(view)
        labels = [each["label"] for each in view.buttons if each]
        assert not [each for each in labels + texts(view.card or flex.bubble()) if "…" in each]


def test_a_nearby_card_estimates_the_walk_and_admits_unknown_hours(kit, show):
    found = kit.run("find_places", location="here", category="food")
    spot = replace(found.spots[0], name="", address="", point=replace(NAMBA, latitude=34.67))
    assert texts(show(replace(found, spots=(spot,))).card) == [
        "1. Unnamed place",
        "📍 330 m · about 6 min on foot",
        "🕒 Opening hours unknown",
        "© OpenStreetMap contributors · 18:00",
        "Directions",
        "More on the map",
    ]


@pytest.mark.parametrize(
    ("is_open", "hours_away", "said"),
    [
        (True, 7, "Open until 01:00"),
        (True, 30, "Open until Mon, Jan 4 00:00"),
        (False, 1, "Closed · opens 19:00"),
        (False, 11, "Closed · opens Sun, Jan 3 05:00"),
    ],
)
def test_hours_are_on_the_places_clock(kit, show, clock, is_open, hours_away, said):
    found = kit.run("find_places", location="here", category="food")
    spot = replace(found.spots[0], hours=Hours(is_open, clock() + timedelta(hours=hours_away)))
    assert f"🕒 {said}" in texts(show(replace(found, spots=(spot,))).card)


def test_code_says_what_did_not_match_or_was_not_checked(kit, show):
    found = kit.run("find_places", location="here", category="food", query="halal", open_now=True)
    assert "check any dietary needs" in show(found).notice
    assert "could not check which of these are open" in show(found).notice
    assert "no match for “halal”" in show(replace(found, match="none")).notice


@pytest.mark.parametrize("category", ["sights", "food"])
@pytest.mark.parametrize("url_length", [1000, 1900])
def test_the_longest_cards_all_stay_in_the_carousel(kit, show, clock, category, url_length):
    kit.change_chat(language="th")
    found = kit.run("find_places", location="here", category=category)
    url, long = "https://example.org/".ljust(url_length - 4, "a") + ".jpg", "ก" * 500
    from_wikipedia = {"picture": Picture(url, url), "article_url": url}
    from_google = {
        "address": long,
        "google_id": "x" * 400,
        "credits": (long,),
        "rating": 4.5,
        "hours": Hours(False, clock() + timedelta(2)),
    }
    for fields in [from_google, *([from_wikipedia] if category == "sights" else [])]:
        spots = tuple(replace(each, name=long, description=long, **fields) for each in found.spots)
        wanted = replace(found.wanted, query=long[:100])
        view = show(replace(found, spots=spots, wanted=wanted, place=replace(NAMBA, name=long)))
        assert len(view.card["contents"]) == len(found.shown())
        assert_valid(view)


def test_the_timeline_and_its_buttons(kit, show, standins):
    standins[OpenMeteoStandIn].set_weather(rain=range(14, 24))
    view = show(kit.run("plan_day", location="Kyoto", day="2027-01-11", must_see=["zoo"]))
    shown = texts(view.card)
    assert shown[0] == "Kyoto, Japan"
    assert {"Outdoor stops are kept to the dry hours.", "🍽️ Lunch break", "Open the route"} <= {
        *shown
    }
    assert "📅 Coming of Age Day: expect crowds and changed hours." in shown
    assert not view.notice
    easier = next(call for call in taps(view) if call.name == "plan_day")
    assert '"day":"2027-01-11","must_see":["zoo"],"little_walking":true' in easier.arguments


def test_a_plan_admits_what_it_lacks(kit, show):
    view = show(kit.run("plan_day", location="Kyoto", day="2027-03-01", must_see=["Xqzzyv"]))
    assert view.notice.splitlines() == [
        "⚠️ No forecast, so this order ignores the weather.",
        "⚠️ I could not find nearby: Xqzzyv",
    ]
    assert_valid(view)


def test_toilets_lead_with_the_map_search_whether_or_not_any_is_listed(kit, show, standins):
    some = show(kit.run("find_places", location="here", category="toilet"))
    standins[PhotonStandIn].replies({"features": []})
    none = show(kit.run("find_places", location="Kyoto", category="toilet"))
    assert "probably nearer ones" in some.notice
    assert "does not list" in none.notice
    for view in (some, none):
        assert_valid(view)
        assert "public%20toilets" in view.buttons[0]["uri"]
        assert "http" not in view.notice
