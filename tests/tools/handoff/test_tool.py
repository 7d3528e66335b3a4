import pytest

from simulator.webhooks import user
from tests.support.bot import ALICE, BOB, Person


@pytest.fixture
def staff(bot, configure, line):
    configure["staff_user_ids"] = BOB
    line.profiles[ALICE] = {"displayName": "Guest 101"}
    return Person(bot, user(BOB))


def test_staff_are_told_and_the_bot_is_quiet_until_released(
    either_database, bot, chat, staff, model
):
    assert "told the staff" in chat.says("talk to staff").text
    assert "Guest 101 is asking for a person" in staff.latest.card.text
    bot.restart()
    assert not any([chat.says("hello? anyone?"), chat.says("tomorrow"), chat.shows()])
    assert model.call_count == 0
    assert "anyone" not in bot.everything_stored()
    staff.taps("Hand back")
    assert chat.says("hello? anyone?")


def test_the_quiet_times_out(chat, staff, clock):
    chat.says("talk to staff")
    clock.advance(minutes=59)
    assert not chat.says("hello? anyone?")
    clock.advance(minutes=2)
    assert chat.says("hello? anyone?")


def test_an_emergency_is_answered_meanwhile_and_the_guest_can_come_back(chat, staff):
    handed_over = chat.says("talk to staff")
    assert chat.says("emergency").card
    chat.taps("Back to the bot", on=handed_over)
    assert chat.says("hello? anyone?")


def test_only_staff_release_another_chat(bot, chat, staff):
    chat.says("talk to staff")
    stranger = Person(bot, user("U" + "5" * 32))
    assert "not allowed" in stranger.taps("Hand back", on=staff.latest).text
    assert not chat.says("hello? anyone?")


def test_when_staff_cannot_be_told_the_bot_says_so_and_keeps_answering(chat, staff, line):
    line.monthly_quota = 0
    assert "could not reach the staff" in chat.says("talk to staff").text
    assert chat.says("hello? anyone?")


def test_without_staff_it_is_not_offered(chat, model):
    chat.says("talk to staff")
    assert "call_staff" not in model.prompts[-1].tools


def test_the_emergency_cards_own_question_is_heard_meanwhile(chat, staff):
    chat.says("talk to staff")
    chat.says("emergency")
    assert "119" in chat.pins(35.68, 139.76).text


def test_buttons_and_plain_requests_work_while_waiting(chat, staff, model):
    chat.says("talk to staff")
    assert "Paris" in chat.says("Paris weather").card.title
    assert chat.taps("Hourly").card
    assert not chat.says("tomorrow")
    assert model.call_count == 0


def test_an_emergency_does_not_let_the_model_talk_over_staff(chat, staff, model):
    chat.says("talk to staff")
    chat.says("emergency")
    assert "119" in chat.says("Korea").text
    assert not chat.says("he is awake now, thank you")
    assert model.call_count == 0


def test_the_operators_suggested_questions_work_while_waiting(chat, staff, model, configure):
    configure["bot_suggestions"] = "What is the Wi-Fi password?"
    chat.says("talk to staff")
    model.says("It is on your key card.")
    assert chat.says("What is the Wi-Fi password?").text == "It is on your key card."


def test_a_second_call_says_whether_staff_were_told_again(chat, staff, line, clock):
    assert "may not answer at once" in chat.says("talk to staff").text
    clock.advance(minutes=3)
    again = chat.says("talk to staff").text
    assert "have not called again" in again and "in 7 min" in again
    assert len(line.sent_to(BOB)) == 1
    clock.advance(minutes=7)
    assert "I have told the staff" in chat.says("talk to staff").text
    assert len(line.sent_to(BOB)) == 2
