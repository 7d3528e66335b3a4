import pytest

from config.settings import Settings
from domain.language import LANGUAGES
from domain.results import NothingFound
from simulator.standins.web_search import BraveStandIn, SearxngStandIn, TavilyStandIn
from tools.catalogue import configured_tools


@pytest.fixture
def every_service(configure, standins):
    configure.update(
        tavily_api_key="t", brave_api_key="b", searxng_url=standins[SearxngStandIn].url
    )


def search(kit, query="Kyoto"):
    return kit.run("search_web", query=query)


def test_with_no_service_the_model_is_told_it_has_only_wikipedia(kit):
    assert "only Wikipedia's" in search(kit).facts()["note"]


def test_each_service_stands_in_for_the_one_before(kit, standins, every_service):
    failures = [
        ("Tavily", TavilyStandIn, {"detail": {"error": "plan limit"}}, 432),
        ("Brave", BraveStandIn, "<html>", 200),
        ("SearXNG", SearxngStandIn, {"results": [], "unresponsive_engines": [["a", "b"]]}, 200),
    ]
    for service, kind, body, status in failures:
        assert search(kit, f"Kyoto by {service}").service == service
        standins[kind].replies(body, status)
    assert search(kit).service == "Wikipedia"
    standins[TavilyStandIn].recovers()
    assert search(kit).service == "Tavily"


def test_paid_services_stop_at_the_monthly_cap(kit, configure, clock, every_service):
    configure["monthly_paid_lookups"] = 1
    asked = [search(kit, query).service for query in ("Nara", "nara", "Kobe", "Uji")]
    assert asked == ["Tavily", "Tavily", "Brave", "SearXNG"]
    clock.advance(days=31)
    assert search(kit).service == "Tavily"


def test_brave_accepts_every_language_and_a_long_query(kit, configure):
    configure["brave_api_key"] = "b"
    for language in LANGUAGES:
        kit.change_chat(language=language)
        assert search(kit, "1 " * 150).service == "Brave"


def test_results_with_no_web_address_are_dropped(kit, standins, every_service):
    hits = [{"url": "javascript:alert(1)"}, {"url": None}, {"url": "http://["}]
    standins[TavilyStandIn].replies({"results": hits})
    assert isinstance(search(kit), NothingFound)


def test_the_recorded_replies(kit, standins, every_service, recorded):
    standins[TavilyStandIn].replies(recorded("tavily/search-basic.json"), times=1)
    assert search(kit).pages[0].site == "medium.com"
    standins[TavilyStandIn].replies(status=401)
    standins[BraveStandIn].replies(recorded("brave/web-search.json"))
    page = search(kit, "Blue tack").pages[0]
    assert page.snippet.startswith("Blu Tack is a reusable") and page.published == "2023-11-23"


@pytest.mark.parametrize("key", [None, "tvly-key"])
def test_the_model_is_told_when_search_has_only_wikipedia(key):
    tools = configured_tools(Settings.model_construct(tavily_api_key=key))
    (spec,) = (each.spec for each in tools if each.spec.name == "search_web")
    assert ("only Wikipedia" in spec.description) is (key is None)
