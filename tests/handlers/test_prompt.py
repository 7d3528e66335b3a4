"""What the model is shown of a chat."""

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
