import pytest

from domain.results import NothingFound, Unavailable
from simulator.standins.wikimedia import WikidataStandIn, WikipediaStandIn

TAIPEI = "Taipei"
SAMPLE_MUSEUM = 9_000_000_003


@pytest.fixture
def wikidata(standins):
    return standins[WikidataStandIn]


@pytest.fixture
def wikipedia(standins):
    return standins[WikipediaStandIn]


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


def test_a_name_is_fetched_only_once_the_sight_would_be_shown(kit, wikidata, wikipedia):
    wikipedia.replies({"batchcomplete": True})
    with_an_unlabelled_museum(wikidata, sitelinks=1)
    kit.run("find_places", location=TAIPEI)
    assert len(wikidata.requests) == 1
    assert names(kit.run("find_places", location=TAIPEI, indoor=True)) == ["Sample Museum"]


def test_wikipedia_names_an_unlabelled_sight_at_no_cost(kit, wikidata, wikipedia):
    wikipedia.replies(
        pages(article(99, "Zoo", "zoo in Taipei"), article(SAMPLE_MUSEUM, "Great Museum", "museum"))
    )
    with_an_unlabelled_museum(wikidata, sitelinks=90)
    assert names(kit.run("find_places", location=TAIPEI))[0] == "Great Museum"
    assert len(wikidata.requests) == 1


def test_names_count_in_the_allowance_and_none_is_shown_blank(kit, wikidata, wikipedia):
    for north in range(4):
        kit.run("find_places", location=f"35.{north},135.7")
    wikipedia.replies({"batchcomplete": True})
    with_an_unlabelled_museum(wikidata, sitelinks=90)
    assert names(kit.run("find_places", location=TAIPEI)) == [f"Park {n}" for n in range(1, 7)]
    assert len(wikidata.requests) + len(wikipedia.requests) == 10


def test_a_source_that_fails_beside_one_that_answers_is_logged(kit, wikidata, caplog):
    wikidata.replies({"error": {"code": "cirrussearch-too-busy-error"}})
    assert kit.run("find_places", location=TAIPEI).spots
    [entry] = [each for each in caplog.records if each.message == "a source of sights failed"]
    assert (entry.service, entry.cause) == ("Wikidata", "error cirrussearch-too-busy-error")


def test_no_sights_is_nothing_found_with_a_map_link(kit, wikidata, wikipedia):
    wikidata.replies({"batchcomplete": True})
    wikipedia.replies({"batchcomplete": True})
    error = kit.run("find_places", location=TAIPEI)
    assert isinstance(error, NothingFound)
    assert "tourist%20attractions" in error.link


def test_one_empty_source_and_one_failure_is_not_nothing_found(kit, wikidata, wikipedia):
    wikidata.replies({"error": {"code": "cirrussearch-too-busy-error"}})
    wikipedia.replies({"batchcomplete": True})
    error = kit.run("find_places", location=TAIPEI)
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
    assert isinstance(kit.run("find_places", location="Osaka"), Unavailable)
    assert (len(wikidata.requests), len(wikipedia.requests)) == (1, sent)
    clock.advance(seconds=2)
    assert kit.run("find_places", location="Osaka").spots


@pytest.mark.parametrize(("contact", "sent"), [("", 10), ("owner@example.com", 14)])
def test_the_allowance_depends_on_a_contact(kit, configure, wikidata, wikipedia, contact, sent):
    configure["contact"] = contact
    for north in range(7):
        kit.run("find_places", location=f"35.{north},135.7")
    assert len(wikidata.requests) + len(wikipedia.requests) == sent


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
    assert isinstance(kit.run("find_places", location=TAIPEI), error)
