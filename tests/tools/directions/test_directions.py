from urllib.parse import parse_qs, urlsplit

import pytest

from domain.chat import Preferences
from domain.language import LANGUAGES
from domain.notebook import NotebookEntry
from domain.place import Place
from domain.results import BadArguments
from scripts.support.cards import texts
from simulator.standins.photon import PhotonStandIn
from simulator.standins.transit import TransitStandIn
from tools.directions.timetable import Timetable

NAMBA = Place(34.6659, 135.5013, "Namba", "Asia/Tokyo", "JP", "JP-27", kind="pin")
INN = Place(34.67, 135.51, "Sample Inn", "Asia/Tokyo", "JP", "JP-27", kind="landmark")
ADDRESS = "大阪市中央区日本橋1-2-3"
TAIPEI_STATION, KAOHSIUNG = "台北車站", "高雄"


@pytest.fixture
def transit(standins, configure):
    configure["transit_url"] = standins[TransitStandIn].url
    return standins[TransitStandIn]


def links(view):
    return [each["action"]["uri"] for each in view.card["footer"]["contents"]]


def route(view):
    return {name: value for name, [value] in parse_qs(urlsplit(links(view)[0]).query).items()}


def test_both_ends_are_named_and_filled_into_the_link(go, show):
    view = show(go("Kyoto Station", "Kinkaku-ji"))
    assert view.summary.startswith("Kyoto Station → Kinkaku-ji")
    assert route(view)["origin"].startswith("34.98")
    assert route(view)["destination"].startswith("35.03")
    assert route(view)["travelmode"] == "transit"
    assert "金閣寺" in texts(view.card)


def test_with_no_timetable_the_time_is_marked_as_rough(go, show):
    way = go("Osaka", "Kyoto")
    assert "rough_estimate_minutes" in way.facts()
    assert "Rough estimate" in show(way).summary
    assert any("Rough estimate" in text for text in texts(show(way).card))


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("Tokyo", "Osaka"),
        ("Hiroshima", "Miyajima"),
        ("Takamatsu", "Naoshima"),
        ("Pattaya", "Koh Larn"),
        ("Hong Kong", "Macau"),
        ("Taitung", "綠島"),
        ("Fukuoka", "Busan"),
        ("Sapporo", "Hokkaido"),
        ("Phuket", "Koh Phi Phi"),
    ],
)
def test_no_time_is_given_where_it_would_mislead(go, show, start, end):
    way = go(start, end)
    assert "Give no travel time" in way.facts()["time"]
    assert " min" not in show(way).summary


def test_a_short_way_is_a_walk(kit, go, show):
    kit.change_chat(preferences=Preferences(pin=NAMBA))
    view = show(go("here", "Dotonbori"))
    assert "on foot" in view.summary
    assert route(view)["travelmode"] == "walking"


@pytest.mark.parametrize("home", [None, Place(34.69, 135.5, "Osaka", "Asia/Tokyo", "JP")])
def test_with_no_pin_the_link_starts_from_the_phone(kit, go, show, home):
    kit.change_chat(preferences=Preferences(home=home))
    way = go("ＨＥＲＥ ", "Osaka Castle")
    assert "origin" not in route(show(way))
    assert "straight_line_km" not in way.facts()


@pytest.mark.parametrize(
    ("start", "end", "page"),
    [
        ("Osaka", "Nara", "area/6"),
        ("Shinjuku", "Yokohama", "area/4"),
        ("Tokyo", "Kyoto", "area/1"),
        ("Taipei", "Hualien", "blockList"),
    ],
)
def test_the_status_page_is_the_regions(go, show, start, end, page):
    assert links(show(go(start, end)))[-1].endswith(page)


def test_korea_gets_a_kakao_link(go, show):
    assert links(show(go("Seoul", "Busan")))[1].startswith("https://map.kakao.com/link/by/traffic/")


@pytest.mark.parametrize("place", [INN, None])
def test_the_driver_sees_the_hotels_saved_address(kit, go, show, place):
    hotel = NotebookEntry(1, "hotel", "Sample Inn", place, ADDRESS)
    kit.change_chat(preferences=Preferences(pin=NAMBA, notebook=(hotel,)))
    assert ADDRESS in texts(show(go("here", "hotel")).card)


def test_an_address_that_no_map_here_knows_still_fills_the_link(kit, go, show):
    hotel = NotebookEntry(1, "hotel", "Sample Inn", None, ADDRESS)
    kit.change_chat(preferences=Preferences(notebook=(hotel,)))
    filled = route(show(go("hotel", "KIX")))
    assert (filled["origin"], filled["destination"]) == (ADDRESS, "Kansai Airport")


def test_an_address_keeps_the_time_to_be_there(kit, go, show):
    hotel = NotebookEntry(1, "hotel", "Sample Inn", None, ADDRESS)
    kit.change_chat(preferences=Preferences(notebook=(hotel,)))
    way = go("hotel", "KIX", day="2027-01-08 14:25", arrive_by=True)
    assert way.facts()["be_there_by"] == "Fri 2027-01-08 14:25"
    assert "To arrive by Fri, Jan 8 14:25" in show(way).summary


def test_a_foreign_name_is_looked_up_in_the_local_script(go, standins):
    feature = {"geometry": {"coordinates": [126.977, 37.579]}, "properties": {"name": "경복궁"}}
    standins[PhotonStandIn].replies({"features": [feature]})
    assert go("Seoul", "The palace @37.5790,126.9770").for_driver == ("경복궁",)


def test_a_bare_point_is_not_shown_to_the_driver_as_its_town(go):
    assert go("Kyoto", "34.6712,135.5123").for_driver == ()


def test_a_rough_leave_by_time_warns_of_the_night(go, show):
    way = go("Namba", "KIX", day="tomorrow 06:00", arrive_by=True)
    assert way.facts()["rough_leave_by"].startswith("Sun 2027-01-03 04:")
    assert "may not run" in show(way).notice


@pytest.mark.parametrize("day", ["tomorrow", "today 09:00"])
def test_arriving_needs_a_time_still_to_come(go, day):
    error = go("Namba", "KIX", day=day, arrive_by=True)
    assert isinstance(error, BadArguments)
    assert error.for_user


def test_a_timetable_gives_the_last_train_that_is_in_time(go, show, transit):
    way = go("Namba", "KIX", day="tomorrow 10:00", arrive_by=True)
    assert transit.requests[0].query["time"] == "2027-01-03T01:00:00Z"
    assert way.facts()["leave_by"] == "Sun 2027-01-03 09:20"
    assert texts(show(way).card)[-4] == "MOTIS · © OpenStreetMap contributors"


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_label_is_cut(kit, go, show, transit, language):
    kit.change_chat(language=language)
    view = show(go("Namba", "KIX"))
    labels = [each["label"] for each in view.buttons] + texts(view.card["footer"])
    assert [label for label in labels if "…" in label] == []


@pytest.mark.parametrize(("body", "status"), [({}, 200), ({"error": "down"}, 500)])
def test_a_failing_timetable_leaves_the_estimate(go, transit, body, status):
    transit.replies(body, status)
    assert "rough_estimate_minutes" in go("Osaka", "Kyoto").facts()


@pytest.mark.parametrize("settings", [{"commercial_use": True, "contact": "a@example.com"}, {}])
def test_the_public_server_is_not_asked_against_its_policy(
    kit, go, configure, settings, monkeypatch
):
    configure.update(settings, transit_url="https://api.transitous.org")
    asked = []
    monkeypatch.setattr(kit.context.providers[Timetable], "http", None)
    monkeypatch.setattr("tools.directions.tool.log.warning", lambda _, extra: asked.append(extra))
    assert "rough_estimate_minutes" in go("Osaka", "Kyoto").facts()
    assert "Transitous" in asked[0]["cause"]


@pytest.fixture
def replay(transit, recorded, clock):
    clock.set("2026-10-21T00:00:00Z")
    return lambda name: transit.replies(recorded(f"motis/plan-{name}.json"))


def test_a_recorded_number_is_not_shown_as_a_line(go, show, replay):
    replay("shinjuku-asakusa-first")
    way = go("Shinjuku", "Senso-ji")
    card = "\n".join(texts(show(way).card))
    assert "9454341" not in card + str(way.facts())
    assert "JR · towards 津田沼" in card
    assert way.facts()["arrive"] == "Wed 2026-10-21 09:32"


def test_recorded_impossible_buses_are_dropped(go, replay, transit):
    replay("taipei101-longshan-first")
    assert "rough_estimate_minutes" in go("Taipei 101", "龍山寺").facts()
    assert transit.requests[0].query["transitModes"] == "RAIL,TRAM"


def test_a_recorded_impossible_walk_moves_the_start_and_marks_the_change(go, replay):
    replay("taipei-kaohsiung")
    facts = go(TAIPEI_STATION, KAOHSIUNG, day="12:00", arrive_by=True).facts()
    assert facts["leave_by"] == "Wed 2026-10-21 09:17"
    assert "TIGHT" in facts["timetable"][1]


def test_a_recorded_train_that_cannot_be_reached_in_time_is_skipped(go, replay):
    replay("taipei-kaohsiung")
    assert go(TAIPEI_STATION, KAOHSIUNG, day="09:25").facts()["leave"] == "Wed 2026-10-21 09:32"


def test_recorded_no_coverage_leaves_the_estimate(go, replay):
    replay("kuala-lumpur-empty")
    assert "rough_estimate_minutes" in go("3.1579,101.7116", "3.139,101.6869").facts()


@pytest.mark.parametrize(("name", "lines"), [("paris-2024-full", "BA"), ("direct-walk-full", "")])
def test_recorded_replies_of_an_older_server_are_read(go, show, replay, clock, name, lines):
    replay(name)
    clock.set("2024-11-06T16:00:00Z")
    way = go("49.0041,2.5711", "Paris")
    assert [ride.line for ride in way.journey.rides] == list(lines)
    assert show(way).summary.splitlines()[1].startswith("Leave at 17:")


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("Kagoshima", "Sakurajima"),
        ("Kaohsiung", "22.6125,120.2685"),
        ("Hong Kong", "22.285,114.039"),
    ],
)
def test_water_in_the_way_is_named_in_place_of_a_time(go, show, start, end):
    way = go(start, end)
    assert (way.rough, way.facts()["water"]) == (None, "Lies between; a boat may be needed.")
    assert "check the boat times" in show(way).summary


def test_an_estimate_says_that_it_assumes_no_ferry(go, show):
    assert any("assuming no ferry" in text for text in texts(show(go("Osaka", "Kobe")).card))


def test_a_short_way_across_a_harbour_is_no_walk(go):
    assert not go("22.2950,114.1720", "22.2840,114.1620").rough.is_on_foot


@pytest.mark.parametrize(
    ("url", "is_public"),
    [
        ("https://api.transitous.org", True),
        ("https://API.Transitous.org.", True),
        ("https://motis.example.com", False),
        ("https://nottransitous.org", False),
    ],
)
def test_only_transitous_is_known_as_transitous(kit, configure, url, is_public):
    configure["transit_url"] = url
    assert kit.context.providers[Timetable].is_transitous is is_public


def test_a_journey_from_transitous_links_its_sources(go, show, transit, monkeypatch):
    monkeypatch.setattr(Timetable, "is_transitous", True)
    monkeypatch.setattr(Timetable, "forbidden_because", "")
    assert "https://transitous.org/sources/" in str(show(go("Namba", "KIX")).card)
