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


@pytest.mark.parametrize(
    "name",
    [
        *(
            "hotel",
            "the guesthouse",
            "ＥＸＡＭＰＬＥ guesthouse",
            "Example Guesthouse, Kyoto, Japan",
        ),
        *("Example Guesthouse (Kyoto, JP)", "民宿", "ゲストハウス", "ที่พัก", "наш отель"),
    ],
)
def test_the_way_back_by_name(go, name):
    card = go("Gion", name).card
    assert card.title == "Gion → Example Guesthouse"
    assert SETTINGS["bot_address"] in card.text


def test_a_button_keeps_its_plain_name(chat, go):
    go("Gion", "hotel")
    assert "Japan" not in chat.taps("Weather").card.title


def test_a_saved_hotel_is_the_hotel_and_a_booking_here_needs_no_map_link(chat, model, go):
    model.calls("manage_notebook", action="save", kind="hotel", title="Example Guesthouse")
    assert "could not find" not in chat.says("keep this for us").text
    assert "Rough estimate" in go("Gion", "hotel").text
    model.calls("manage_notebook", action="save", id=1, title="Sakura", location="35.01,135.77")
    chat.says("keep this for us")
    assert go("Gion", "hotel").card.title == "Gion → Sakura"


@pytest.mark.parametrize(("town", "is_ours"), [("Kyoto", True), ("Tokyo", False)])
def test_a_stay_in_its_town_is_a_stay_with_it(chat, model, go, town, is_ours):
    stays = [{"location": town, "first_day": "today"}]
    model.calls("manage_trip", action="set", stays=stays, last_day="friday")
    chat.says("keep this for us")
    assert go("here", "Kiyomizu-dera").text.startswith("Example Guesthouse →") == is_ours
    assert ("→ Example Guesthouse" in go("Gion", "hotel").text) == is_ours


def test_a_recommendation_is_a_place_unless_a_famous_one_has_its_name(go, recommends):
    recommends("喫茶タロウ", "34.988,135.762")
    recommends("Osaka", "34.987,135.762")
    assert "360 m" in go("here", "喫茶タロウ (Kissa Taro, JP)").card.text
    assert "km as the crow" in go("here", "Osaka").card.text


def test_a_bare_point_with_no_name_is_not_given_the_next_districts(chat, configure):
    del configure["bot_name"]
    configure["bot_location"] = "34.9905, 135.7645"
    title = chat.says("Weather tomorrow").card.title
    assert "Kyoto" in title and "Gion" not in title


@pytest.mark.parametrize("has_model", [True, False])
@pytest.mark.parametrize(
    ("question", "quoted"),
    [
        ("What time is check-in?", "Check-in is from 15:00 to 21:00."),
        ("when's CHECKOUT", "Check-out is by 10:00."),
        ("wifiのパスワードは？", "sample-password"),
        ("how much is breakfast", "900 yen"),
        ("the heater in my room is broken", None),
        ("breakfast and wi-fi", None),
        ("where is the bathroom", None),
    ],
)
def test_without_the_model_the_facts_and_the_staff_remain(
    chat, model, configure, line, has_model, question, quoted
):
    model.fails(429, "insufficient_quota")
    if not has_model:
        configure.update(openai_api_key=None, openai_base_url=None)
    seen = chat.says(question)
    assert quoted in seen.text if quoted else "our information" not in seen.text
    chat.taps(next(label for label in seen.labels if "staff" in label or "スタッフ" in label))
    assert question in str(line.sent_to(BOB))
