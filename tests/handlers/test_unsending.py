"""Unsending takes back all that was made from a message, and nothing else."""

import pytest

from tests.support.bot import BOB
from tests.support.traces import CHINESE, LATIN, is_in_prompt, rows_holding

pytestmark = pytest.mark.usefixtures("either_database")

PORTLAND = {
    "stays": [{"location": "Portland", "first_day": "2027-01-04"}],
    "last_day": "2027-01-05",
}
ANSWERS = {
    "tapped": lambda chat: chat.taps("Oregon"),
    "typed": lambda chat: chat.says("Portland, Oregon"),
}


@pytest.fixture
def asks(model):
    """Someone says something that the model turns into one call. Returns the message's id."""

    def asks(person, message, tool, /, **arguments):
        model.calls(tool, **arguments).then_says("OK.")
        (person.mentions if person.source["type"] == "group" else person.says)(message)
        return person.last_message_id

    return asks


@pytest.mark.parametrize("secret", [LATIN, CHINESE])
def test_a_secret_is_gone_though_only_a_repeat_of_it_was_still_in_history(bot, chat, model, secret):
    chat.says(f"the door code is {secret}")
    told = chat.last_message_id
    for turn in range(11):
        model.says(f"It is {secret}." if turn == 7 else "Ha.")
        chat.says(f"joke number {turn}")
    chat.unsends(told)
    chat.says("what was the code again")
    assert not is_in_prompt(model.prompts[-1], secret)
    assert rows_holding(bot, secret) == []


@pytest.mark.parametrize("how", ANSWERS)
def test_a_trip_goes_with_the_message_whose_city_was_asked_about(bot, chat, asks, how):
    told = asks(chat, "We're in Portland Jan 4-5", "manage_trip", action="set", **PORTLAND)
    ANSWERS[how](chat)
    assert "Portland" in chat.says("my trip").card.text
    chat.unsends(told)
    assert "No trip is saved" in chat.says("my trip").text
    if how == "tapped":
        assert rows_holding(bot, "Portland") == []


@pytest.mark.parametrize("how", ANSWERS)
def test_a_reminder_goes_with_the_message_whose_city_was_asked_about(bot, chat, asks, how):
    reminder = {"action": "remind", "time": "09:00", "text": LATIN, "location": "Portland"}
    told = asks(chat, f"at 9 in Portland say {LATIN}", "manage_schedule", **reminder)
    ANSWERS[how](chat)
    assert LATIN in chat.says("my reminders").card.text
    chat.unsends(told)
    assert rows_holding(bot, LATIN) == []


def test_unsending_a_new_time_brings_back_the_briefing_before_it(chat, asks):
    briefing = {"action": "briefing", "location": "Osaka"}
    asks(chat, "brief me on Osaka at 7", "manage_schedule", time="07:00", **briefing)
    chat.unsends(asks(chat, "Make it 8", "manage_schedule", action="briefing", time="08:00"))
    shown = chat.says("my reminders").card.text
    assert "07:00" in shown
    assert "08:00" not in shown


def test_unsending_a_new_home_brings_back_the_one_before_it(bot, chat, asks):
    asks(chat, "I live in Hakodate", "manage_settings", action="set", home="Hakodate")
    chat.unsends(
        asks(chat, "I moved to Kanazawa", "manage_settings", action="set", home="Kanazawa")
    )
    assert "Hakodate" in chat.says("settings").card.text
    assert rows_holding(bot, "Kanazawa") == []


def test_an_unsent_home_does_not_come_back_when_the_next_is_unsent_too(bot, chat, asks):
    first = asks(chat, "I live in Hakodate", "manage_settings", action="set", home="Hakodate")
    second = asks(chat, "I moved to Kanazawa", "manage_settings", action="set", home="Kanazawa")
    chat.unsends(first)
    assert "Kanazawa" in chat.says("settings").card.text
    chat.unsends(second)
    assert rows_holding(bot, "Hakodate") + rows_holding(bot, "Kanazawa") == []


@pytest.mark.parametrize("who", [0, 1])
def test_an_item_that_two_members_added_stays_until_both_unsend(family, asks, who):
    members = [family, family.with_(BOB)]
    for member in members:
        asks(member, "we need passports", "manage_list", action="add", items=["passports"])
    ids = [member.last_message_id for member in members]
    family.unsends(ids[who])
    assert family.mentions("my list").card.text.count("passports") == 1
    family.unsends(ids[1 - who])
    assert "passports" not in str(family.mentions("my list").messages)


def test_unsending_a_removal_brings_the_item_back(chat, asks):
    asks(chat, "we need a hat", "manage_list", action="add", items=["hat"])
    chat.unsends(asks(chat, "drop it", "manage_list", action="remove", items=["hat"]))
    assert "hat" in chat.says("my list").card.text


def test_a_removed_item_is_not_kept_for_undoing_once_its_message_is_unsent(bot, chat, asks):
    told = asks(chat, f"we need {LATIN}", "manage_list", action="add", items=[LATIN])
    removal = asks(chat, "drop it", "manage_list", action="remove", items=[LATIN])
    chat.unsends(told)
    assert rows_holding(bot, LATIN) == []
    chat.unsends(removal)
    assert rows_holding(bot, LATIN) == []


def test_a_confirm_card_is_spent_once_its_message_is_unsent(bot, chat, model):
    model.calls("find_places", location="Kyoto")
    model.then_calls("manage_list", action="add", items=[LATIN]).then_says("Confirm?")
    asked = chat.says(f"look around and note down {LATIN}")
    chat.unsends()
    assert "expired" in chat.taps("Confirm", on=asked).text
    assert rows_holding(bot, LATIN) == []


def test_a_later_item_that_shares_only_a_common_word_stays(chat, asks):
    chat.says("I think that we should buy the tickets for the museum")
    told = chat.last_message_id
    asks(chat, "加到清單：火車票", "manage_list", action="add", items=["火車票"])
    item = "print the tickets before leaving home"
    asks(chat, "note: printouts", "manage_list", action="add", items=[item])
    chat.unsends(told)
    shown = chat.says("my list").card.text
    assert "火車票" in shown
    assert item in shown


@pytest.mark.parametrize(
    ("secret", "copy"),
    [
        (LATIN, f"Tell reception about {LATIN} when checking out"),
        ("4821", "Tell reception about 4821 when checking out"),
        (CHINESE, f"退房的時候記得跟櫃檯說{CHINESE}"),
    ],
)
def test_a_secret_that_the_model_put_in_a_sentence_of_its_own_goes(chat, asks, secret, copy):
    chat.says(f"our word is {secret}")
    told = chat.last_message_id
    asks(chat, "put that down please", "manage_list", action="add", items=[copy])
    chat.unsends(told)
    assert secret not in str(chat.says("my list").messages)


@pytest.mark.parametrize("name", ["here", "there", "home", f"{LATIN} House"])
def test_a_pin_goes_from_wherever_it_was_saved_by_any_name(bot, chat, asks, name):
    chat.pins(34.67, 135.5, f"{LATIN} House")
    pin = chat.last_message_id
    asks(chat, "we live at this spot", "manage_settings", action="set", home="here")
    asks(chat, "save it", "manage_notebook", action="save", title="Base", location=name)
    chat.unsends(pin)
    assert rows_holding(bot, LATIN) == []


def test_a_briefing_that_took_the_pin_unasked_goes_with_it(bot, chat, asks):
    chat.pins(34.67, 135.5, f"{LATIN} House")
    pin = chat.last_message_id
    asks(chat, "brief me every morning", "manage_schedule", action="briefing")
    chat.unsends(pin)
    assert rows_holding(bot, LATIN) == []


def test_an_edit_that_takes_a_word_out_takes_it_out_of_the_trip(bot, family, asks):
    trip = {"action": "set", **PORTLAND, "stays": [{"location": "Osaka", "first_day": "monday"}]}
    told = asks(family, f"Osaka with {LATIN}", "manage_trip", party=LATIN, **trip)
    assert LATIN in family.latest.card.text
    family.sends(family.events.edited(family.source, told, "Osaka with a friend"))
    assert rows_holding(bot, LATIN) == []


def test_a_trip_told_in_full_outlasts_an_earlier_question_about_its_city(chat, asks):
    chat.says("Osaka weather")
    told = chat.last_message_id
    stays = [{"location": "Osaka", "first_day": "2027-01-04"}]
    trip = {"action": "set", "stays": stays, "last_day": "2027-01-08"}
    asks(chat, "we are in Osaka from Monday to Friday", "manage_trip", **trip)
    chat.unsends(told)
    assert "Osaka" in chat.says("my trip").card.text
