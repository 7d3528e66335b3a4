"""What the model is shown of a chat."""

import pytest

from domain.dialogue import compact_json
from simulator.webhooks import user
from tests.support.bot import BOB, Person


def test_the_prefix_is_the_same_for_every_chat_and_hour(bot, chat, model, clock):
    chat.says("tell me a joke")
    clock.advance(hours=5)
    Person(bot, user(BOB)).says("講個笑話")
    first, second = (
        compact_json([each.body["tools"], each.body["messages"][0]]) for each in model.prompts
    )
    assert first == second
    assert "Sat 2027-01-02 22:00 in Asia/Taipei" in model.prompts[-1].user_text


def test_history_is_trimmed_by_whole_turns(either_database, chat, model):
    for number in range(13):
        model.says(f"answer {number}")
        chat.says(f"joke number {number}")
    history = [message.text for message in model.prompts[-1].messages[:-1]]
    assert history == [text for n in range(5, 12) for text in (f"joke number {n}", f"answer {n}")]


def test_the_clock_is_the_operators_until_the_guest_shares_a_location(
    chat, model, clock, configure
):
    configure["bot_location"] = "Kyoto"
    clock.set("2027-01-02T22:30+09:00")
    chat.says("is it too late for a bath")
    assert "22:30 in Asia/Tokyo" in model.prompts[-1].user_text
    chat.says("現在還能洗澡嗎")
    assert "22:30 in Asia/Tokyo" in model.prompts[-1].user_text
    chat.pins(13.75, 100.5)
    chat.says("is it too late for a bath")
    assert "20:30 in Asia/Bangkok" in model.prompts[-1].user_text


@pytest.mark.parametrize("before", ["tell me a joke", "講個笑話"])
@pytest.mark.parametrize("message", ["농담 하나 해줘", "tolong ceritakan lelucon yang lucu"])
def test_no_language_is_ordered_for_a_message_in_one_that_we_lack(chat, model, before, message):
    chat.says(before)
    chat.says(message)
    assert "Answer in the language of the user's message" in model.prompts[-1].instructions
    assert "If the user writes another, use that" in model.prompts[-1].user_text
    assert "Chinese" not in model.prompts[-1].user_text
