import pytest

from domain.language import LANGUAGES
from domain.place import Point
from domain.results import NothingFound, Unavailable
from scripts.support.cards import assert_valid, texts
from simulator.standins.wikimedia import WikidataStandIn, WikipediaStandIn
from simulator.standins.wikivoyage import SamplePage, WikivoyageStandIn
from views.view import present

TAIPEI = "Taipei"
NOT_FAMOUS = "Omaha"
SAMPLE_MUSEUM = 9_000_000_003


@pytest.fixture
def wikidata(standins):
    return standins[WikidataStandIn]


@pytest.fixture
def wikipedia(standins):
    return standins[WikipediaStandIn]


@pytest.fixture(autouse=True)
def wikivoyage(standins):
    """Has no guides, so that a test decides all that is found."""
    standins[WikivoyageStandIn].guides.clear()
    return standins[WikivoyageStandIn]


def requests_sent(standins):
    sites = (WikidataStandIn, WikipediaStandIn, WikivoyageStandIn)
    return sum(len(standins[site].requests) for site in sites)


def names(found):
    return [spot.name for spot in found.spots]


def pages(*listed):
    at = {"coordinates": [{"lat": 25.04, "lon": 121.56}]}
    return {"query": {"pages": [at | {"index": n} | page for n, page in enumerate(listed)]}}


def item(number, label, sitelinks, *classes):
    return {
        "title": f"Q{number}",
        "entityterms": {"label": [label]} if label else {},
        "pageprops": {"wb-sitelinks": str(sitelinks)},
        "links": [{"ns": 0, "title": each} for each in classes],
    }


def article(number, title, description):
    return {
        "title": title,
        "terms": {"description": [description]},
        "pageprops": {"wikibase_item": f"Q{number}"},
    }


def test_sights_come_by_fame_with_no_station_or_city_among_them(kit, wikidata, wikipedia):
    found = kit.run("find_places", location=TAIPEI)
    nouns = ["Castle", "Museum", "Temple", "Tower", "Park", "Aquarium"]
    assert names(found) == [f"Sample {noun}" for noun in nouns]
    assert [spot.is_indoor for spot in found.spots] == [False, True, False, True, False, True]
    assert all(spot.picture and spot.description for spot in found.spots)
    assert (len(wikidata.requests), len(wikipedia.requests)) == (1, 1)


def test_the_facts_and_the_memory_number_the_cards_alike(kit):
    found = kit.run("find_places", location=TAIPEI)
    assert found.facts()["cards"]["#2"]["name"] == found.shown()[1].name == "Sample Museum"
    assert found.facts()["hours"].startswith("Unknown")
    assert "walk_min_estimate" not in found.facts()["cards"]["#1"]


@pytest.mark.parametrize(
    ("language", "museum"),
    [
        ("zh-TW", "範例博物館"),
        ("zh-CN", "范例博物馆"),
        ("ja", "サンプル博物館"),
        ("ru", "Музей-пример"),
    ],
)
@pytest.mark.parametrize("failing", [WikidataStandIn, WikipediaStandIn])
def test_either_source_alone_answers_in_the_chats_script(kit, standins, failing, language, museum):
    kit.change_chat(language=language)
    standins[failing].replies("Bad gateway", 502)
    second = kit.run("find_places", location=TAIPEI).spots[1]
    assert (second.name, second.is_indoor) == (museum, True)


def test_two_indoor_places_for_children(kit):
    found = kit.run("find_places", location="Singapore", indoor=True, query="kids")
    assert names(found) == ["Sample Aquarium", "Sample Science Museum"]


def test_a_kind_or_a_name_narrows_the_sights(kit):
    assert names(kit.run("find_places", location=TAIPEI, query="Temples")) == [
        "Sample Temple",
        "Sample Shrine",
    ]
    by_name = kit.run("find_places", location=TAIPEI, category="sights", query="art gallery")
    assert names(by_name) == ["Sample Art Gallery"]


def test_sights_that_do_not_match_are_said_not_to(kit):
    found = kit.run("find_places", location=TAIPEI, category="sights", query="waterfall")
    assert found.facts()["query"].startswith("NOTHING matched")


def test_fame_in_both_lists_beats_fame_in_one(kit, wikidata, wikipedia):
    wikidata.replies(
        pages(
            item(1, "Minor Shrine", 2, "Q845945"),
            item(2, "Great Museum", 60, "Q33506"),
            item(3, "Old Station", 70, "Q570116"),
            item(4, "", 80, "Q33506"),
            item(5, "Taipei", 200, "Q570116"),
        )
    )
    wikipedia.replies(
        pages(
            article(6, "Shilin Night Market", "night market in Taipei"),
            article(3, "Old Station", "railway station in Taipei"),
            article(2, "Great Museum (Taipei)", "museum in Taipei"),
        )
    )
    assert names(kit.run("find_places", location=TAIPEI)) == [
        "Great Museum",
        "Shilin Night Market",
        "Minor Shrine",
    ]


def test_a_small_place_is_searched_again_wider(kit, wikidata, wikipedia):
    wikipedia.replies({"batchcomplete": True})
    wikidata.replies(pages(item(1, "Village Museum", 3, "Q33506")), times=1)
    assert names(kit.run("find_places", location=TAIPEI))[:2] == ["Village Museum", "Sample Castle"]
    _, wider = wikidata.requests
    assert "nearcoord:30km" in wider.query["gsrsearch"]


def with_an_unlabelled_museum(wikidata, sitelinks):
    parks = [item(number, f"Park {number}", 50, "Q22698") for number in range(1, 8)]
    wikidata.replies(pages(*parks, item(SAMPLE_MUSEUM, "", sitelinks, "Q33506")), times=1)


@pytest.mark.parametrize(
    ("language", "museum"),
    [("zh-TW", "範例博物館"), ("zh-CN", "范例博物馆"), ("ru", "Музей-пример")],
)
def test_a_famous_sight_with_no_label_is_named_by_one_more_request(
    kit, wikidata, wikipedia, language, museum
):
    kit.change_chat(language=language)
    wikipedia.replies({"batchcomplete": True})
    with_an_unlabelled_museum(wikidata, sitelinks=90)
    for _ in range(2):
        assert names(kit.run("find_places", location=TAIPEI))[0] == museum
    _, labels = wikidata.requests
    assert labels.query["ids"] == f"Q{SAMPLE_MUSEUM}"
    assert (labels.query["languages"], labels.query["languagefallback"]) == (language.lower(), "1")


def test_a_name_is_fetched_only_once_the_sight_would_be_shown(kit, configure, wikidata, wikipedia):
    configure["contact"] = "owner@example.com"
    wikipedia.replies({"batchcomplete": True})
    with_an_unlabelled_museum(wikidata, sitelinks=1)
    kit.run("find_places", location=TAIPEI)
    assert len(wikidata.requests) == 1
    with_an_unlabelled_museum(wikidata, sitelinks=1)
    assert names(kit.run("find_places", location=TAIPEI, indoor=True)) == ["Sample Museum"]


def test_wikipedia_names_an_unlabelled_sight_at_no_cost(kit, wikidata, wikipedia):
    wikipedia.replies(
        pages(article(99, "Zoo", "zoo in Taipei"), article(SAMPLE_MUSEUM, "Great Museum", "museum"))
    )
    with_an_unlabelled_museum(wikidata, sitelinks=90)
    assert names(kit.run("find_places", location=TAIPEI))[0] == "Great Museum"
    assert len(wikidata.requests) == 1


def test_names_count_in_the_allowance_and_none_is_shown_blank(kit, standins, wikidata, wikipedia):
    for north in range(5):
        kit.run("find_places", location=f"35.{north},135.7")
    wikipedia.replies({"batchcomplete": True})
    with_an_unlabelled_museum(wikidata, sitelinks=90)
    assert names(kit.run("find_places", location=TAIPEI)) == [f"Park {n}" for n in range(1, 7)]
    assert requests_sent(standins) == 10


def test_a_source_that_fails_beside_one_that_answers_is_logged(kit, wikidata, caplog):
    wikidata.replies({"error": {"code": "cirrussearch-too-busy-error"}})
    assert kit.run("find_places", location=TAIPEI).spots
    [entry] = [each for each in caplog.records if each.message == "a source of sights failed"]
    assert (entry.service, entry.cause) == ("Wikidata", "error cirrussearch-too-busy-error")


def test_no_sights_is_nothing_found_with_a_map_link(kit, wikidata, wikipedia):
    wikidata.replies({"batchcomplete": True})
    wikipedia.replies({"batchcomplete": True})
    error = kit.run("find_places", location=NOT_FAMOUS)
    assert isinstance(error, NothingFound)
    assert "tourist%20attractions" in error.link


def test_one_empty_source_and_one_failure_is_not_nothing_found(kit, wikidata, wikipedia):
    wikidata.replies({"error": {"code": "cirrussearch-too-busy-error"}})
    wikipedia.replies({"batchcomplete": True})
    error = kit.run("find_places", location=NOT_FAMOUS)
    assert isinstance(error, Unavailable)
    assert error.link.startswith("https://www.google.com/maps/")


def test_sights_are_kept_for_a_week(kit, clock, wikidata):
    kit.run("find_places", location=TAIPEI)
    clock.advance(days=6)
    kit.run("find_places", location=TAIPEI, indoor=True)
    assert len(wikidata.requests) == 1
    clock.advance(days=2)
    kit.run("find_places", location=TAIPEI)
    assert len(wikidata.requests) == 2


def test_retry_after_quiets_both_sites(kit, clock, wikidata, wikipedia):
    wikidata.replies("Too many requests", 429, times=1, headers={"Retry-After": "120"})
    kit.run("find_places", location=TAIPEI)
    sent = len(wikipedia.requests)
    clock.advance(seconds=119)
    assert isinstance(kit.run("find_places", location=NOT_FAMOUS), Unavailable)
    assert (len(wikidata.requests), len(wikipedia.requests)) == (1, sent)
    clock.advance(seconds=2)
    assert kit.run("find_places", location=NOT_FAMOUS).spots


@pytest.mark.parametrize(("contact", "sent"), [("", 10), ("owner@example.com", 21)])
def test_the_allowance_depends_on_a_contact(kit, configure, standins, contact, sent):
    configure["contact"] = contact
    for north in range(7):
        kit.run("find_places", location=f"35.{north},135.7")
    assert requests_sent(standins) == sent


def test_a_pin_reaches_wikimedia_only_to_the_kilometre(kit, wikidata):
    kit.run("find_places", location="34.66712,135.50034")
    assert "nearcoord:3km,34.67,135.5 " in wikidata.requests[0].query["gsrsearch"]


def test_recorded_pages_keep_the_beaches_and_drop_the_town(kit, wikidata, wikipedia, recorded):
    wikidata.replies({"batchcomplete": True})
    wikipedia.replies(recorded("wikipedia/generator-geosearch-fv2.json"))
    found = kit.run("find_places", location="37.25,-122.4")
    assert names(found) == ["Bean Hollow State Beach", "Pescadero State Beach"]


@pytest.mark.parametrize(
    ("name", "error"), [("generator-empty", NothingFound), ("error-invalid-coord", Unavailable)]
)
def test_recorded_empty_and_error_replies(kit, wikidata, wikipedia, recorded, name, error):
    for site in (wikidata, wikipedia):
        site.replies(recorded(f"wikipedia/{name}.json"))
    assert isinstance(kit.run("find_places", location=NOT_FAMOUS), error)


TOO_BUSY = {"error": {"code": "cirrussearch-too-busy-error"}}
FAMOUS = ["Kyoto", "Bangkok", "Seoul", "Paris", "Tainan", "New York", "Hong Kong", "Rome", "Moscow"]


def sources(found):
    return {spot.source for spot in found.spots}


def test_six_new_cities_in_a_minute_all_get_live_sights(kit, standins):
    for city in FAMOUS[:6]:
        assert "bundled" not in sources(kit.run("find_places", location=city)), city
    assert requests_sent(standins) <= 10


@pytest.mark.parametrize("language", LANGUAGES)
def test_with_every_source_down_a_famous_city_has_its_bundled_sights(
    kit, wikidata, wikipedia, wikivoyage, language
):
    kit.change_chat(language=language)
    for site in (wikidata, wikipedia, wikivoyage):
        site.replies("Bad gateway", 502)
    for city in FAMOUS:
        found = kit.run("find_places", location=city)
        assert sources(found) == {"bundled"}
        assert len(set(names(found))) == len(found.spots) >= 3
        assert_valid(present(found, kit.context.words))


def test_bundled_sights_are_marked_and_hold_no_station(kit, wikidata, wikipedia):
    for site in (wikidata, wikipedia):
        site.replies(TOO_BUSY)
    found = kit.run("find_places", location="Kyoto Station")
    assert "Kiyomizu-dera" in names(found)
    assert "Kyoto Station" not in names(found)
    assert "model-written" in " ".join(texts(present(found, kit.context.words).card))


@pytest.mark.parametrize(("body", "status"), [(TOO_BUSY, 200), ({}, 200), ("Busy", 503)])
def test_one_busy_or_blank_reply_from_each_is_retried(kit, wikidata, wikipedia, body, status):
    for site in (wikidata, wikipedia):
        site.replies(body, status, times=1)
    assert names(kit.run("find_places", location=NOT_FAMOUS))[0] == "Sample Castle"


@pytest.mark.parametrize("body", [{}, {"batchcomplete": True}, {"query": {}}, [], "<html>"])
def test_an_empty_or_malformed_reply_is_not_kept(kit, configure, wikidata, wikipedia, body):
    configure["contact"] = "owner@example.com"
    for site in (wikidata, wikipedia):
        site.replies(body)
    assert isinstance(kit.run("find_places", location=NOT_FAMOUS), NothingFound | Unavailable)
    wikidata.recovers()
    assert names(kit.run("find_places", location=NOT_FAMOUS))[0] == "Sample Castle"


def test_sights_outlast_a_restart_and_then_a_long_outage(bot, chat, clock, wikidata, wikipedia):
    first = chat.says("Taipei sights").card.text
    bot.restart()
    assert chat.says("Taipei sights").card.text == first
    assert (len(wikidata.requests), len(wikipedia.requests)) == (1, 1)
    clock.advance(days=20)
    for site in (wikidata, wikipedia):
        site.replies(TOO_BUSY)
    assert chat.says("Taipei sights").card.text == first


@pytest.mark.parametrize(
    ("asked", "first"),
    [
        ({"query": "aquarium"}, "Sample Aquarium"),
        ({"query": "水族館"}, "Sample Aquarium"),
        ({"query": "สวนสัตว์"}, "Sample Zoo"),
        ({"query": "музеи"}, "Sample Museum"),
        ({"query": "子供"}, "Sample Aquarium"),
        ({"query": "night markets"}, "Sample Night Market"),
        ({"indoor": True}, "Sample Museum"),
    ],
)
def test_in_a_city_of_temples_the_kind_asked_for_is_searched(
    kit, wikidata, wikipedia, asked, first
):
    wikipedia.replies({"batchcomplete": True})
    temples = (item(number, f"Temple {number}", 50, "Q5393308") for number in range(1, 51))
    wikidata.replies(pages(*temples), times=1)
    assert names(kit.run("find_places", location=TAIPEI, **asked))[0] == first
    assert "Q5393308" not in wikidata.requests[1].query["gsrsearch"]


def test_bridges_quarters_and_rebuilt_sights_are_kept_and_office_towers_are_not(
    kit, wikidata, wikipedia
):
    wikidata.replies(
        pages(
            item(1, "Rebuilt Abbey", 40, "Q2977", "Property:P576"),
            item(2, "Lost Palace", 45, "Q16560", "Property:P576"),
            item(3, "Bank Tower", 5, "Q11303"),
            item(4, "Famous Tower", 70, "Q11303"),
        )
    )
    wikipedia.replies(
        pages(
            article(3, "Bank Tower", "skyscraper in Omaha"),
            article(1, "Rebuilt Abbey", "abbey in Omaha"),
            article(5, "Ximending", "neighborhood and shopping district in Wanhua"),
            article(6, "Wanhua District", "district of Taipei"),
            article(7, "Old Bridge", "stone bridge in Omaha"),
            article(8, "Great Fountain", "fountain in Omaha"),
        )
    )
    assert set(names(kit.run("find_places", location=NOT_FAMOUS))) == {
        "Rebuilt Abbey",
        "Famous Tower",
        "Ximending",
        "Old Bridge",
        "Great Fountain",
    }


def test_a_refused_ranking_profile_is_dropped(kit, wikidata):
    wikidata.replies({"error": {"code": "badvalue"}}, times=1)
    kit.run("find_places", location=TAIPEI)
    assert ["gsrqiprofile" in each.query for each in wikidata.requests] == [True, False]


def test_the_guide_lifts_a_sight_and_adds_its_own(kit, wikidata, wikipedia, wikivoyage):
    wikipedia.replies({"batchcomplete": True})
    wikidata.replies(pages(*(item(n, f"Park {n}", 50 - n, "Q22698") for n in range(1, 4))))
    text = """==See==
* {{see|name=Third Park|wikidata=Q3|lat=25.04|long=121.56}}
* {{see|name=Hill Temple|lat=25.06|long=121.52|content=Quiet.}}"""
    wikivoyage.guides["en", "Taipei"] = SamplePage(text, Point(25.05, 121.55))
    found = kit.run("find_places", location=TAIPEI)
    assert names(found) == ["Park 3", "Park 1", "Park 2", "Hill Temple"]
    assert "Wikivoyage (CC BY-SA)" in " ".join(texts(present(found, kit.context.words).card))
