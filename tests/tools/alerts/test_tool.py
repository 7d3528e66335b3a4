from dataclasses import asdict

import pytest

from domain.dialogue import compact_json
from domain.language import LANGUAGES
from scripts.support.cards import texts
from simulator.standins.cwa import Cwa
from simulator.standins.jma import Jma
from simulator.standins.usgs import Usgs
from tools.alerts.banner import GRADED_HAZARDS, HAZARDS, alert_banner, alert_line
from tools.alerts.sources import cwa, jma_warnings, tmd
from tools.alerts.tool import get_alerts
from views.wording import Words


def test_was_that_an_earthquake(ask, standins):
    standins[Jma].shakes(34.8, 135.6, 6.1, {"27": "5+"})
    view = ask("大阪", "zh-TW")
    assert view.summary.startswith("1月2日 17:55 發生地震：M6.1")
    assert "震度 5強" in view.summary
    assert "聽從現場人員" in view.notice
    assert "前往高處" in view.notice


def test_a_tsunami_warning_leads_with_what_to_do(ask, standins):
    standins[Jma].warns("Osaka", "33")
    standins[Jma].warns_of_tsunami("510", "Osaka Prefecture")
    view = ask("Osaka")
    assert view.is_urgent
    assert view.summary.startswith("Leave the coast")
    assert "Tsunami warning: Osaka Prefecture." in view.summary
    assert "Japan Meteorological Agency, issued Jan 2 18:00" in texts(view.card)


def test_with_the_feeds_down_it_cannot_say_and_links_jma(ask, standins):
    standins[Jma].replies("", 503)
    standins[Usgs].replies("", 503)
    view = ask("Osaka")
    assert view.summary.startswith("I cannot tell whether any alert is in force.")
    assert "Could not check: tsunami alerts, weather warnings" in view.notice
    assert "Nothing reported" not in view.summary
    assert "None reported" not in texts(view.card)
    assert "https://www.jma.go.jp/" in compact_json(view.card["footer"])
    assert "high ground" in view.notice


def test_a_country_with_no_feed_is_told_what_is_not_covered(ask):
    view = ask("Seoul")
    assert view.notice == "Could not check: tsunami alerts, weather warnings."
    assert "https://www.weather.go.kr/" in compact_json(view.card["footer"])
    assert texts(view.card).count("Not covered here") == 2


@pytest.mark.parametrize("location", ["Osaka", "Taiwan", "Paris", "USA"])
@pytest.mark.parametrize("is_down", [False, True])
def test_each_limit_is_said_once_and_no_address_is_in_the_text(ask, standins, location, is_down):
    if is_down:
        standins[Usgs].replies("", 503)
    view = ask(location)
    said = "\n".join([view.summary, view.notice, *texts(view.card)])
    assert said.count("does not mean it is safe") == 1
    assert said.count("Could not check") <= 1
    assert said.count("high ground") == 1
    assert "http" not in said


def test_a_lone_advisory_does_not_leave_an_earthquake_question_unanswered(ask, standins):
    standins[Jma].warns("Osaka", "21")
    assert "earthquakes in the past 24 hours" in ask("Osaka").summary


def test_taiwans_latest_quake_does_not_clear_another_county(ask, standins):
    standins[Cwa].shakes(24.9, 122.2, 4.2, {"宜蘭縣": "3級"})
    view = ask("Kenting")
    assert "earthquakes of M4.5 or more in the past 24 hours" in view.summary
    assert "earthquakes in the past" not in view.summary
    assert "lists only its latest earthquake" in view.notice
    assert "Partly checked" in texts(view.card)


def test_usgs_supplies_an_earlier_taiwan_quake_and_nothing_is_cleared_without_it(
    ask, standins, clock
):
    standins[Usgs].shakes(21.9, 120.8, 5.1)
    clock.advance(hours=5)
    standins[Cwa].shakes(24.9, 122.2, 4.2, {"宜蘭縣": "3級"})
    assert "M5.1" in ask("Kenting").summary
    standins[Usgs].replies("", 503)
    clock.advance(hours=1)
    assert "earthquake" not in ask("Kenting").summary


def test_a_taiwan_quake_is_still_told_after_a_later_one(ask, standins, clock):
    standins[Cwa].shakes(21.9, 120.8, 5.1, {"屏東縣": "4級"})
    ask("Taipei")
    clock.advance(hours=1)
    standins[Cwa].shakes(23.9, 121.7, 4.2, {"花蓮縣": "3級"})
    assert "M5.1" in ask("Kenting").summary
    clock.advance(hours=25)
    assert "earthquakes in the past 24 hours" in ask("Kenting").summary


@pytest.mark.parametrize(
    ("language", "name"),
    [("zh-TW", "豪雨特報：花蓮縣"), ("en", "Extremely heavy rain advisory: Hualien County")],
)
def test_taiwan_warnings_are_named_in_the_chats_language(ask, standins, language, name):
    standins[Cwa].warns("花蓮縣", "豪雨")
    assert name in ask("花蓮", language).summary


@pytest.mark.parametrize("language", LANGUAGES)
def test_everything_at_once_fits_a_reply(ask, kit, clock, standins, language):
    jma = standins[Jma]
    for code in jma_warnings.KINDS:
        jma.warns("Osaka", code)
    jma.warns_of_tsunami("510", "Osaka", "52")
    for day in range(4):
        jma.tracks_typhoon((30, 133 + day), (34, 135))
        jma.shakes(33, 135, 8, {"27": "6-"}, minutes_ago=day * 9)
    assert ask("Osaka", language).is_urgent
    found = kit.run("get_alerts", location="Osaka")
    assert len(compact_json(found.facts())) < 2200
    words = Words(language, clock())
    assert alert_line(found.alerts, words).count("⚠️") == 3
    assert texts(alert_banner(found.alerts, words))[0].startswith("⚠️")
    assert (alert_line((), words), alert_banner((), words)) == ("", None)


def test_every_hazard_has_a_name():
    hazards = {hazard for hazard, _ in jma_warnings.KINDS.values()} | set(cwa.HAZARDS.values())
    hazards |= tmd.HAZARDS
    assert hazards <= HAZARDS.keys() | GRADED_HAZARDS.keys()


def test_schema_budget():
    assert len(compact_json(asdict(get_alerts.spec))) <= 300
