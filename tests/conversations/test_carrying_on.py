"""A request that lacked a place carries on once the place is given."""

import pytest

from simulator.standins.home_assistant import TOKEN, HomeAssistantStandIn
from tests.support.bot import ALICE
from tests.support.travellers import wants_a_pin

LONDON, TAIPEI = (51.507, -0.128), (25.05, 121.54)
ANSWERS = {
    "tapped": lambda chat, name: chat.taps(name),
    "typed": lambda chat, name: chat.says(name),
}


@pytest.fixture
def plans(chat, model):
    def plans(*towns):
        stays = [{"location": to, "first_day": f"2027-01-1{n}"} for n, to in enumerate(towns)]
        party = "five of us, with a grandmother and a child of six"
        model.calls("manage_trip", action="set", stays=stays, last_day="2027-01-19", party=party)
        model.then_says("Which one?")
        return chat.says(f"our route is {', then '.join(towns)}")

    return plans


@pytest.mark.parametrize(
    ("how", "name"),
    [
        ("tapped", "Portland, Maine"),
        ("typed", "Portland, Maine"),
        ("typed", "Maine"),
        ("typed", "portland, ME"),
    ],
)
def test_a_long_trip_is_saved_once_its_unclear_city_is_chosen(bot, chat, plans, how, name):
    plans("Seattle", "Chicago", "Portland", "Denver")
    bot.restart()
    shown = ANSWERS[how](chat, name).card.text
    assert all(
        part in shown for part in ("Seattle", "Chicago", "Portland", "Denver", "grandmother")
    )
    assert "Portland" in chat.says("my trip").card.text
    saved = bot.components.store.chats.load(chat.id)[0].trip
    assert saved.stops[2].place.timezone == "America/New_York"


@pytest.mark.parametrize("how", ANSWERS)
def test_two_unclear_cities_are_asked_about_in_turn(chat, plans, how):
    plans("Tokyo", "Portland", "Paris", "Springfield")
    ANSWERS[how](chat, "Portland, Oregon")
    shown = ANSWERS[how](chat, "Illinois").card.text
    assert all(town in shown for town in ("Tokyo", "Portland", "Paris", "Springfield"))


@pytest.mark.parametrize("how", ANSWERS)
def test_the_choice_replaces_the_argument_that_was_unclear(chat, model, how):
    model.calls("get_current_time", location="Tokyo", time="15:00", to_location="Portland")
    model.then_says("Which one?")
    chat.says("our call is at three over there, what is that for my sister")
    shown = ANSWERS[how](chat, "Portland, Maine").card.text
    assert "Tokyo" in shown
    assert "01:00" in shown


def test_a_pin_fills_the_other_end_of_a_time_conversion(chat, model):
    model.calls("get_current_time", location="Tokyo", time="15:00", to_location="here")
    model.then_says("Where are you?")
    assert wants_a_pin(chat.says("the call is at three over there, what is that for me"))
    shown = chat.pins(*LONDON).card.text
    assert all(part in shown for part in ("Tokyo", "15:00", "London", "06:00"))


def test_a_pin_fills_the_other_side_of_a_comparison(chat, model):
    model.calls("get_weather_forecast", location="Tokyo", day="tomorrow", compare_with="here")
    model.then_says("Where are you?")
    assert wants_a_pin(chat.says("should I pack more than I wear now"))
    shown = chat.pins(*LONDON).card.text
    assert "Tokyo" in shown
    assert "London" in shown


def test_the_light_is_switched_once_a_pin_shows_that_it_is_dark(
    chat, model, clock, standins, configure, monkeypatch
):
    monkeypatch.setattr("tools.lights.service.SETTLE_SECONDS", 0)
    home = standins[HomeAssistantStandIn]
    configure.update(home_assistant_url=home.url, home_assistant_token=TOKEN)
    configure.update(home_assistant_lights="light.living_room", home_assistant_user_ids=ALICE)
    clock.set("2027-01-02T21:00+08:00")
    model.calls("check_darkness", location="here").then_says("你在哪里？")
    assert wants_a_pin(chat.says("如果天黑了，就关上灯"))
    model.calls("set_light", light="all", state="off").then_says("天黑了，灯已关。")
    assert "灯已关" in chat.pins(*TAIPEI).text
    assert "关上灯" in str(model.prompts[-1].messages)
    assert home.lamps["light.living_room"].state == "off"


@pytest.mark.parametrize("cry", ["emergency", "my dad collapsed", "救命", "แม่หมดสติ"])
def test_a_pin_after_the_emergency_card_lists_hospitals(chat, cry):
    assert wants_a_pin(chat.says(cry))
    numbers, hospitals = chat.pins(34.9858, 135.7588).cards
    assert "119" in numbers.text
    assert "Hospital" in hospitals.text


def test_a_pin_long_after_the_question_does_not_answer_it(chat, model, clock):
    model.calls("get_current_time", location="Tokyo", time="15:00", to_location="here")
    chat.says("the call is at three over there, what is that for me")
    clock.advance(hours=20)
    assert "Tokyo" not in chat.pins(*LONDON).card.text
