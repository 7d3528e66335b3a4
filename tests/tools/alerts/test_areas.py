"""An all-clear covers what was asked, or says exactly what it covers."""

import random

import pytest

from domain.clock import Deadline
from domain.language import LANGUAGES
from domain.place import Place
from places.gazetteer import Gazetteer
from places.labels import PlaceNamer
from simulator.standins.cwa import Cwa
from simulator.standins.jma import Jma
from simulator.standins.tmd import Tmd
from simulator.standins.usgs import Usgs
from tools.alerts.report import TOPICS
from tools.alerts.scope import _entries_of
from tools.alerts.service import Alerts
from tools.alerts.sources.cwa import COUNTIES
from tools.alerts.sources.thai_provinces import PROVINCES
from views.view import present
from views.wording import Words


@pytest.mark.parametrize(
    ("name", "language"),
    list(zip(["日本", "日本", "日本", "ญี่ปุ่น", "Japan", "Япония"], LANGUAGES, strict=True)),
)
def test_japan_has_kumamotos_quake_and_nahas_typhoon(ask, standins, name, language):
    standins[Jma].shakes(32.7, 130.8, 5.4, {"43": "5+", "40": "5-"})
    standins[Jma].tracks_typhoon((24.5, 128.5), (26.2, 127.7))
    summary = ask(name, language).summary
    assert "M5.4" in summary
    assert any(level in summary for level in ("5+", "5強", "5强"))
    assert any(storm in summary for storm in ("Sample", "サンプル"))


def test_the_strong_quake_leads_and_the_rest_are_counted(ask, kit, standins):
    standins[Jma].warns("Tokyo", "21")
    standins[Jma].shakes(32.7, 130.8, 6.5, {"43": "7"}, minutes_ago=200)
    for minutes in range(5):
        standins[Jma].shakes(36, 140, 3.1, {"08": "1"}, minutes_ago=minutes * 10)
    summary = ask("Japan").summary
    assert summary.startswith(
        "Earthquake at Jan 2 14:40: Sample Offshore, M6.5, intensity up to 7."
    )
    assert summary.endswith("\nJapan · Jan 2 18:00")
    assert kit.run("get_alerts", location="Japan").facts()["more_earthquakes"] == 3


@pytest.mark.parametrize(
    ("area", "epicentre"),
    [
        ("Thailand", (19.7, 99.7)),
        ("Indonesia", (-2.5, 140.7)),
        ("USA", (61.2, -150)),
        ("USA", (19.4, -155.3)),
        ("Hokkaido", (43.3, 145.6)),
        ("Okinawa", (24.4, 123.0)),
        ("California", (41.7, -124.2)),
    ],
)
def test_a_quake_far_from_the_capital_is_found(ask, standins, area, epicentre):
    standins[Usgs].shakes(*epicentre, 4.4)
    assert "M4.4" in ask(area).summary


def test_a_quake_in_another_country_is_not(ask, standins):
    standins[Usgs].shakes(-33, -71, 6.5)
    assert "M6.5" not in ask("USA").summary


@pytest.mark.parametrize(
    ("area", "town", "is_covered"),
    [
        ("Japan", "Ishigaki", True),
        ("Kyushu", "Kagoshima", True),
        ("Kansai", "Wakayama", True),
        ("Okinawa", "Miyakojima", True),
        ("Kyushu", "Sapporo", False),
    ],
)
def test_a_region_has_the_warnings_of_all_its_prefectures(ask, standins, area, town, is_covered):
    standins[Jma].warns(town, "05")
    assert (f"Storm warning: {town}" in ask(area).summary) is is_covered


def test_all_japan_takes_one_file_of_warnings(ask, standins):
    ask("Japan")
    assert len([each for each in standins[Jma].requests if "/warning/" in each.path]) == 1


def test_a_regions_tsunami_is_not_called_another_coasts(ask, standins):
    standins[Jma].warns_of_tsunami("760", "Miyazaki")
    assert ask("Kyushu").is_urgent
    assert not ask("Hokkaido").is_urgent


def test_taiwans_counties_share_one_line(ask, standins):
    standins[Cwa].warns("花蓮縣")
    standins[Cwa].warns("屏東縣")
    assert "advisory: Hualien County, Pingtung County" in ask("Taiwan").summary


def test_a_country_partly_outside_the_typhoon_basin_is_not_cleared_of_cyclones(ask):
    view = ask("Thailand")
    assert "cyclones" not in view.summary
    assert "Only cyclones of the western North Pacific" in view.notice


def test_a_region_of_unknown_extent_says_what_was_checked(kit, clock):
    region = Place(-45, -69, "Patagonia", "America/Argentina/Catamarca", "AR", kind="region")
    report = kit.context.providers[Alerts].report(region, Deadline.after(10))
    assert "only around the centre of Patagonia" in present(report, Words("en", clock())).notice
    assert report.facts()["checked_only_near_its_centre"]


@pytest.mark.parametrize("country", ["JP", "TW", "TH", "ID", "US"])
def test_what_a_town_is_told_its_country_is_never_cleared_of(kit, standins, clock, country):
    dice, providers = random.Random(country), kit.context.providers
    gazetteer, alerts = providers[Gazetteer], providers[Alerts]
    namer = PlaceNamer(gazetteer, "en")
    whole = namer.of_entry(next(e for e in gazetteer.coded(country) if e.kind == "country"))
    towns = [entry for entry in _entries_of(country) if entry.kind == "city"]
    feeds = [standins[kind] for kind in (Jma, Cwa, Tmd, Usgs)]
    jma, cwa, tmd, usgs = feeds
    provinces = {province.division: code for code, province in PROVINCES.items()}
    events = 0
    for _ in range(12):
        clock.advance(days=2)
        jma._kinds.clear(), jma._cyclones.clear(), cwa._hazards.clear()
        town = dice.choice(towns)
        near = town.latitude + dice.uniform(-1, 1), town.longitude + dice.uniform(-1, 1)
        if dice.random() < 0.6:
            usgs.shakes(*near, dice.uniform(2.5, 7))
        if dice.random() < 0.4:
            jma.tracks_typhoon((near[0] - 5, near[1] + 5), near)
        if dice.random() < 0.5 and town.division in COUNTIES:
            cwa.warns(COUNTIES[town.division].local)
        if dice.random() < 0.5 and country == "TH":
            tmd.warns(provinces[town.division])
        if dice.random() < 0.5 and country == "JP":
            jma.warns(dice.choice([s[1] for s in jma._seats if s[0][:2] == town.division[3:]]))
        broken = dice.choice([*feeds, None, None, None, None])
        for feed in feeds:
            feed.replies("", 503) if feed is broken else feed.recovers()
        local, national = (
            alerts.report(place, Deadline.after(10)) for place in (namer.of_entry(town), whole)
        )
        for topic in filter(local.has_found, TOPICS):
            events += 1
            assert topic not in national.quiet
        for check in national.checks:
            if broken and check.agency.lower() == broken.name:
                assert check.topic not in national.quiet
        assert set(TOPICS) == {
            *national.checked,
            *national.partial,
            *national.failed,
            *national.uncovered,
        }
    assert events
