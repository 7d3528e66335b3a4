"""Directions by boat, to places with no local name, and between obscure places."""

from dataclasses import replace

import pytest

from domain.language import LANGUAGES
from domain.results import AmbiguousPlace
from scripts.support.cards import texts
from simulator.standins.transit import TransitStandIn
from tools.directions.timetable import Timetable

TAXI = "🚕 Show this to a taxi driver"


@pytest.fixture
def at_an_inn_in_japan(kit):
    kit.change_chat(language="zh-TW", default_place=kit.context.places.resolve("Kyoto"))


@pytest.mark.parametrize(
    ("start", "end", "local"),
    [
        ("Hiroshima", "Miyajima", "宮島"),
        ("Pattaya", "Koh Larn", "เกาะล้าน"),
        ("Ishigaki", "Taketomi", "竹富島"),
        ("Hiroshima", "Etajima", "江田島"),
        ("Naha", "Kumejima", "久米島"),
    ],
)
def test_a_trip_over_the_sea_names_the_place_but_offers_no_taxi(go, show, start, end, local):
    way = go(start, end, day="tomorrow 23:30")
    view = show(way)
    assert any(local in text for text in texts(view.card))
    assert "taxi" not in f"{view} {way.facts()}"
    assert "ここまで" not in str(view.card)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_boat_trip_links_only_the_route(kit, go, show, language):
    kit.change_chat(language=language)
    [button] = show(go("Hiroshima", "Miyajima")).card["footer"]["contents"]
    assert button["action"]["label"] == kit.context.words("See the route")


@pytest.mark.parametrize(("hour", "warns"), [("10:00", False), ("20:00", True), ("05:00", True)])
def test_boats_may_not_run_at_night(go, show, hour, warns):
    notice = show(go("Pattaya", "Koh Larn", day=f"tomorrow {hour}")).notice
    assert ("Boats may not run" in notice) is warns


@pytest.mark.parametrize(
    ("modes", "taxi", "status"),
    [(["FERRY"], False, False), (["REGIONAL_RAIL", "FERRY"], False, True), (["BUS"], True, True)],
)
def test_a_timetable_says_whether_it_is_a_boat_trip(
    go, show, standins, configure, monkeypatch, modes, taxi, status
):
    configure["transit_url"] = standins[TransitStandIn].url
    journey = go("Namba", "KIX").journey
    rides = tuple(replace(journey.rides[0], mode=mode) for mode in modes)
    monkeypatch.setattr(Timetable, "best", lambda *_: replace(journey, rides=rides))
    shown = texts(show(go("Hiroshima", "Miyajima")).card)
    assert (TAXI in shown) is taxi
    assert ("Train status" in shown) is status


def test_a_long_way_at_night_warns_without_suggesting_a_taxi(go, show):
    notice = show(go("Tokyo", "Sapporo", day="tomorrow 23:30")).notice
    assert notice == "🌙 There may be no service at that hour. Check before you set out."


def test_latin_letters_are_not_passed_off_as_the_local_script(go, show):
    way = go("Namba", "Sample Inn @34.6900,135.5300")
    card = "\n".join(texts(show(way).card))
    assert "I don't have this name in the local script" in card
    assert "ここまで" not in card
    assert "not in the local script" in way.facts()["card"]


def test_latin_letters_need_no_apology_where_they_are_the_local_script(go, show):
    assert "local script" not in str(show(go("Versailles", "Paris")).card)


@pytest.mark.usefixtures("at_an_inn_in_japan")
@pytest.mark.parametrize(
    ("start", "end"), [("東港", "小琉球"), ("淡水", "八里"), ("東港", "林邊"), ("台北", "東港")]
)
def test_one_end_vouches_for_the_other(go, start, end):
    way = go(start, end)
    assert (way.start.country_code, way.end.country_code) == ("TW", "TW")


@pytest.mark.usefixtures("at_an_inn_in_japan")
@pytest.mark.parametrize("start", ["大阪", "here", "Kehl", "Xyzzyville"])
def test_an_end_that_nothing_vouches_for_is_confirmed_as_for_the_weather(kit, go, start):
    asked = go(start, "八里")
    assert isinstance(asked, AmbiguousPlace)
    assert asked.candidates == kit.run("get_current_weather", location="八里").candidates
