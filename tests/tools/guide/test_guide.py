"""The pages written here are model-written, in each edition's style."""

import json
import random
from datetime import timedelta

import pytest

from domain.chat import Preferences, Turn
from domain.language import LANGUAGES
from domain.place import Point
from domain.results import NothingFound, Unavailable
from domain.trip import Stop, Trip
from scripts.support.cards import assert_valid, texts
from simulator.standins.wikivoyage import SamplePage, WikivoyageStandIn
from tools.guide.excerpts import MAX_BYTES
from tools.spots.results import FoundSpots, SpotDetails
from tools.spots.wikivoyage.markup import parse, plain
from tools.spots.wikivoyage.reading import read_page
from views.view import present

OSAKA = Point(34.69, 135.50)
CITY = """Osaka is a large city. Its districts include the [[Osaka/Bay Area|Bay Area]].
==Get in==
===By plane===
The Nankai train takes 45 min from the airport and costs {{JPY|970}}.
==Get around==
The subway is the best way around, with a day pass for ¥820.
==See==
* {{see|name=Osaka Castle Park|lat=34.6873|long=135.5259|hours=24 hours|price=Free}}
* {{see|name=Paper Lantern Hall|alt=提灯館|lat=34.68|long=135.51|hours=10:00-16:00}}
"""
BAY = """==See==
* {{see|name=Osaka Aquarium Kaiyukan|alt=海遊館 Kaiyūkan|lat=34.6545|long=135.4290
|url=https://example.com/kaiyukan|hours=10:00-20:00|price={{JPY|2700}}|lastedit=2025-03-02}}
* {{eat|name=Kaiyukan Cafe|lat=34.6545|long=135.4290|hours=11:00-15:00}}
"""


@pytest.fixture
def guides(standins):
    guides = standins[WikivoyageStandIn].guides
    guides["en", "Osaka"] = SamplePage(CITY, OSAKA)
    guides["en", "Osaka/Bay Area"] = SamplePage(BAY, Point(34.65, 135.43))
    return guides


@pytest.fixture
def ask(kit, guides):
    return lambda location, **more: kit.run("get_travel_guide", location=location, **more)


@pytest.fixture
def read(kit):
    def read(result):
        view = present(result, kit.context.words)
        assert_valid(view)
        return "\n".join([view.summary, view.notice, *texts(view.card)])

    return read


def test_airport_advice_is_quoted_with_its_date_and_credit(ask, read):
    advice = ask("Osaka", topic="airport")
    assert "costs 970 JPY" in advice.facts()["excerpts"][0]
    assert "Wikivoyage (CC BY-SA) · page edited Jun 1, 2026" in read(advice)


def test_an_airport_with_no_page_gets_its_citys_advice(ask):
    assert "Nankai" in ask("KIX").facts()["excerpts"][0]


def test_a_district_gets_its_citys_transport(ask):
    assert ask("Kaiyukan", topic="get_around").page.title == "Osaka"


@pytest.mark.parametrize(
    ("language", "edition", "text", "quoted"),
    [
        (
            "zh-TW",
            "zh",
            "==抵达==\n===飞机===\n从-{zh-hans:关西;zh-hant:關西}-机场可以乘坐南海电铁。",
            "關西機場",
        ),
        ("ja", "ja", "==着く==\n===飛行機で===\n関西空港からは南海電鉄が便利です。", "南海電鉄"),
        (
            "ru",
            "ru",
            "== Как добраться ==\r\n=== Самолётом ===\r\nИз аэропорта ходит поезд.",
            "поезд",
        ),
        ("ja", "ja", "大阪は書きかけの記事です。加筆してください。", "Nankai"),
        ("th", "ja", "==着く==\n===飛行機で===\n関西空港からは南海電鉄が便利です。", "Nankai"),
    ],
)
def test_the_chats_edition_is_used_if_it_has_the_answer(
    kit, ask, read, guides, language, edition, text, quoted
):
    kit.change_chat(language=language)
    guides["en", "Osaka"] = SamplePage(CITY, OSAKA, {edition: "大阪"})
    guides[edition, "大阪"] = SamplePage(text)
    assert quoted in read(ask("Osaka", topic="airport"))


def test_neither_a_namesake_nor_a_neighbour_stands_in(ask, guides):
    guides["en", "Sakai"] = SamplePage(CITY, Point(36.2, 136.2))
    assert isinstance(ask("Sakai, Osaka"), NothingFound)


def test_a_title_with_a_qualifier_is_found_by_its_position(ask, guides):
    guides["en", "Nara (city)"] = guides.pop(("en", "Nara"))
    assert ask("Nara").page.title == "Nara (city)"


def test_a_query_that_the_guide_does_not_cover_is_said_so(ask, read):
    assert "does not mention" in read(ask("Osaka", topic="get_around", query="wheelchair"))


@pytest.mark.parametrize("body", [{}, {"batchcomplete": True}, "<html>"])
def test_a_broken_reply_is_unavailable_and_not_kept(ask, standins, body):
    standins[WikivoyageStandIn].replies(body)
    assert isinstance(ask("Osaka"), Unavailable)
    standins[WikivoyageStandIn].recovers()
    assert ask("Osaka").paragraphs


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("get_travel_guide", {"location": "海遊館"}),
        ("get_travel_guide", {"location": "海遊館", "topic": "venue", "query": "hours, price"}),
        ("get_travel_guide", {"location": "海遊館", "topic": "see"}),
        ("get_travel_guide", {"location": "大阪", "query": "Kaiyukan"}),
        ("find_places", {"location": "海遊館"}),
        ("find_places", {"location": "海遊館", "category": "sights", "day": "today"}),
        ("find_places", {"location": "海遊館", "query": "aquarium", "open_now": True}),
        ("find_places", {"location": "海遊館", "query": "門票"}),
        ("find_places", {"location": "大阪", "query": "Kaiyukan, 海遊館"}),
    ],
)
def test_a_question_about_one_venue_gets_its_card(kit, guides, read, tool, arguments):
    kit.change_chat(language="zh-TW")
    kit.question = "海遊館今天有開嗎 門票多少"
    venue = kit.run(tool, **arguments)
    assert venue.spot.name == "海遊館"
    assert venue.facts()["wikivoyage"]["dated"] == "2025-03-02"
    assert "open_now" not in venue.facts()
    assert "🕒 10:00-20:00\n🎫 2700 JPY" in read(venue)


@pytest.mark.parametrize(
    ("question", "kind"),
    [
        ("Is Kaiyukan OPEN on Monday?", SpotDetails),
        ("海游馆门票多少钱", SpotDetails),
        ("海遊館は何時まで？", SpotDetails),
        ("ไคยูคังค่าเข้าเท่าไหร่", SpotDetails),
        ("Сколько стоит билет в Кайюкан?", SpotDetails),
        ("海遊館附近還有什麼有開", FoundSpots),
        ("what is open near Kaiyukan", FoundSpots),
        ("", FoundSpots),
    ],
)
def test_the_question_tells_a_venue_from_its_surroundings(kit, guides, question, kind):
    kit.question = question
    assert isinstance(kit.run("find_places", location="Kaiyukan"), kind)


def test_a_venue_does_not_get_its_neighbours_hours(ask, read):
    venue = ask("Osaka Castle")
    assert venue.listing is None
    assert "Opening hours unknown" in read(venue)


def test_a_venue_that_no_map_knows_is_found_in_the_last_towns_guide(kit, ask, read, clock):
    kit.change_chat(turns=(Turn("", "", clock(), places=ask("Osaka").places()),))
    assert "10:00-16:00\nFrom Wikivoyage (undated)" in read(ask("提灯館"))


def test_a_venue_that_no_map_knows_is_found_in_the_trips_guide(kit, ask, read, clock):
    osaka, taipei = map(kit.context.places.resolve, ("Osaka", "Taipei"))
    day = clock().date() + timedelta(5)
    kit.change_chat(
        turns=(Turn("", "", clock(), places=(taipei,)),),
        preferences=Preferences(trip=Trip((Stop(osaka, day),), day)),
    )
    assert "10:00-16:00" in read(ask("提灯館", topic="venue"))


def test_the_model_is_told_which_words_the_guide_lacks(ask):
    facts = ask("Osaka", topic="airport", query="Nankai wheelchair").facts()
    assert facts["query"].startswith("NOT mentioned: wheelchair.")


def test_with_the_guide_down_a_venue_still_has_its_card(ask, read, standins):
    standins[WikivoyageStandIn].replies("Bad gateway", 502)
    assert "See on Google Maps" in read(ask("Kaiyukan"))


def test_googles_hours_join_the_quoted_price_and_are_not_stored(ask, configure):
    configure["google_places_api_key"] = "a-key"
    venue = ask("Kaiyukan")
    assert venue.facts()["wikivoyage"]["price"] == "2700 JPY"
    assert venue.spot.hours
    assert not venue.may_be_stored()


@pytest.mark.parametrize(
    ("day", "fact"),
    [
        ("monday", {"Mon 2027-01-04": ["11:00–22:00"]}),
        ("2027-02-06", {"Sat 2027-02-06": "unknown"}),
    ],
)
def test_a_venues_hours_from_google_are_those_of_the_date(kit, configure, day, fact):
    configure["google_places_api_key"] = "a-key"
    venue = kit.run("find_places", location="大阪", query="大阪城天守閣", day=day)
    assert fact.items() <= venue.facts().items()


def test_buttons_lead_from_sights_to_hours_and_directions_with_no_model(chat, guides):
    sights = chat.says("Osaka sights")
    venue = chat.taps("Hours and prices", sights)
    assert venue.text.startswith("Sample Castle\n")
    assert chat.taps("Directions", venue).card.title.endswith("→ Sample Castle")
    chat.taps("Travel guide", sights)
    assert "Nankai" in chat.taps("Airport access").card.text


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_label_is_cut(kit, ask, language):
    kit.change_chat(language=language)
    for result in (ask("Osaka", topic="see"), ask("Osaka"), ask("Kaiyukan")):
        view = present(result, kit.context.words)
        assert "…" not in json.dumps([view.buttons, view.card], ensure_ascii=False)


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("{{convert|5|km|mi}} or {{km|3}}", "5 km or 3 km"),
        ("{{TWD|100|150}}{{dead link|date=2020}}", "100–150 TWD"),
        ("[[File:A.jpg|thumb|A [[b]]]]'''[[Osaka/Kita|Kita]]'''&nbsp;", "Kita\xa0"),
        ("[https://example.com Site]<ref>note</ref>{{see also|Japan}}", "Site"),
    ],
)
def test_markup_becomes_what_a_reader_sees(wikitext, text):
    assert plain(parse(wikitext)) == text


@pytest.mark.parametrize(
    "wikitext",
    [
        "==観る==\n{{vCard|type=museum|name=館|lat=1|lon=2|wikidata=Q5|description=x|hours=9-5}}",
        "==Достопримечательности==\n{{listing|name=М|lat=1|long=2|wdid=Q5|hours=9-5}}",
        "== 觀光 ==\n{{See | name = -{馆}- | lat = 1 | long = 2 | wikidata = Q5 | hours = 9-5 }}",
    ],
)
def test_each_editions_listings_are_read(wikitext):
    [listing] = read_page(wikitext, "")[1]
    assert (listing.point, listing.wikidata_id, listing.hours) == (Point(1, 2), "Q5", "9-5")


def test_damaged_markup_never_crashes_or_gives_an_impossible_point():
    chance = random.Random(1)
    pieces = ["{{", "}}", "[[", "]]", "|", "=", "\n==", "<!--", "<ref>", "{|", "lat=nan", "9", "-{"]
    for _ in range(200):
        text = CITY + BAY
        for _ in range(5):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(pieces) + text[at + chance.randrange(3) :]
        for listing in read_page(text, "")[1]:
            assert listing.name
            assert listing.point is None or abs(listing.point.latitude) <= 90


@pytest.fixture
def real(guides, contract_data):
    def page(name, *point):
        path = contract_data / f"reference/recorded/wikivoyage/en-{name}.wikitext"
        return SamplePage(path.read_text("utf-8"), Point(*point))

    guides["en", "Boston"] = page("Boston-2025", 42.359, -71.056)
    guides["en", "Tokyo/Roppongi"] = page("Tokyo-Roppongi-2015", 35.663, 139.732)
    guides["en", "Bangkok/Rattanakosin"] = page("Bangkok-Rattanakosin-2013", 13.752, 100.5)
    split = "Wat Pho and the Grand Palace are in [[Bangkok/Rattanakosin|the old town]]."
    guides["en", "Bangkok"] = SamplePage(split, Point(13.75, 100.52))
    guides["en", "Tokyo"] = SamplePage("See [[Tokyo/Roppongi]].", Point(35.68, 139.77))


@pytest.mark.parametrize(
    ("topic", "query", "quoted"),
    [
        ("airport", "", "board the Silver line for free"),
        ("get_around", "", "$11/day"),
        ("get_around", "ferry", "Inner Harbor Ferry"),
        ("eat", "", "Clam Chowder"),
        ("safety", "", "dial 911"),
    ],
)
def test_a_recorded_city_answers_briefly_with_no_markup(ask, read, real, topic, query, quoted):
    advice = ask("Boston, MA", topic=topic, query=query)
    text = " ".join(each.text for each in advice.paragraphs)
    assert quoted in text
    assert len(text) <= MAX_BYTES + len(advice.paragraphs)
    assert [mark for mark in ("{{", "[[", "''", "thumb") if mark in read(advice)] == []


def test_a_recorded_split_city_lists_its_districts_sights_by_fame(ask, read, real):
    advice = ask("Bangkok", topic="see")
    assert [each.name for each in advice.listings[:2]] == ["Grand Palace", "Wat Pho"]
    assert "undated" in read(advice)


def test_a_recorded_venue_in_prose_quotes_only_its_hours_and_fee(kit, ask, real):
    kit.change_chat(language="th")
    notes = ask("วัดโพธิ์").listing.notes
    assert notes == "The admission fee is 50 baht, and the temple is open 08:00-17:00."


def test_a_recorded_listing_is_found_by_its_local_name(ask, real):
    listing = ask("Tokyo", query="乃木神社").listing
    assert (listing.hours, listing.price) == ("Daily 06:00–18:00", "Free")
    assert listing.website == "http://www.nogijinja.or.jp"
