import re
from dataclasses import asdict
from datetime import date

import pytest

from domain.chat import Preferences, Turn
from domain.dialogue import compact_json
from domain.language import LANGUAGES
from domain.place import Place
from domain.taps import decode_tap
from domain.trip import Stop, Trip
from scripts.support.cards import assert_valid, texts
from tools.emergency.needs import NEEDS
from tools.emergency.numbers import NUMBERS
from tools.emergency.results import CountryNeeded, EmergencyHelp
from tools.emergency.tool import show_emergency
from views.view import present
from views.wording import Words

KYOTO = Place(35.01, 135.77, "Kyoto", "Asia/Tokyo", "JP", "JP-26")
TAIPEI = Place(25.03, 121.56, "Taipei", "Asia/Taipei", "TW", "TW-TPE")
PARIS = Place(48.86, 2.35, "Paris", "Europe/Paris", "FR")
BANGKOK_PIN = Place(13.75, 100.5, "Silom", "Asia/Bangkok", "TH", kind="pin")
TRIP = Trip((Stop(KYOTO, date(2027, 1, 4)),), date(2027, 1, 8))


def dialled(view):
    return re.findall(r"tel:(\d+)", compact_json(view.card))


def test_a_feverish_child_in_kyoto(kit, clock):
    clock.set("2027-01-06T23:00+09:00")
    kit.change_chat(preferences=Preferences(trip=TRIP, home=TAIPEI))
    view = present(kit.run("show_emergency"), Words("zh-TW", clock()))
    assert view.is_urgent
    assert view.summary.startswith("119 叫救護車，110 報警（日本）")
    assert {"救急車をお願いします。", "我們需要救護車。"} <= set(texts(view.card))
    assert dialled(view) == ["119", "110"]
    assert view.buttons[0]["type"] == "location"


@pytest.mark.parametrize("location", ["", "here", "There", "trip", "#1"])
def test_home_talk_language_and_a_future_trip_are_not_where_the_user_is(kit, clock, location):
    kit.change_chat(
        language="th",
        preferences=Preferences(trip=TRIP, home=TAIPEI),
        turns=(Turn("Paris weather", "Dry.", clock(), places=(PARIS,)),),
    )
    assert kit.run("show_emergency", location=location) == CountryNeeded(("FR", "JP", "TW", "TH"))


def test_the_trip_starts_by_its_own_clock(kit, clock):
    kit.change_chat(preferences=Preferences(trip=TRIP))
    clock.set("2027-01-04T00:10+09:00")
    assert kit.run("show_emergency").country == "JP"
    clock.set("2027-01-09T00:10+09:00")
    assert isinstance(kit.run("show_emergency"), CountryNeeded)


def test_a_pin_a_trip_and_a_name_that_disagree_are_each_shown_with_a_label(kit, clock):
    clock.set("2027-01-06T12:00+09:00")
    kit.change_chat(preferences=Preferences(trip=TRIP, pin=BANGKOK_PIN))
    assert kit.run("show_emergency", location="Seoul").likely == ("TH", "JP", "KR")
    view = present(kit.run("show_emergency"), Words("en", clock()))
    assert dialled(view) == ["1669", "191", "119", "110"]
    assert "If you are in: Japan" in texts(view.card)


@pytest.mark.parametrize("location", ["Qzxvbn", "松山", "country:ZZ", "99,999"])
def test_an_unclear_name_still_gives_numbers_with_no_network(kit, standins, location):
    assert {"JP", "TW"} <= set(kit.run("show_emergency", location=location).likely)
    assert not any(each.requests for each in standins.by_name.values())


def test_a_namesake_asked_about_earlier_does_not_settle_the_country(kit, clock):
    perth = Place(56.40, -3.43, "Perth", "Europe/London", "GB")
    kit.change_chat(turns=(Turn("Perth, Scotland", "Wet.", clock(), places=(perth,)),))
    assert set(kit.run("show_emergency", location="Perth").likely[:2]) == {"GB", "AU"}


@pytest.mark.parametrize(
    ("location", "country"),
    [("Paris", "FR"), ("London", "GB"), ("京都", "JP"), ("日本", "JP"), (KYOTO.reference, "JP")],
)
def test_a_plain_name_is_not_questioned(kit, location, country):
    assert kit.run("show_emergency", location=location).country == country


def test_the_asking_card_labels_each_number_and_its_buttons_answer(kit, clock):
    kit.change_chat(language="ru")
    view = present(kit.run("show_emergency"), Words("ru", clock()))
    assert view.is_urgent
    assert view.summary.startswith("112 — скорая и полиция (Россия).")
    call = decode_tap(view.buttons[2]["data"])
    assert kit.run(call.name, **show_emergency.parse(call.arguments)) == EmergencyHelp("JP")


def test_a_country_with_no_checked_number_gets_none(kit, clock):
    view = present(kit.run("show_emergency", location="Nairobi"), Words("en", clock()))
    assert "no checked emergency number for Kenya" in view.summary
    assert dialled(view) == []
    assert_valid(view)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_countrys_card_leads_with_its_ambulance(clock, language):
    words = Words(language, clock())
    for country, numbers in NUMBERS.items():
        view = present(EmergencyHelp(country), words)
        assert view.summary.startswith(f"{numbers.ambulance} ")
        fire = [numbers.fire] if numbers.fire != numbers.ambulance else []
        assert dialled(view) == [numbers.ambulance, numbers.police, *fire]
        assert "…" not in compact_json(view.card)
    for needs in ((), NEEDS, *((need,) for need in NEEDS)):
        assert_valid(present(EmergencyHelp("TH", BANGKOK_PIN, "pin", needs, ("JP",)), words))
        assert_valid(present(EmergencyHelp("KE", needs=needs), words))
        assert_valid(present(CountryNeeded(("AE", "HK", "KE", "TH"), needs), words))


def test_schema_budget():
    assert len(compact_json(asdict(show_emergency.spec))) <= 330
