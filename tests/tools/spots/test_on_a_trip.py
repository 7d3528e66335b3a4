"""Where a search starts during a saved trip."""

from datetime import date

import pytest

from domain.chat import Preferences
from domain.notebook import NotebookEntry
from domain.place import Place
from domain.results import LocationNeeded
from domain.trip import Stop, Trip
from views.view import present

INN = Place(35.0, 135.77, "Sample Inn", "Asia/Tokyo", "JP", "JP-26", kind="landmark")


@pytest.fixture
def trip(kit, clock):
    clock.set("2027-01-05T11:00+09:00")
    kyoto, uji = map(kit.context.places.resolve, ("Kyoto", "Uji, Japan"))
    stay = Trip((Stop(kyoto, date(2027, 1, 4)),), date(2027, 1, 8))
    return stay.with_day_trip(date(2027, 1, 5), uji)


def test_on_a_day_trip_here_is_that_town_and_not_the_guesthouse(kit, trip):
    kit.change_chat(preferences=Preferences(trip=trip), default_place=INN)
    assert kit.run("find_places", location="here", category="food").place.name == "Uji"
    assert isinstance(kit.run("find_places", location="here", category="toilet"), LocationNeeded)


def test_a_hotel_with_no_position_says_what_stood_for_it(kit, trip):
    hotel = NotebookEntry(1, "hotel", "Sample Ryokan")
    kit.change_chat(preferences=Preferences(trip=trip, notebook=(hotel,)))
    found = kit.run("find_places", location="hotel", category="food")
    assert "no position yet" in present(found, kit.context.words).notice
    assert "no position" in found.facts()["assumed"]
