import json
from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from domain.language import LANGUAGES
from domain.taps import decode_tap
from scripts.support.cards import assert_valid, texts
from tools.currency.results import Conversion, Rate
from tools.ip_lookup.results import LocalAddress, NotAnAddress, PublicAddress
from tools.lights.results import Light, LightStates, WhichLight
from tools.lists.results import MAX_ITEM_LENGTH, MAX_ITEMS, Checklist, Item, ListFull
from tools.web_search.results import WebPage, WebResults
from views.view import present
from views.wording import Words

RATE = Rate("JPY", "TWD", Decimal("157.4"), Decimal("31.85"), date(2027, 1, 1), "Frankfurter")
LIGHTS = (Light("light.a", "客廳燈", "on", 40), Light("light.b", "Porch", "unavailable"))
ITEMS = (Item(1, "packing", "護照", True), Item(2, "packing", "Warm gloves for everyone", False))
PAGES = (
    WebPage(
        "Sample page: opening hours over New Year", "https://example.com/營業", "", "2026-12-20"
    ),
    WebPage("A page with an overlong address", "https://example.org/" + "a" * 1000, ""),
)


def samples(now):
    return [
        Conversion(Decimal(35000), RATE),
        Checklist("packing", ITEMS, {"todo": 1}, "ticked", ("護照",)),
        LightStates(LIGHTS, "on"),
        WebResults("海遊館 1/4", "Wikipedia", PAGES),
        PublicAddress("2001:4860:4860::8888", "Osaka", "Osaka", "JP", "Sample (AS64496)", now),
        PublicAddress("8.8.8.8", "", "", "", "", None),
        Checklist("todo", (), {}, "gone"),
        LocalAddress("10.0.0.1", "private"),
        WhichLight(LIGHTS * 10, "off", None),
        NotAnAddress(),
        ListFull(0),
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_line_takes_every_view(clock, language):
    for result in samples(clock()):
        view = present(result, Words(language, clock()))
        assert view.summary
        assert_valid(view)


def test_a_conversion_names_both_currencies_and_the_rates_date(clock):
    view = present(Conversion(Decimal(35000), RATE), Words("en", clock()))
    assert view.summary == (
        "35,000 Japanese yen is about 7,082 New Taiwan dollars. Mid-market rate of Jan 1, 2027."
    )


def test_sources_are_links(clock):
    card = present(WebResults("hours", "Tavily", PAGES), Words("en", clock())).card
    assert card["body"]["contents"][0]["action"]["uri"] == "https://example.com/%E7%87%9F%E6%A5%AD"


@pytest.mark.parametrize("letter", ["𠮷", "ก", '"'])
def test_the_largest_list_is_shown_whole(clock, letter):
    text = letter * MAX_ITEM_LENGTH
    items = tuple(Item(2**62 + number, "packing", text, True) for number in range(MAX_ITEMS))
    view = present(Checklist("packing", items, {"todo": 1}), Words("th", clock()))
    assert_valid(view)
    assert sum(letter * 29 in shown for shown in texts(view.card)) == MAX_ITEMS


def test_tapping_a_row_ticks_it(kit, clock):
    added = kit.run("manage_list", action="add", items=["hat", "socks"])
    rows = present(added, Words("en", clock())).card["body"]["contents"][0]["contents"]
    call = decode_tap(rows[1]["action"]["data"])
    ticked = kit.run(call.name, **json.loads(call.arguments))
    assert present(ticked, Words("en", clock())).summary == (
        "Ticked off socks. To-do list: 1 of 2 done."
    )


@pytest.mark.parametrize(
    ("yen", "target", "shown"),
    [(10000, "TWD", "2,024"), (50, "TWD", "10"), (7, "TWD", "1.42"), (10000, "THB", "2,023.51")],
)
def test_sums_are_shown_in_the_digits_people_pay_in(clock, yen, target, shown):
    conversion = Conversion(Decimal(yen), replace(RATE, target=target))
    view = present(conversion, Words("zh-TW", clock()))
    assert f"約為 {shown} " in view.summary
    assert texts(view.card)[0] == f"≈ {shown} {target}"
