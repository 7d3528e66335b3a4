"""Exchange rates, IP addresses and web search."""

from ipaddress import ip_address

import pytest

from tests.contracts.services import BRAVE, CURRENCY_API, FRANKFURTER, IPWHOIS, SEARXNG, TAVILY
from tools.currency.service import STALE_AFTER, ExchangeRates
from tools.ip_lookup.service import IpWhois
from tools.web_search.service import WebSearch

# Wide enough for any likely market, and too narrow for a rate that is upside down.
PER_DOLLAR = {"JPY": (60, 400), "TWD": (15, 60), "THB": (15, 70), "CNY": (3, 15), "RUB": (20, 900)}
SEARCH_OPTIONAL = ["page_age|publishedDate", "unresponsive_engines"]


def on(service, *values):
    return pytest.param(*values, marks=pytest.mark.contract(service))


@pytest.mark.parametrize("ask", [on(FRANKFURTER, "frankfurter"), on(CURRENCY_API, "currency_api")])
def test_rates_are_recent_and_cover_our_users_currencies(providers, deadline, now, ask):
    table = getattr(providers[ExchangeRates], ask)(deadline)
    assert PER_DOLLAR.keys() - table.keys() == set()
    for code, (least, most) in PER_DOLLAR.items():
        assert least < table[code].per_dollar < most, code
        assert now.date() - table[code].day <= STALE_AFTER, code


@pytest.mark.contract(IPWHOIS)
@pytest.mark.fields(optional=["message"])
def test_googles_name_server_is_googles(providers, deadline):
    facts = str(providers[IpWhois].locate(ip_address("8.8.8.8"), deadline).facts())
    assert "Google" in facts
    assert "AS15169" in facts


@pytest.mark.fields(optional=SEARCH_OPTIONAL)
@pytest.mark.parametrize(
    ("ask", "language"),
    [
        on(TAVILY, "tavily", "zh-TW"),
        # Brave has its own codes for these languages.
        on(BRAVE, "brave", "zh-TW"),
        on(BRAVE, "brave", "ja"),
        on(SEARXNG, "searxng", "zh-TW"),
    ],
)
def test_a_search_gives_pages_on_its_subject(providers, deadline, ask, language):
    hits = getattr(providers[WebSearch], ask)("京都 清水寺", language, deadline)
    assert any("清水" in f"{hit.title}{hit.text}" for hit in hits)
    assert all(hit.url.startswith("http") for hit in hits)
