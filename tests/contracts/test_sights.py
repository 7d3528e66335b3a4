"""Sights and guides. Each source is asked by itself, so that no other can cover for it."""

import pytest

from domain.place import Place
from providers.wikimedia import Wikimedia, Wikipedia
from tests.contracts.rehearsal import KIYOMIZU, KIYOMIZU_ITEM
from tests.contracts.services import WIKIDATA, WIKIPEDIA, WIKIVOYAGE
from tools.spots.sources.sights import RADIUS_KM, SearchArea, Sights
from tools.spots.wikivoyage.client import Wikivoyage

KYOTO = Place(35.01, 135.77, "Kyoto", "Asia/Tokyo", "JP", "JP-26")
PAGE = ["query", "pages", "index", "coordinates", "thumbnail", "height", "pageimage", "pageprops"]
GUIDE = ["query", "pages", "revisions", "timestamp", "slots.main.content"]


def around_kyoto(language):
    return SearchArea(KYOTO, RADIUS_KM["city"], language)


def assert_has_kiyomizu(votes, name):
    spots = [vote.spot for vote in votes if vote.spot]
    assert len(spots) >= 5
    assert max(KYOTO.distance_km(spot.point) for spot in spots) < RADIUS_KM["city"] + 3
    temple = next((spot for spot in spots if spot.name == name), None)
    assert temple, f"{name} is not among Kyoto's sights: {[spot.name for spot in spots[:10]]}"
    assert temple.point.distance_km(KIYOMIZU) < 0.5
    assert temple.wikidata_id == KIYOMIZU_ITEM


@pytest.mark.contract(WIKIDATA, requests=2)
@pytest.mark.fields(
    only=[*PAGE, "wb-sitelinks", "links", "entityterms", "label", "entityterms.description"]
)
def test_wikidata_has_kiyomizu_dera_among_kyotos_sights(providers, deadline):
    votes = providers[Sights].on_wikidata(around_kyoto("en"), deadline)
    assert_has_kiyomizu(votes, "Kiyomizu-dera")


@pytest.mark.contract(WIKIPEDIA, requests=2)
@pytest.mark.fields(only=[*PAGE, "wikibase_item", "terms", "label", "description"])
@pytest.mark.parametrize(("language", "name"), [("en", "Kiyomizu-dera"), ("ja", "清水寺")])
def test_wikipedia_has_kiyomizu_dera_among_kyotos_sights(providers, deadline, language, name):
    votes = providers[Sights]._wikipedia(around_kyoto(language), False, deadline)
    assert_has_kiyomizu(votes, name)


@pytest.mark.contract(WIKIDATA, requests=2)
@pytest.mark.fields(only=["entities", "labels"])
def test_wikidata_names_kiyomizu_dera_in_traditional_chinese(providers, deadline):
    labels = providers[Wikimedia].labels([KIYOMIZU_ITEM], "zh-TW", deadline)
    assert "清水寺" in labels.get(KIYOMIZU_ITEM, "")


@pytest.mark.contract(WIKIPEDIA, requests=2)
@pytest.mark.fields(only=["query", "pages", "index", "extract", "varianttitles"])
def test_wikipedias_search_gives_plain_text_and_chinese_titles(providers, deadline):
    first, *_ = providers[Wikipedia].search("清水寺", "zh-TW", deadline)
    assert "清水寺" in first.title
    assert "<p>" not in first.extract


@pytest.mark.contract(WIKIVOYAGE, requests=3)
@pytest.mark.fields(only=[*GUIDE, "coordinates", "langlinks", "lang"])
def test_kyotos_guide_has_chapters_in_english_and_chinese(providers, deadline):
    page = providers[Wikivoyage].page("en", "Kyoto", deadline, False)
    assert page.point.distance_km(KYOTO) < 15
    assert {"get_in", "get_around", "see", "eat"} <= {each.chapter for each in page.paragraphs}
    chinese = providers[Wikivoyage].page("zh", page.translations["zh"], deadline, False)
    assert {each.chapter for each in chinese.paragraphs} - {"intro", "other"}
    for each in (*page.paragraphs, *chinese.paragraphs):
        assert "{{" not in each.text
        assert "[[" not in each.text


@pytest.mark.contract(WIKIVOYAGE, requests=3)
@pytest.mark.fields(only=GUIDE)
def test_kyotos_districts_list_kiyomizu_dera_with_its_hours(providers, deadline):
    kyoto = providers[Wikivoyage].page("en", "Kyoto", deadline, False)
    listings = providers[Wikivoyage].district_listings(kyoto, deadline, False)
    temples = [each for each in listings if each.chapter == "see" and "Kiyomizu" in each.name]
    assert temples, f"Kiyomizu-dera is not among the {len(listings)} listings of Kyoto's districts"
    assert any(each.has_details for each in temples)


@pytest.mark.contract(WIKIVOYAGE, requests=2)
@pytest.mark.fields(only=["query", "pages", "coordinates"])
def test_the_guide_nearest_to_a_point_in_kyoto_is_kyotos(providers, deadline):
    nearest, *_ = providers[Wikivoyage].titles_near(KIYOMIZU, deadline, False)
    assert nearest.startswith("Kyoto")
