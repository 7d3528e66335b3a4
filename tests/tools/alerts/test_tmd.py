import pytest

from domain.clock import Deadline
from places.gazetteer import Gazetteer
from simulator.standins.tmd import Tmd
from tools.alerts.results import Level
from tools.alerts.scope import _entries_of
from tools.alerts.service import Alerts
from tools.alerts.sources.thai_provinces import PROVINCES
from views.view import present
from views.wording import Words

AROUND_BANGKOK = "13.4,100.2 14.1,100.2 14.1,100.9 13.4,100.9 13.4,100.2"


@pytest.fixture
def tmd(standins):
    return standins[Tmd]


@pytest.fixture
def report(kit):
    return lambda location: kit.run("get_alerts", location=location)


def index(*links):
    items = "".join(f"<item><link>{link}</link></item>" for link in links)
    return f"<rss><channel>{items}</channel></rss>"


def test_a_warning_reaches_its_provinces_and_their_islands_only(report, tmd):
    tmd.warns("TH-83", "TH-84", event="Very Heavy Rain", severity="Extreme")
    (alert,) = report("Koh Samui").alerts
    assert (alert.hazard, alert.level) == ("very heavy rain", Level.WARNING)
    assert alert.facts()["area"] == "Surat Thani"
    assert report("Thailand").alerts[0].facts()["area"] == "Phuket, Surat Thani"
    assert "warnings" in report("Chiang Mai").quiet


@pytest.mark.parametrize(("language", "name"), [("th", "ภูเก็ต"), ("zh-TW", "Phuket")])
def test_a_province_is_named_in_a_script_that_the_reader_knows(report, tmd, clock, language, name):
    tmd.warns("TH-83")
    first_line = present(report("Phuket"), Words(language, clock())).summary.splitlines()[0]
    assert name in first_line


def test_a_weather_card_has_it(kit, tmd):
    tmd.warns("TH-10")
    facts = kit.run("get_current_weather", location="Bangkok").facts()
    assert facts["official_warnings"][0]["alert"] == "heavy rain warning"


def test_expired_cancelled_replaced_and_test_messages_are_dropped(report, tmd):
    tmd.warns("TH-10", hours=-1)
    tmd.warns("TH-10", status="Test")
    tmd.warns("TH-10", kind="Cancel", replaces=tmd.warns("TH-10"))
    tmd.warns("TH-50", kind="Update", replaces=tmd.warns("TH-10"))
    assert "warnings" in report("Bangkok").quiet
    assert report("Chiang Mai").alerts


def test_an_exercise_cannot_cancel_a_real_warning(report, tmd):
    tmd.warns("TH-10", kind="Cancel", status="Exercise", replaces=tmd.warns("TH-10"))
    assert report("Bangkok").alerts


def test_an_unknown_event_keeps_its_name(report, tmd):
    tmd.warns("TH-10", event="Summer Storm & Hail", severity="Unknown")
    (alert,) = report("Bangkok").alerts
    assert alert.official_name == "Summer Storm & Hail"
    assert alert.is_serious


def test_an_unknown_area_code_is_placed_by_its_polygon(report, tmd):
    tmd.warns("TH-83", "R-07", polygon=AROUND_BANGKOK)
    assert report("Bangkok").alerts
    assert "warnings" in report("Chiang Mai").quiet


@pytest.mark.parametrize("polygon", ["", "north,east"])
def test_a_warning_that_cannot_be_placed_is_not_an_all_clear(report, tmd, polygon):
    tmd.warns("R-07", polygon=polygon)
    assert report("Bangkok").failed == ("warnings",)


def test_a_message_is_fetched_once(report, tmd, clock):
    tmd.warns("TH-10")
    report("Bangkok")
    clock.advance(minutes=5)
    report("Phuket")
    assert len([each for each in tmd.requests if "uploads" in each.path]) == 1


@pytest.mark.parametrize("link", ["{other}/uploads/CAP/a.xml", "{own}/uploads/CAP/../a.xml", ""])
def test_a_link_to_anywhere_else_is_not_followed(report, tmd, standins, link):
    other = standins.by_name["cwa"]
    tmd.replies(index(link.format(other=other.url, own=tmd.url)))
    assert report("Bangkok").failed == ("warnings",)
    assert len(tmd.requests) == 1
    assert not other.requests


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_document_that_declares_entities_is_refused(report, tmd, encoding):
    document = '<!DOCTYPE rss [<!ENTITY a "aaaa">]><rss><channel><title>&a;</title></channel></rss>'
    tmd.replies(document.encode(encoding))
    assert report("Bangkok").failed == ("warnings",)


@pytest.mark.parametrize("body", ["", "<html><body>Blocked</body></html>", "<rss/>", "<rss><chan"])
def test_a_broken_index_is_never_a_quiet_one(report, tmd, body):
    tmd.replies(body)
    assert report("Bangkok").failed == ("warnings",)


def test_a_failed_tls_handshake_reads_as_could_not_check_with_the_link(
    report, tmd, configure, clock
):
    configure["tmd_url"] = tmd.url.replace("http:", "https:")
    view = present(report("Bangkok"), Words("en", clock()))
    assert "Could not check: weather warnings" in view.notice
    assert view.card["footer"]["contents"][0]["action"]["uri"] == "https://www.tmd.go.th/"


def test_doctor_asks_the_feed(kit, tmd):
    (probe,) = (each for each in kit.context.providers[Alerts].probes() if each.name == "TMD")
    probe.ask(Deadline.after(10))
    assert tmd.requests[0].path == "/en/api/xml/CAP"


def test_each_province_is_the_one_that_holds_the_town_of_its_name(kit):
    gazetteer = kit.context.providers[Gazetteer]
    divisions = {entry.division for entry in _entries_of("TH") if entry.kind == "city"}
    assert {province.division for province in PROVINCES.values()} == divisions - {""}
    for division, name in PROVINCES.values():
        towns = [
            match.entry for each in (name.local, name.english) for match in gazetteer.named(each)
        ]
        assert division in {town.division for town in towns if town.country_code == "TH"}, name


def test_an_all_clear_is_dated_and_a_silent_feed_gives_none(ask, tmd, clock):
    tmd.warns("TH-50")
    clock.advance(hours=20)
    view = ask("Bangkok")
    assert view.summary.startswith("Nothing reported so far: weather warnings")
    assert "as of the bulletin of Jan 2 16:00" in view.notice
    clock.advance(hours=5)
    view = ask("Bangkok")
    assert "weather warnings" not in view.summary
    assert "I found no weather warning, but cannot be sure." in view.summary
    assert "nothing new for over a day" in view.notice


def test_a_silent_feed_puts_no_notice_on_every_weather_card(kit):
    facts = kit.run("get_current_weather", location="Bangkok").facts()
    assert "other_official_warnings" not in facts
