"""A guest of the example guesthouse finds the way out and back."""

from pathlib import Path

import pytest
from dotenv import dotenv_values

from simulator.webhooks import user
from tests.support.bot import ALICE, BOB, Person

EXAMPLE = Path(__file__).parents[2] / "examples/guesthouse"
SETTINGS = {name.lower(): value for name, value in dotenv_values(EXAMPLE / "settings.env").items()}
MARKET = "https://www.google.com/maps/place/Nishiki+Market/@35.005,135.7649,17z"


@pytest.fixture(autouse=True)
def guesthouse(configure):
    configure.update(SETTINGS, facts_file=EXAMPLE / "facts.md", staff_user_ids=BOB)


@pytest.fixture
def go(chat, model):
    def go(start, end, **more):
        model.calls("get_directions", location=start, to_location=end, card_is_enough=True, **more)
        seen = chat.says("and how would we manage that")
        model.script.clear()
        return seen

    return go


@pytest.fixture
def recommends(bot, model):
    def recommends(name, location, **more):
        staff = Person(bot, user(BOB))
        place = {"name": name, "location": location, "category": "cafe", **more}
        model.calls("recommend_place", action="set", **place).then_says("Please check.")
        staff.says("please recommend this")
        return staff.taps("Confirm")

    return recommends


def test_cards_give_only_its_name_and_the_model_is_told_the_rest(chat, model):
    assert "Japan" not in chat.says("Weather tomorrow").card.title
    chat.says("tell me about this inn")
    assert "is in Kyoto, Japan" in model.prompts[-1].instructions
    assert SETTINGS["bot_address"] in model.prompts[-1].instructions


def test_the_taxi_card_has_its_address(go):
    assert SETTINGS["bot_address"] in go("Kiyomizu-dera", "here").card.text
    assert SETTINGS["bot_address"] not in go("here", "Next door @34.9907,135.7645").card.text


def test_what_here_was_taken_to_mean_is_said_once(chat, go):
    assert "I took “here”" in go("here", "Kiyomizu-dera").text
    for seen in (go("here", "Nijo Castle"), chat.says("sights nearby")):
        assert "I took “here”" not in seen.text
        assert any("Share location" in label for label in seen.labels)


def test_the_way_to_the_airport_has_the_asked_time_and_the_guide(go):
    seen = go("here", "Kansai Airport", day="tomorrow 09:00", arrive_by=True)
    assert "To arrive by" in seen.card.text and "09:00" in seen.card.text
    assert "Open the route" not in seen.card.text
    assert "✈️ Airport access" in seen.labels
    assert "Leaving" in go("here", "Kiyomizu-dera", day="tomorrow 09:00").card.text


def test_a_link_with_only_a_name_and_a_view_is_read_alike_everywhere(chat, recommends):
    linked = chat.says(MARKET)
    assert "Directions" in linked.labels
    for label in ("Save as our hotel", "Save"):
        assert "could not find" not in chat.taps(label, on=linked).text
    assert "1.6 km from you" in recommends("Nishiki", MARKET).card.text


def test_saving_a_link_that_was_not_located_finds_no_namesake(chat):
    assert "Directions" not in chat.says(MARKET.replace("35.005,135.7649", "43.06,141.35")).labels
    assert "could not find" in chat.taps("Save").text


def test_a_recommendations_note_is_not_followed_by_unknown_hours(chat, model, recommends):
    recommends("Taro", "34.988,135.762", note="Closed on Wednesdays")
    model.calls("find_places", location="here", category="cafe", card_is_enough=True)
    text = chat.says("somewhere to sit down, please").card.text.partition("2. ")[0]
    assert "Closed on Wednesdays" in text and "unknown" not in text


@pytest.mark.parametrize(("language", "is_added"), [("ja", False), ("th", True), ("ru", True)])
def test_the_welcome_has_a_sentence_in_the_friends_language(chat, line, language, is_added):
    line.profiles[ALICE] = {"displayName": "Guest", "language": language}
    text = chat.sends(chat.events.follow(chat.source)).text
    assert text.startswith(SETTINGS["bot_greeting"])
    assert (text != SETTINGS["bot_greeting"]) == is_added


def test_help_is_short_and_local(chat):
    text = chat.says("help").card.text
    assert text.count("Weather tomorrow") == 1
    assert "London" not in text and "10,000 yen" not in text


def test_erasing_names_the_notebook(chat):
    assert "notebook with its bookings" in chat.says("delete my data").card.text
