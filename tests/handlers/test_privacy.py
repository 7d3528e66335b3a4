import pytest

from simulator.webhooks import redelivered, user
from tests.support.bot import BOB, Person

pytestmark = pytest.mark.usefixtures("either_database")

TRIP = {"stays": [{"location": "Kanazawa", "first_day": "2027-01-04"}], "last_day": "2027-01-06"}
TRACES = ("ZEBRA", "Kanazawa", "Hakodate")


def tell_it_everything(say, model):
    model.calls("manage_trip", action="set", party="ZEBRA family", **TRIP)
    model.and_calls("manage_list", action="add", items=["ZEBRA socks"])
    model.and_calls("manage_schedule", action="remind", time="+600", text="feed the ZEBRA")
    model.and_calls("manage_settings", action="set", home="Hakodate").then_says("Noted, ZEBRA.")
    assert "Noted" in say("all about our ZEBRA").text


def traces(bot, *more):
    stored = bot.everything_stored()
    return [trace for trace in (*TRACES, *more) if trace in stored]


def test_unsend_erases_the_message_and_what_was_derived_from_it(bot, chat, model):
    chat.says("Lisbon weather")
    tell_it_everything(chat.says, model)
    secret = chat.last_message_id
    model.calls("manage_trip", action="set", last_day="2027-01-07").then_says("The ZEBRA stays on.")
    chat.says("one more night")
    assert traces(bot) == list(TRACES)
    assert not chat.unsends(secret)
    assert traces(bot, "Lisbon") == ["Lisbon"]


def test_unsending_a_change_to_the_trip_brings_back_the_trip_before_it(chat, model):
    tell_it_everything(chat.says, model)
    model.calls("manage_trip", action="set", party="just me").then_says("Changed.")
    chat.says("I am going alone")
    chat.unsends()
    assert "ZEBRA family" in chat.says("my trip").card.text


def test_unsending_a_pin_forgets_it(bot, chat):
    chat.pins(41.77, 140.73, "ZEBRA hotel")
    chat.unsends()
    assert traces(bot) == []


def test_delete_my_data_takes_one_confirming_tap(bot, chat, model):
    tell_it_everything(chat.says, model)
    Person(bot, user(BOB)).says("Lisbon weather")
    assert "cannot be undone" in chat.says("delete my data").card.text
    assert traces(bot) == list(TRACES)
    assert "cannot delete the messages in LINE" in chat.taps("Confirm").text
    assert traces(bot, chat.id, "Lisbon") == ["Lisbon"]


def test_cancel_deletes_nothing_and_spends_the_button(bot, chat, model):
    tell_it_everything(chat.says, model)
    question = chat.says("delete my data")
    assert "Cancelled" in chat.taps("Cancel").text
    assert "expired" in chat.taps("Confirm", on=question).text
    assert traces(bot) == list(TRACES)


def test_unfollow_erases_the_chat_down_to_the_files_bytes(bot, chat, model, tmp_path):
    tell_it_everything(chat.says, model)
    chat.sends(chat.events.unfollow(chat.source))
    assert traces(bot, chat.id) == []
    assert not any(b"ZEBRA" in path.read_bytes() for path in tmp_path.glob("*.db*"))


@pytest.mark.parametrize("by_leaving", [True, False])
def test_a_group_is_erased_whole(bot, family, model, by_leaving):
    tell_it_everything(family.mentions, model)
    if by_leaving:
        family.sends(family.events.leave(family.source))
    else:
        family.mentions("delete my data")
        family.taps("Confirm")
    assert traces(bot, family.id) == []


def test_history_expires(bot, chat, clock):
    chat.says("Hakodate weather")
    clock.advance(days=29)
    bot.components.store.erasure.erase_expired()
    assert traces(bot) == ["Hakodate"]
    clock.advance(days=1)
    bot.components.store.erasure.erase_expired()
    assert traces(bot) == []


def test_a_key_in_a_providers_url_reaches_no_log_and_no_model(
    chat, model, sky, configure, standins, caplog
):
    configure["open_meteo_api_key"] = "PAIDKEY"
    sky.replies({"error": True, "reason": "The key PAIDKEY is invalid"}, 400)
    standins.by_name["met_norway"].replies({}, 500)
    chat.says("Will it be dry in Osaka tomorrow?")
    assert sky.requests[0].query["apikey"] == "PAIDKEY"
    assert "PAIDKEY" not in str([vars(each) for each in caplog.records]) + str(
        model.prompts[-1].body
    )


def test_unsending_a_quoted_photo_erases_what_was_read_from_it(bot, family, model):
    family.shows()
    photo = family.last_message_id
    model.says("It says ZEBRA.")
    family.says("Tabibot read this", quoting=photo)
    family.unsends(photo)
    assert traces(bot) == []


def test_unsending_an_overheard_line_erases_an_answer_that_outlived_it(bot, family, model, clock):
    family.mentions("settings")
    family.taps("Listen")
    family.says("I have a ZEBRA")
    overheard = family.last_message_id
    model.says("Someone has a ZEBRA.")
    family.mentions("what did they say")
    clock.advance(hours=1)
    bot.components.store.erasure.erase_expired()
    family.unsends(overheard)
    assert traces(bot) == []


def test_unsending_a_trip_ends_its_briefing(bot, chat, model):
    tell_it_everything(chat.says, model)
    trip = chat.last_message_id
    chat.taps("Daily briefing")
    chat.unsends(trip)
    assert traces(bot) == []


def test_a_request_that_a_pin_completed_is_erased_with_the_request(bot, chat, model):
    model.calls("manage_schedule", action="remind", time="23:00", text="ZEBRA").then_says("Where?")
    chat.says("remind me later")
    request = chat.last_message_id
    assert "ZEBRA" in chat.pins(35.68, 139.76).card.text
    chat.unsends(request)
    assert traces(bot) == []


def test_a_message_redelivered_after_its_unsend_is_dropped(bot, chat):
    message = chat.events.text(chat.source, "Hakodate weather")
    chat.unsends(message["message"]["id"])
    assert not chat.sends(redelivered(message))
    assert traces(bot) == []
