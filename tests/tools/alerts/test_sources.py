import random
from dataclasses import replace

import pytest

from domain.clock import Deadline
from domain.place import Place
from simulator.standins.base import Response
from simulator.standins.cwa import Cwa
from simulator.standins.jma import Jma
from simulator.standins.usgs import Usgs
from tools.alerts.results import Level, WarningCheck
from tools.alerts.service import Alerts
from tools.alerts.sources.jma_warnings import KINDS


def japan(name, latitude, longitude, prefecture, kind="city"):
    return Place(latitude, longitude, name, "Asia/Tokyo", "JP", f"JP-{prefecture}", kind=kind)


OSAKA = japan("Osaka", 34.69, 135.50, "27")
TOKYO = japan("Tokyo", 35.69, 139.69, "13")
HACHIJO = japan("Hachijo", 33.11, 139.79, "13")
NAHA = japan("Naha", 26.21, 127.68, "47")
HUALIEN = Place(23.98, 121.60, "Hualien", "Asia/Taipei", "TW", "TW-HUA")
BANGKOK = Place(13.75, 100.50, "Bangkok", "Asia/Bangkok", "TH")
PARIS = Place(48.86, 2.35, "Paris", "Europe/Paris", "FR")


@pytest.fixture
def alerts(kit):
    return kit.context.providers[Alerts]


@pytest.fixture
def report(alerts):
    return lambda place: alerts.report(place, Deadline.after(10))


@pytest.fixture
def jma(standins):
    return standins[Jma]


@pytest.fixture
def cwa(standins):
    return standins[Cwa]


@pytest.fixture
def usgs(standins):
    return standins[Usgs]


def serve(stand_in, ending, body, status=200):
    """Replaces one file and leaves the rest."""
    usual = stand_in.answer
    stand_in.answer = lambda request: (
        Response(body, status) if request.path.endswith(ending) else usual(request)
    )


def named(alerts):
    return [(alert.hazard, [area.english for area in alert.areas]) for alert in alerts]


@pytest.mark.parametrize(
    ("place", "uncovered"),
    [
        (OSAKA, ()),
        (HUALIEN, ("tsunami",)),
        (BANGKOK, ("tsunami",)),
        (PARIS, ("tsunami", "warnings", "typhoons")),
    ],
)
def test_a_quiet_day_says_what_no_feed_covers(report, place, uncovered):
    found = report(place)
    assert (found.failed, found.uncovered) == ((), uncovered)
    assert found.alerts + found.typhoons + found.quakes == ()


@pytest.mark.parametrize(
    ("body", "status"),
    [("", 503), ("", 404), ("<html>Request Rejected</html>", 200), ({}, 200), ([{}], 200)],
)
def test_a_broken_feed_is_never_a_quiet_one(report, jma, cwa, usgs, body, status):
    for stand_in in (jma, cwa, usgs):
        stand_in.replies(body, status)
    assert report(OSAKA).checked == report(HUALIEN).checked == ()


def test_frozen_feeds_are_not_quiet_ones(report, jma, cwa, usgs, clock):
    then = clock()
    jma.clock = cwa.clock = usgs.clock = lambda: then
    jma.tracks_typhoon((20, 130))
    clock.advance(days=4)
    assert report(OSAKA).failed == ("warnings", "typhoons", "earthquakes")
    assert "warnings" in report(HUALIEN).failed
    assert "earthquakes" in report(PARIS).failed


def test_a_feed_that_dies_is_not_answered_for_by_its_last_copy(report, jma, clock):
    assert "warnings" in report(OSAKA).checked
    jma.replies("", 503)
    clock.advance(minutes=2)
    assert "warnings" in report(OSAKA).failed


def test_a_slow_feed_costs_only_its_own_topic(alerts, jma, usgs):
    jma.warns("Osaka")
    usgs.delay = 30
    found = alerts.report(OSAKA, Deadline.after(2))
    assert (found.failed, named(found.alerts)) == (("earthquakes",), [("heavy rain", ["Osaka"])])


@pytest.mark.parametrize(
    ("warned", "there", "not_there"),
    [
        ("Hachijo", HACHIJO, TOKYO),
        ("Ishigaki", japan("Ishigaki", 24.34, 124.16, "47"), NAHA),
        ("Amami", japan("Amami", 28.38, 129.49, "46"), japan("Kagoshima", 31.6, 130.56, "46")),
        ("Obihiro", japan("Obihiro", 42.92, 143.2, "01"), japan("Sapporo", 43.06, 141.35, "01")),
    ],
)
def test_a_warning_stays_in_its_part_of_the_prefecture(report, jma, warned, there, not_there):
    jma.warns(warned)
    assert named(report(there).alerts) == [("heavy rain", [warned])]
    assert report(not_there).alerts == ()


def test_all_hokkaido_is_checked_and_one_dead_office_hides_nothing(report, jma):
    jma.warns("Kushiro", "02")
    serve(jma, "011000.json", "", 503)
    found = report(japan("Hokkaido", 43.06, 141.35, "01", "region"))
    assert (named(found.alerts), found.failed) == ([("snowstorm", ["Kushiro"])], ("warnings",))


def test_a_neighbouring_office_that_omits_amami_does_not_clear_it(report, jma):
    serve(jma, "460040.json", "", 404)
    assert report(japan("Amami", 28.38, 129.49, "46")).failed == ("warnings",)


def test_without_area_tables_the_whole_prefecture_is_checked(report, jma):
    jma.warns("Osaka")
    serve(jma, "area.json", "", 404)
    assert report(OSAKA).alerts[0].facts()["area"] == "part of the prefecture"


def test_lifted_downgraded_and_unknown_kinds(report, jma):
    jma.warns("Osaka", "05", "解除")
    jma.warns("Osaka", "14", "継続")
    jma.warns("Osaka", "09", "危険警報から警報")
    jma.warns("Osaka", "77")
    jma.warns("Osaka", "33")
    assert [(alert.hazard, alert.level) for alert in report(OSAKA).alerts] == [
        ("heavy rain", Level.EMERGENCY),
        ("landslide", Level.WARNING),
        ("other", Level.WARNING),
        ("thunderstorm", Level.ADVISORY),
    ]


def test_a_codes_first_digit_gives_its_level():
    levels = {"0": Level.WARNING, "3": Level.EMERGENCY, "4": Level.DANGER}
    assert all(level == levels.get(code[0], Level.ADVISORY) for code, (_, level) in KINDS.items())


def test_recorded_tokyo_warnings_concern_only_its_islands(report, jma, recorded, clock):
    clock.set("2026-09-26T09:00+09:00")
    serve(jma, "130000.json", recorded("jma/warning-r8-130000.json"))
    found = report(replace(TOKYO, kind="region"))
    assert named(found.alerts) == [("landslide", ["Hachijo"]), ("thunderstorm", ["Hachijo"])]
    assert found.alerts[0].facts()["issued"] == "JMA 09-25 15:05"
    assert found.failed == ()


def test_recorded_typhoon(report, jma, recorded, clock):
    clock.set("2026-09-27T23:00+09:00")
    serve(jma, "targetTc.json", recorded("jma/typhoon-targetTc.json"))
    serve(jma, "TC2632/specifications.json", recorded("jma/typhoon-TC2632-specifications.json"))
    (typhoon,) = report(NAHA).typhoons
    assert (typhoon.name.english, typhoon.distance_km) == ("Surigae", 160)
    assert report(BANGKOK).typhoons == ()


@pytest.mark.parametrize("hour", ["2026-09-04T07:00+09:00", "2026-09-04T13:00+09:00"])
def test_recorded_list_with_a_storm_that_has_ended(report, jma, recorded, clock, hour):
    clock.set(hour)
    jma.tracks_typhoon((25, 128), (27, 128))
    serve(jma, "targetTc.json", recorded("jma/typhoon-targetTc-with-ended-storm.json"))
    for number in ("TC2628", "TC2621"):
        serve(
            jma,
            f"{number}/specifications.json",
            jma._files["typhoon/data/TC2701/specifications.json"],
        )
    found = report(NAHA)
    assert len(found.typhoons) == 1
    assert "typhoons" in found.checked


@pytest.mark.parametrize(
    ("category", "number", "track", "is_shown"),
    [
        ("LOW", "2701", [(25, 128)], False),
        ("TD", "2701", [(25, 128)], False),
        ("TD", "2701", [(25, 128), (26, 128)], True),
        ("TD", "a", [(25, 128)], True),
    ],
)
def test_a_weakened_storm_counts_only_while_it_has_a_forecast(
    report, jma, clock, category, number, track, is_shown
):
    jma.tracks_typhoon(*track)
    row = {"tropicalCyclone": "TC2701", "typhoonNumber": number, "category": category}
    serve(jma, "targetTc.json", [row | {"issue": clock().isoformat()}])
    assert bool(report(NAHA).typhoons) is is_shown


def test_a_typhoon_that_passes_between_two_fixes(report, jma):
    jma.tracks_typhoon((23.98, 124.6), (23.98, 118.6))
    assert report(HUALIEN).typhoons[0].facts()["forecast_closest"] == "about 0 km, 01-03 05:00"


def test_tsunami_alerts_follow_the_coast_until_lifted(report, jma, clock):
    jma.warns_of_tsunami("510", "Osaka", "62")
    assert report(OSAKA).has_tsunami
    assert not report(TOKYO).has_tsunami
    assert report(TOKYO).alerts[0].is_elsewhere
    jma.warns_of_tsunami("802", "Yaeyama", "71", event="2")
    clock.advance(seconds=20)
    assert report(OSAKA).has_tsunami
    jma.warns_of_tsunami("510", "Osaka", "60")
    clock.advance(seconds=20)
    assert report(OSAKA).alerts == ()


def test_tsunami_on_far_islands_and_on_an_unknown_coast(report, jma, clock):
    jma.warns_of_tsunami("320", "Izu Islands")
    assert (report(HACHIJO).has_tsunami, report(TOKYO).has_tsunami) == (True, False)
    jma.warns_of_tsunami("999", "New Coast", "59", event="2")
    clock.advance(seconds=20)
    assert report(TOKYO).has_tsunami


def test_an_unreadable_tsunami_bulletin_is_a_failed_check(report, jma):
    jma.warns_of_tsunami("510", "Osaka")
    serve(jma, "VTSE41_0.json", {})
    assert report(OSAKA).failed == ("tsunami",)


def test_two_agencies_report_one_quake(report, jma, usgs):
    jma.shakes(34.8, 135.6, 6.1, {"27": "6-", "26": "5+"})
    usgs.shakes(34.83, 135.64, 5.5, minutes_ago=4.5)
    usgs.shakes(61, -150, 6.5)
    (quake,) = report(OSAKA).quakes
    assert (quake.agency, quake.magnitude, quake.intensity) == ("JMA", 6.1, "6-")
    assert f"{quake.at:%H:%M}" == "17:55"


def test_a_quakes_reports_merge_in_any_order(report, jma, clock):
    common = {"eid": "1", "rdt": clock().isoformat(), "at": clock().isoformat(), "ift": "発表"}
    shaking = common | {"ctt": "1", "cod": "", "mag": "", "int": [{"code": "27", "maxi": "5+"}]}
    source = common | {"ctt": "2", "cod": "+34.7+135.5+0/", "mag": "5.9", "int": []}
    revised = common | {"ctt": "3", "cod": "+3442.1+13530.0-10000/", "mag": "5.9"}
    cancelled = common | {"ctt": "4", "ift": "取消", "at": ""}
    shuffle = random.Random(7).sample
    for rows, expected in [
        ([shaking], [(None, None, "5+")]),
        ([shaking, source, revised], [(5.9, 1, "5+")]),
        ([shaking, source, cancelled], []),
    ] * 3:
        serve(jma, "quake/data/list.json", shuffle(rows, len(rows)))
        clock.advance(minutes=1)
        assert [(q.magnitude, q.distance_km, q.intensity) for q in report(OSAKA).quakes] == expected


def test_aftershocks_do_not_hide_the_main_shock(report, usgs):
    usgs.shakes(22.0, 95.9, 7.7, minutes_ago=300)
    for minutes in range(1, 9):
        usgs.shakes(14, 100, 3.0, minutes_ago=minutes * 10)
    assert [quake.magnitude for quake in report(BANGKOK).quakes] == [3.0, 3.0, 7.7]


def test_recorded_usgs_feed(report, usgs, recorded, clock):
    clock.set("2016-04-12T21:55+00:00")
    usgs.replies(recorded("usgs/summary-2.5-week.json"))
    quake = report(Place(67.57, -162.97, "Noatak", "America/Nome", "US")).quakes[0]
    assert (quake.magnitude, quake.distance_km, f"{quake.at:%H:%M}") == (4.1, 9, "12:50")


def test_taiwan_warnings_and_shaking(report, cwa):
    cwa.warns("花蓮縣", "陸上強風")
    cwa.warns("花蓮縣", "海上陸上颱風", "警報")
    cwa.warns("臺北市", "豪雨")
    cwa.shakes(23.8, 121.6, 7.1, {"花蓮縣": "6強"})
    found = report(HUALIEN)
    assert [(a.hazard, a.is_serious) for a in found.alerts] == [
        ("typhoon", True),
        ("strong wind", False),
    ]
    assert found.quakes[0].intensity == "6+"


def test_taiwan_rain_is_named_for_the_part_of_the_county(report, cwa, clock):
    part = {"phenomena": "大雨", "affectedAreas": {"location": {"locationName": "山區"}}}
    hazard = {
        "info": {"phenomena": "豪雨", "significance": "特報"},
        "validTime": {"startTime": "2027-01-02 16:00:00", "endTime": "2027-01-02 23:00:00"},
        "hazard": {"info": part},
    }
    county = {"locationName": "花蓮縣", "hazardConditions": {"hazards": hazard}}
    file = {"sent": clock().isoformat(), "dataset": {"location": [county]}}
    serve(cwa, "W-C0033-001.json", {"cwaopendata": file})
    assert named(report(HUALIEN).alerts) == [("heavy rain", ["Hualien County mountains"])]
    assert "warnings" in report(replace(HUALIEN, region_code="TW-TPE")).failed


def test_recorded_taiwan_counties(report, cwa, recorded, clock):
    clock.set("2026-11-02T06:00+08:00")
    dataset = recorded("cwa/W-C0033-001-rest.json")["records"]
    serve(cwa, "001.json", {"cwaopendata": {"sent": clock().isoformat(), "dataset": dataset}})
    (alert,) = report(replace(HUALIEN, region_code="TW-MIA")).alerts
    assert alert.facts()["valid"] == "11-02 05:00 to 11-02 23:00"
    assert "warnings" in report(replace(HUALIEN, region_code="TW-KHH")).checked


def test_a_warning_that_ran_out_unlifted_is_not_an_all_clear(report, cwa, clock):
    cwa.warns("花蓮縣", "海上陸上颱風", "警報", hours=1)
    clock.advance(hours=2)
    found = report(HUALIEN)
    assert (found.alerts, found.failed) == ((), ("warnings",))


def check(alerts, place, seconds=10):
    return alerts.start_check(place)(Deadline.after(seconds))


def test_a_first_check_waits_for_the_serious_warnings(alerts, jma):
    jma.warns("Osaka", "03")
    jma.warns("Osaka", "14")
    jma.delay = 0.1
    found = check(alerts, OSAKA)
    assert named(found.alerts) == [("heavy rain", ["Osaka"])]
    assert not found.has_failed


def test_a_check_of_fresh_files_needs_no_request_and_no_thread(alerts, jma, monkeypatch):
    jma.warns("Osaka")
    check(alerts, OSAKA)
    jma.requests.clear()
    monkeypatch.delattr(type(alerts.providers), "start")
    assert check(alerts, OSAKA, seconds=0).alerts
    assert not jma.requests


def test_a_check_that_runs_late_says_so(alerts, jma):
    jma.delay = 30
    assert check(alerts, OSAKA, seconds=0.05).has_failed


def test_a_card_keeps_a_warning_through_a_short_outage_only(alerts, jma, clock):
    jma.warns("Osaka")
    assert alerts.serious(OSAKA, Deadline.after(10))
    jma.replies("", 503)
    clock.advance(minutes=10)
    assert check(alerts, OSAKA).alerts
    assert check(alerts, OSAKA).has_failed
    clock.advance(minutes=30)
    assert check(alerts, OSAKA).alerts == ()


def test_a_dead_feed_is_left_alone_and_then_tried_again(alerts, cwa, clock):
    cwa.warns("花蓮縣")
    cwa.replies("", 503)
    for step in range(50):
        nearby = replace(HUALIEN, latitude=23 + step / 100)
        assert alerts.serious(nearby, Deadline.after(10)) == ()
    assert len(cwa.requests) == 1
    cwa.recovers()
    clock.advance(seconds=30)
    assert alerts.serious(HUALIEN, Deadline.after(10))


def test_other_countries_cost_nothing(alerts, jma, cwa, usgs):
    assert check(alerts, PARIS) == WarningCheck()
    assert not (jma.requests or cwa.requests or usgs.requests)
