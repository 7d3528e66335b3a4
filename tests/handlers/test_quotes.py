"""In a group, replying to another message with a mention shows that message to the bot."""

import pytest

from simulator.webhooks import BOT_USER_ID
from tests.support.bot import BOB
from tests.support.traces import LATIN, files_holding, is_in_prompt, rows_holding

LINK = f"https://www.google.com/maps/place/{LATIN}/data=!4m6!3m5!8m2!3d34.6873!4d135.5259"
SENDS = {
    "pin": lambda member: member.pins(34.6873, 135.5259, LATIN),
    "link": lambda member: member.says(f"how about here {LINK}"),
    "voice": lambda member: member.speaks(),
    "photo": lambda member: member.shows(),
}


@pytest.fixture
def quotes(family, model):
    """Bob sends something, which gets no answer. Returns a function that replies to it."""

    def quotes(kind):
        model.hears(f"let us meet at {LATIN}")
        bob = family.with_(BOB)
        assert not SENDS[kind](bob)

        def reply(text=""):
            mention = {"@bot": BOT_USER_ID}
            return family.says(f"@bot {text}", mentions=mention, quoting=bob.last_message_id)

        return bob, reply

    return quotes


def was_shown(prompt):
    return bool(prompt.image) or is_in_prompt(prompt, LATIN)


@pytest.mark.parametrize("kind", SENDS)
def test_the_model_sees_what_a_question_replies_to(model, quotes, kind):
    _, reply = quotes(kind)
    reply("is this any good for grandma")
    assert was_shown(model.prompts[-1])
    assert "any good for grandma" in model.prompts[-1].user_text


@pytest.mark.parametrize("kind", ["pin", "link"])
def test_a_mention_alone_on_a_place_gives_that_place(model, quotes, kind):
    _, reply = quotes(kind)
    assert LATIN in reply().card.text
    assert model.call_count == 0


@pytest.mark.parametrize("kind", ["voice", "photo"])
def test_a_mention_alone_on_a_recording_or_photo_answers_it(model, quotes, kind):
    _, reply = quotes(kind)
    reply()
    assert was_shown(model.prompts[-1])


@pytest.mark.parametrize("kind", ["pin", "link"])
def test_a_plain_request_is_about_the_quoted_place(family, quotes, kind):
    family.mentions("Lisbon weather")
    _, reply = quotes(kind)
    assert "Lisbon" not in str(reply("weather").messages)


@pytest.mark.parametrize("words", ["", "weather", "weather here tomorrow"])
@pytest.mark.parametrize("kind", ["pin", "link"])
def test_a_reply_to_a_forgotten_place_is_not_answered_with_another(
    bot, family, quotes, kind, words
):
    family.mentions("Lisbon weather")
    _, reply = quotes(kind)
    bot.restart()
    seen = reply(words)
    assert "cannot see the message" in seen.text
    assert "Lisbon" not in str(seen.messages)


def test_a_reply_to_an_unseen_message_can_name_its_own_place(bot, quotes):
    _, reply = quotes("pin")
    bot.restart()
    seen = reply("Kobe weather")
    assert "Kobe" in seen.card.title
    assert "cannot see" not in seen.text


def test_a_pin_sent_again_answers_the_question(bot, family, quotes):
    _, reply = quotes("pin")
    bot.restart()
    reply("weather tomorrow")
    assert LATIN in SENDS["pin"](family).card.text


def test_a_spoken_request_is_answered(model, quotes):
    _, reply = quotes("voice")
    model.hears("Paris weather")
    assert "Paris" in reply().card.title


@pytest.mark.parametrize("words", ["", "is this any good for grandma"])
@pytest.mark.parametrize("kind", SENDS)
def test_what_was_unsent_cannot_be_quoted(bot, model, quotes, tmp_path, kind, words):
    bob, reply = quotes(kind)
    bob.unsends()
    assert files_holding(tmp_path, LATIN) == []
    seen = reply(words)
    assert seen
    assert LATIN not in str(seen.messages)
    assert not any(map(was_shown, model.prompts))


@pytest.mark.parametrize("words", ["", "is this any good for grandma"])
@pytest.mark.parametrize("kind", SENDS)
def test_unsending_what_was_quoted_erases_the_answer(bot, model, quotes, kind, words):
    bob, reply = quotes(kind)
    model.says(f"That is {LATIN}.")
    assert LATIN in str(reply(words).messages)
    bob.unsends()
    assert rows_holding(bot, LATIN) == []


def test_a_pin_just_after_joining_is_not_answered_or_taken_as_the_groups_place(bot, family, clock):
    family.sends(family.events.join(family.source))
    assert not family.pins(34.6873, 135.5259, LATIN)
    assert "Which place" in family.mentions("weather").text
    assert rows_holding(bot, LATIN) == []


@pytest.mark.parametrize("kind", ["pin", "link"])
def test_a_place_that_nobody_quotes_is_soon_forgotten(bot, clock, quotes, kind):
    quotes(kind)
    clock.advance(days=1)
    bot.components.store.erasure.erase_expired()
    assert rows_holding(bot, LATIN) == []


@pytest.mark.parametrize("kind", SENDS)
def test_a_cry_for_help_in_a_reply_gets_the_numbers(model, quotes, kind):
    _, reply = quotes(kind)
    model.fails()
    assert "tel:119" in str(reply("dad is not breathing").actions)
