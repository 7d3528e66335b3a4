from datetime import date

import pytest

from domain.chat import Preferences
from domain.notebook import Moment, NotebookEntry
from domain.results import UnknownPlace
from domain.trip import Stop, Trip
from views.view import present

ADDRESS = "大阪市中央区日本橋1-2-3"
NOTICE = "Your hotel has no position yet, so I used the centre of Osaka."


def hotel(id, title, first, last, address=""):
    start, end = (Moment(date(2027, 1, day), timezone="Asia/Tokyo") for day in (first, last))
    return NotebookEntry(id, "hotel", title, None, address, start=start, end=end)


HOTELS = (hotel(1, "Sample Inn", 4, 6, ADDRESS), hotel(2, "Sample Ryokan", 6, 8))


@pytest.fixture(autouse=True)
def on_a_day_trip_to_nara(kit, clock):
    clock.set("2027-01-05T10:00+09:00")
    osaka, kyoto, nara = map(kit.context.places.resolve, ("Osaka", "Kyoto", "Nara"))
    stays = Stop(osaka, date(2027, 1, 4)), Stop(kyoto, date(2027, 1, 6))
    trip = Trip(stays, date(2027, 1, 8)).with_day_trip(date(2027, 1, 5), nara)
    kit.change_chat(preferences=Preferences(trip=trip, notebook=HOTELS))


@pytest.mark.parametrize(
    ("location", "day", "town"),
    [
        *((name, None, "Osaka") for name in ("our hotel", "飯店", "酒店", "宿", "ที่พัก", "отеля")),
        ("hotel", date(2027, 1, 7), "Kyoto"),
        ("hotel", date(2027, 1, 20), "Kyoto"),
        ("Sample Ryokan", None, "Kyoto"),
        ("Sample Inn", date(2027, 1, 7), "Osaka"),
        ("here", None, "Nara"),
    ],
)
def test_the_hotel_is_the_town_of_its_stay(kit, location, day, town):
    assert kit.context.places.resolve(location, on=day).name == town


def test_with_no_trip_no_town_is_guessed(kit):
    kit.change_chat(preferences=Preferences(notebook=HOTELS))
    assert isinstance(kit.run("plan_day", location="hotel"), UnknownPlace)


def test_a_plan_from_it_says_what_stood_for_it(kit):
    plan = kit.run("plan_day", location="hotel")
    assert NOTICE in present(plan, kit.context.words).notice
    assert "no position" in plan.facts()["assumed"]
    assert "assumed" not in kit.run("plan_day", location="Osaka").facts()


def test_a_long_way_from_it_is_timed_from_its_town_and_linked_from_its_address(kit):
    way = kit.run("get_directions", location="hotel", to_location="Nara")
    assert way.rough
    assert NOTICE in present(way, kit.context.words).notice
    assert "1-2-3" in way.link("transit")


def test_a_way_inside_its_town_is_not_timed_from_the_centre(kit):
    way = kit.run("get_directions", location="hotel", to_location="Osaka Castle")
    assert way.start.address == ADDRESS


def test_the_way_to_it_never_ends_at_the_town_centre(kit):
    way = kit.run("get_directions", location="here", to_location="Sample Ryokan")
    assert "destination=Sample+Ryokan%2C+Kyoto" in way.link


def test_its_town_is_not_saved_or_visited_as_if_it_were_the_hotel(kit):
    page = kit.run("manage_notebook", action="save", kind="plan", title="Tea", location="hotel")
    assert page.entries[0].place is None
    assert kit.run("plan_day", location="Nara", must_see=["hotel"]).not_found == ("hotel",)
