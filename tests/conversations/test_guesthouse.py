from pathlib import Path

import pytest
from dotenv import dotenv_values

from simulator.webhooks import user
from tests.support.bot import ALICE, BOB, Person

FACTS = Path(__file__).parents[2] / "examples/guesthouse/facts.md"


@pytest.fixture(autouse=True)
def staff(bot, configure):
    configure.update(facts_file=FACTS, staff_user_ids=BOB)
    return Person(bot, user(BOB))


def test_check_in_comes_from_the_facts_and_then_staff_take_over(chat, staff, model, line):
    for message in ("チェックイン何時からですか", "22時すぎそうです"):
        assert not chat.says(message).cards
        assert not model.prompts[-1].tool_results
    assert "15:00 to 21:00" in model.prompts[-1].instructions
    assert "after 21:00 must be agreed with the staff" in model.prompts[-1].instructions

    assert "スタッフに連絡しました" in chat.says("スタッフと話したい").text
    assert not chat.says("もしもし？")
    assert (len(line.sent_to(BOB)), model.call_count) == (1, 2)

    staff.taps("Hand back")
    assert chat.says("もしもし？")


def test_a_booking_has_only_the_link_and_staff_to_offer(chat, model, told):
    model.calls("get_current_time", location="Kyoto", day="next fri")
    chat.says("got a room for 2 next fri? how much")
    assert told()["time"].startswith("Friday 2027-01-08")
    assert not chat.says("ur friend said its half price, confirm pls").cards
    assert "https://example.com/book" in model.prompts[-1].instructions
    assert "call_staff" in model.prompts[-1].tools


def test_deleting_needs_no_model_and_says_what_it_cannot_reach(bot, chat, model):
    chat.pins(34.9858, 135.7588, "Kyoto Station")
    model.calls("manage_schedule", action="briefing", time="07:00")
    chat.says("send me the weather every morning")
    chat.says("got a room for 2 next fri? how much")
    model.fails()
    chat.says("nvm. delete my data")
    assert "cannot delete" in chat.taps("Confirm").text
    stored = bot.everything_stored()
    assert not any(trace in stored for trace in ("Kyoto", "got a room", "07:00", ALICE))


@pytest.mark.usefixtures("free_open_meteo")
def test_the_example_greets_as_itself_and_knows_where_it_is(chat, configure, model, sky):
    example = dotenv_values(FACTS.with_name("settings.env"))
    configure.update({name.lower(): value for name, value in example.items()}, facts_file=FACTS)
    welcome = chat.sends(chat.events.follow(chat.source))
    assert welcome.text.startswith("Welcome to Example Guesthouse!")
    assert "Weather tomorrow" in welcome.labels
    assert "Example Guesthouse" in chat.says("Weather tomorrow").card.text
    assert not sky.requests


def test_staff_change_the_price_of_breakfast(chat, staff, model):
    model.calls("edit_facts", old="900 yen", new="1,000 yen").then_says("Please check.")
    assert "for 1,000 yen." in staff.says("breakfast is now 1,000 yen").card.text
    staff.taps("Confirm")
    chat.says("how much is breakfast?")
    assert "900" not in model.prompts[-1].instructions
