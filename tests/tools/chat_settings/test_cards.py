import threading

import pytest

from providers.line import Line
from tests.support.bot import ALICE

QUESTION = "What time can we check in, and where do we leave our luggage?"


@pytest.fixture
def business(configure):
    configure.update(
        bot_name="Inn",
        bot_location="Kyoto",
        bot_greeting="Welcome to {our} inn!",
        bot_suggestions=f"{QUESTION} | Kyoto weather",
    )


def said_by_buttons(seen):
    return [action["text"] for action in seen.actions if action["type"] == "message"]


def test_the_operators_words_lead_the_welcome_and_help(business, chat, model):
    for seen in (chat.sends(chat.events.follow(chat.source)), chat.says("help")):
        assert seen.text == "Welcome to {our} inn!"
        assert said_by_buttons(seen) == [QUESTION, "Kyoto weather"]
        assert QUESTION in seen.card.text
    for feature in ("notebook", "get to the airport", "eat in this town", "warnings"):
        assert feature in seen.card.text


def test_a_suggestion_is_heard_in_a_group(business, family):
    assert family.says(said_by_buttons(family.mentions(""))[1]).card


def test_a_bot_with_its_own_place_suggests_no_other(configure, chat, model):
    configure["bot_location"] = "Chiang Mai"
    shown = chat.sends(chat.events.follow(chat.source)).text + chat.says("help").card.text
    assert [city for city in ("Tokyo", "Osaka", "Kyoto", "Taipei") if city in shown] == []


def test_the_welcome_does_not_wait_for_a_profile_that_hangs(chat, monkeypatch):
    welcomed = threading.Event()
    monkeypatch.setattr(Line, "profile", lambda *_: (welcomed.wait(30), "ja"))
    assert "Hi, I’m" in chat.sends(chat.events.follow(chat.source)).text
    welcomed.set()


def test_a_chosen_unit_differs_from_the_default_and_can_be_undone(chat):
    assert "°C (default)" in chat.says("settings").card.text
    assert "Units: °F" in chat.taps("Use °F").text
    assert "default" not in chat.taps("Use °C").card.text
    chat.taps("Undo")
    assert "Units\n°F" in chat.says("settings").card.text


def test_a_confirm_card_says_the_change_in_words(configure, chat, model):
    configure["staff_user_ids"] = ALICE
    model.calls("manage_settings", action="set", units="fahrenheit", language="th", home="Nara")
    model.and_calls("call_staff", reason="A leak").then_says("Please confirm.")
    card = chat.shows().card.text
    for line in ("Units: °F", "Language: ไทย", "Home place: Nara", "tell the staff", "A leak"):
        assert line in card
    assert "fahrenheit" not in card and "reason" not in card
