"""Official alerts. On a quiet day some formats cannot be seen, and the run says which."""

from contextlib import suppress
from datetime import timedelta
from xml.etree import ElementTree

import pytest

from domain.place import Place, Point
from places.gazetteer import Gazetteer
from providers.probe import TOKYO
from tests.contracts.services import CWA, JMA, TMD, USGS
from tools.alerts.scope import Scope, scope_of
from tools.alerts.sources import cwa, jma_quakes, jma_tsunami, jma_typhoons, jma_warnings, tmd, usgs
from tools.alerts.sources.feeds import Feeds, Limited
from tools.alerts.sources.jma_areas import warning_areas

TAIWAN = Scope(Place(23.7, 121, "Taiwan", "Asia/Taipei", "TW"), frozenset(cwa.COUNTIES))
THAILAND = Scope(Place(15, 101, "Thailand", "Asia/Bangkok", "TH", kind="country"), frozenset())
JAPAN = Scope(
    Place(36, 138, "Japan", "Asia/Tokyo", "JP", kind="country"),
    frozenset(f"JP-{number:02}" for number in range(1, 48)),
)
# A depression has no name yet.
TYPHOON_OPTIONAL = ["name.jp", "name.en"]
CAP_MESSAGE = ["identifier", "sent", "status", "msgType"]
CAP_WARNING = ["info.event", "info.severity", "info.expires", "info.area.geocode.value"]


@pytest.fixture
def feeds(providers):
    return providers[Feeds]


@pytest.fixture
def tokyo(providers):
    return scope_of(TOKYO, providers[Gazetteer])


@pytest.mark.contract(JMA, requests=4)
@pytest.mark.fields(optional=["kinds.code"])
def test_jma_places_tokyo_in_its_own_wards_and_reports_on_them(feeds, tokyo, deadline):
    areas = warning_areas(feeds, tokyo, deadline)
    assert {area.office for area in areas} == {"130000"}
    assert all(area.code.startswith("13") for area in areas), "JMA's area tables were not used"
    alerts = jma_warnings.jma_warnings(feeds, tokyo, deadline)
    assert "other" not in [alert.hazard for alert in alerts], "an unknown `kinds.code`"


@pytest.mark.contract(JMA, requests=3)
@pytest.mark.fields(optional=["(not read)"])
def test_jma_has_some_known_warning_somewhere_in_japan(feeds, deadline, now):
    alerts = jma_warnings.jma_warnings(feeds, JAPAN, deadline)
    assert alerts, "all Japan is hardly ever without an advisory"
    assert "other" not in [alert.hazard for alert in alerts], "an unknown `kinds.code`"
    path = "/bosai/warning/data/r8/map_time.json"
    updated = feeds.read("JMA", path, jma_warnings._LastUpdate, deadline).at
    assert now - updated < jma_warnings.LONGEST_SILENCE


@pytest.mark.contract(JMA)
def test_jma_lists_recent_earthquakes_with_epicentres(feeds, tokyo, traffic, deadline):
    jma_quakes.jma_quakes(feeds, tokyo, deadline)
    rows = traffic.parsed[0].root
    assert any(jma_quakes._POSITION.match(row.position) for row in rows), "`cod` has a new form"
    assert any(jma_quakes._MAGNITUDE.fullmatch(row.magnitude) for row in rows), "`mag` has too"
    felt = [each for row in rows for each in row.shaking]
    assert {f"JP-{each.prefecture}" for each in felt} <= JAPAN.divisions
    assert {each.intensity for each in felt} & set("1234"), "`int.maxi` has a new form"


@pytest.mark.contract(JMA, requests=2 + jma_tsunami.MAX_EVENTS)
def test_jmas_latest_tsunami_bulletin_names_known_coasts(feeds, traffic, deadline, unproven):
    jma_tsunami.jma_tsunami(feeds, JAPAN, deadline)
    rows = [row for row in traffic.parsed[0].root if "VTSE41" in row.file and row.action != "取消"]
    if not rows:
        unproven("a tsunami bulletin, since JMA lists none")
        return
    path = f"/bosai/tsunami/data/{rows[0].file}"
    coasts = feeds.read("JMA", path, jma_tsunami._Bulletin, deadline).coasts
    assert {coast.code for coast in coasts} <= jma_tsunami._KNOWN_COASTS
    assert {coast.kind for coast in coasts} <= {*jma_tsunami._KINDS, *jma_tsunami._HARMLESS}


@pytest.mark.contract(JMA, requests=1 + jma_typhoons.MAX_CYCLONES)
@pytest.mark.fields(optional=TYPHOON_OPTIONAL)
def test_jmas_cyclones_are_in_the_north_pacific(feeds, tokyo, traffic, deadline, unproven):
    jma_typhoons.jma_typhoons(feeds, tokyo, deadline)
    reports = [report.root for report in traffic.parsed[1:]]
    if not reports:
        unproven("a typhoon's report, since JMA tracks none")
    for parts in reports:
        centre = next(Point(*part.position) for part in parts if part.position)
        assert 0 <= centre.latitude <= 65, "`position.deg` is not latitude, then longitude"


@pytest.mark.contract(CWA)
@pytest.mark.fields(optional=["hazard", "info.affectedAreas.location", "validTime.endTime"])
def test_cwa_reports_on_all_22_counties(feeds, deadline, unproven):
    alerts = cwa.cwa_warnings(feeds, TAIWAN, deadline)
    assert [alert for alert in alerts if alert.hazard == "other"] == [], "an unknown `phenomena`"
    if not alerts:
        unproven("a warning from CWA, since none is in force")


@pytest.mark.contract(CWA)
def test_cwas_latest_earthquake_was_felt_in_taiwan(feeds, traffic, deadline):
    with suppress(Limited):
        cwa.cwa_quakes(feeds, TAIWAN, deadline)
    quake = cwa._quake(traffic.parsed[0].quake, TAIWAN)
    assert 2 <= quake.magnitude <= 9
    assert quake.distance_km < 1000
    assert quake.intensity, "`CountyName` or `CountyMaxIntensity` has a new form"


@pytest.mark.contract(TMD, requests=1 + tmd.MAX_MESSAGES)
def test_tmds_messages_name_a_hazard_and_its_provinces(feeds, traffic, deadline, unproven):
    try:
        tmd.tmd_warnings(feeds, THAILAND, deadline)
    finally:
        index, *messages = map(elements_in, traffic.replies or [None])
        if traffic.replies:
            traffic.require("TMD", ["channel", *["channel.item.link"] * bool(messages)], index)
        for message in messages:
            traffic.require("TMD", CAP_MESSAGE, message)
        if warnings := set().union(*(each for each in messages if "info" in each)):
            traffic.require("TMD", CAP_WARNING, warnings)
    if not warnings:
        unproven("a warning from TMD, since it lists none")


def elements_in(reply):
    """Return the dotted path of every element below an XML reply's root."""

    def below(element, parent):
        for child in element:
            path = (*parent, child.tag.rpartition("}")[2])
            yield ".".join(path)
            yield from below(child, path)

    try:
        return set(below(ElementTree.fromstring(reply.body), ())) if reply else set()
    except ElementTree.ParseError:
        return set()


@pytest.mark.contract(USGS)
def test_usgs_has_the_past_days_earthquakes(feeds, tokyo, deadline, now):
    quakes = usgs.usgs_quakes(feeds, tokyo, deadline)
    assert quakes, "the world has dozens a day"
    assert all(timedelta(hours=-1) < now - quake.at < timedelta(hours=25) for quake in quakes)
    assert 2.5 <= max(quake.magnitude or 0 for quake in quakes) < 10
