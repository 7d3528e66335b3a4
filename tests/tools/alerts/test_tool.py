import pytest

from domain.dialogue import compact_json
from domain.language import LANGUAGES
from scripts.support.cards import assert_valid, texts
from simulator.standins.cwa import Cwa
from simulator.standins.jma import Jma
from simulator.standins.usgs import Usgs
from tools.alerts.banner import GRADED_HAZARDS, HAZARDS, alert_banner, alert_line
from tools.alerts.sources import cwa, jma_warnings
from tools.alerts.tool import get_alerts
from views.view import present
from views.wording import Words


@pytest.fixture
def ask(kit, clock):
    def ask(location, language="en"):
        kit.change_chat(language=language)
        view = present(kit.run("get_alerts", location=location), Words(language, clock()))
        assert_valid(view)
        return view

    return ask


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
    assert "Tsunami warning: Osaka Prefecture (issued Jan 2 18:00)" in view.summary


def test_with_the_feeds_down_it_cannot_say_and_links_jma(ask, standins):
    standins[Jma].replies("", 503)
    standins[Usgs].replies("", 503)
    view = ask("Osaka")
    assert view.summary.startswith("Could not check: tsunami alerts, weather warnings")
    assert "Nothing reported" not in view.summary
    assert "None reported" not in texts(view.card)
    assert "https://www.jma.go.jp/" in view.notice
    assert "high ground" in view.notice


def test_thailand_is_told_what_no_feed_covers(ask):
    view = ask("Bangkok")
    assert "Could not check: tsunami alerts, weather warnings." in view.notice
    assert "https://www.tmd.go.th/" in view.notice
    assert texts(view.card).count("Not covered here") == 2


def test_a_whole_country_is_told_which_part_was_checked(ask):
    assert "only for the prefecture or county of Taipei" in ask("Taiwan").notice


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
    assert hazards <= HAZARDS.keys() | GRADED_HAZARDS.keys()


def test_schema_budget():
    assert len(compact_json(vars(get_alerts.spec))) <= 300
