import pytest

from simulator.webhooks import BOT_USER_ID, group, room
from tests.support.bot import BOB, FAMILY, Person


def test_chatter_gets_no_reply_model_call_download_or_storage(bot, family, model, line):
    seen = [
        family.says("Nara weather"),
        family.says("@All Nara weather", mentions={"@All": "all"}),
        family.says("@Bob Nara weather", mentions={"@Bob": BOB}),
        family.says("Nara weather", quoting="12345"),
        family.says("Tabibots are Nara robots"),
        family.speaks(),
        family.shows(),
        family.pins(34.68, 135.80, "Nara"),
        family.sends(family.events.sticker(family.source)),
        family.sends(family.events.member_joined(family.source, BOB)),
    ]
    assert not any(seen)
    assert (list(line.requests), model.call_count) == ([], 0)
    assert "Nara" not in bot.everything_stored()


@pytest.mark.parametrize("start", ["Tabibot ", "tabibot, ", "＠ＴＡＢＩＢＯＴ　", "小旅"])
def test_a_wake_word_addresses_the_bot(family, configure, start):
    configure["wake_words"] = "小旅, bot"
    assert "Nara" in family.says(f"{start}Nara weather").card.title


def test_a_mention_is_cut_out_by_utf16_offsets(family, model, line):
    model.says("Ha.")
    family.says("😀😀 @My Bot a joke", mentions={"@My Bot": BOT_USER_ID})
    assert model.prompts[-1].user_text.split("\n")[-1].split() == ["😀😀", "a", "joke"]
    assert line.loading == []


def test_a_mention_alone_shows_the_help(family):
    assert "Things to try" in family.mentions("").card.text


def test_a_quote_of_the_bot_and_a_tap_are_answered(bot, family):
    card_id = family.mentions("Nara weather").sent[0].message_ids[-1]
    bot.restart()
    assert "Kobe" in family.with_(BOB).says("Kobe weather", quoting=card_id).card.title
    assert "Kobe" in family.taps("Hourly").card.title


@pytest.mark.parametrize("source", [group(FAMILY), room("R" + "c" * 32)])
def test_no_user_id_is_needed(bot, model, source):
    someone = Person(bot, source)
    assert "mention me" in someone.sends(someone.events.join(source)).text
    model.says("Dry.")
    assert someone.mentions("Will it be dry in Nara tomorrow?").text == "Dry."
    assert someone.taps("Hourly").card


def test_a_pin_counts_when_the_bot_has_just_offered_to_take_one(family, clock):
    family.mentions("help")
    assert family.pins(34.68, 135.80).card
    clock.advance(minutes=11)
    assert not family.pins(34.68, 135.80)


def test_nothing_from_a_private_chat_appears_in_a_group(chat, family, model):
    chat.pins(43.06, 141.35, "My secret hotel")
    chat.says("my secret plan")
    family.mentions("where am I and what did I say")
    assert "secret" not in str(model.prompts[-1].body["messages"][1:])
    assert "Which place" in family.mentions("weather").text


def test_listening_is_opt_in_and_short_lived(either_database, bot, family, model, clock):
    family.mentions("settings")
    assert "last 30 minutes" in family.taps("Listen for 24 hours").text
    assert not family.says("shall we go to Yoshino")
    family.mentions("what do you think")
    assert "Overheard: shall we go to Yoshino" in model.prompts[-1].user_text
    clock.advance(minutes=31)
    bot.components.store.erasure.erase_expired()
    assert "Yoshino" not in bot.everything_stored()
    clock.advance(hours=24)
    family.says("or to Asuka")
    assert "Asuka" not in bot.everything_stored()


def test_an_edit_replaces_what_was_stored(bot, family):
    family.mentions("Kobe weather")
    original, mention = family.last_message_id, {"@bot": BOT_USER_ID}
    edit = family.events.edited(family.source, original, "@bot Nara weather", mentions=mention)
    assert "Nara" in family.sends(edit).card.title
    assert "Kobe" not in bot.everything_stored()
    assert not family.sends(family.events.edited(family.source, original, "never mind"))
    assert not {"Nara", "never"} & set(bot.everything_stored().replace("'", " ").split())


def test_a_quoted_photo_is_shown_to_the_model(family, model):
    family.shows(b"\xff\xd8 menu")
    family.says("@bot what is this", mentions={"@bot": BOT_USER_ID}, quoting=family.last_message_id)
    assert model.prompts[-1].image.content == b"\xff\xd8 menu"


def test_only_the_askers_one_pin_counts(family):
    family.mentions("help")
    assert not family.with_(BOB).pins(34.68, 135.80)
    assert family.pins(34.68, 135.80)
    assert not family.pins(34.68, 135.80)


def test_an_edit_that_cannot_be_answered_leaves_the_trip(family, model):
    stays = [{"location": "Osaka", "first_day": "2027-01-04"}]
    model.calls("manage_trip", action="set", stays=stays, last_day="2027-01-08").then_says("Saved.")
    family.mentions("we go next wek")
    model.fails(401)
    family.sends(
        family.events.edited(family.source, family.last_message_id, "Tabibot we go next week")
    )
    assert "Osaka" in family.mentions("my trip").card.text
