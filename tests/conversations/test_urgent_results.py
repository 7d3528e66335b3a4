"""Nothing urgent gives way to something else in the same message."""

import pytest

from simulator.standins.jma import Jma
from tests.support.travellers import links

CASTLE = "https://www.google.com/maps/place/Osaka+Castle/data=!4m6!3m5!8m2!3d34.6873!4d135.5259"


@pytest.fixture
def jma(standins):
    jma = standins[Jma]
    jma.warns_of_tsunami("510", "大阪府")
    jma.warns("Naha", "05")
    return jma


def test_the_alerts_of_two_places_are_both_shown(chat, jma):
    seen = chat.says("Naha and Osaka alerts")
    for shown in (seen.text, "\n".join(card.text for card in seen.cards)):
        assert "tsunami warning" in shown.lower()
        assert "storm warning" in shown.lower()


def test_an_alert_is_shown_beside_the_emergency_card(chat, model, jma):
    model.calls("show_emergency", location="Osaka").and_calls("get_alerts", location="Osaka")
    seen = chat.says("sirens are going off all over Osaka and we are scared")
    assert "tel:119" in links(seen)
    assert "tsunami warning" in seen.text.lower()


@pytest.mark.parametrize(
    "message",
    [f"救命 {CASTLE}", f"{CASTLE}\nmy dad collapsed", f"help! he is not breathing {CASTLE}"],
)
def test_a_cry_for_help_beside_a_map_link_gets_the_numbers_first(chat, message):
    assert links(chat.says(message))[0] == "tel:119"


def test_a_map_link_abroad_beside_a_cry_adds_its_countrys_number(chat):
    chat.pins(13.75, 100.5)
    assert "tel:119" in links(chat.says(f"my dad collapsed {CASTLE}"))
