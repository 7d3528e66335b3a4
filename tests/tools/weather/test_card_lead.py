"""A card opens with what was asked, and has no column or holiday that does not belong on it."""

import random
from datetime import date
from typing import get_args

import pytest

from domain.chat import Preferences
from domain.language import LANGUAGES
from domain.trip import Stop, Trip
from scripts.support.cards import texts
from simulator.standins.jma import Jma
from simulator.standins.open_meteo import OpenMeteoAirStandIn
from tests.support.weather import KYOTO, NO_RAIN, OSAKA, TAIPEI
from tests.tools.weather.test_answers import ask, sky  # noqa: F401
from tools.weather.cards.lead import SYMBOLS
from tools.weather.results import About
from views.view import present

NOW = {"tool": "get_current_weather"}
DAY = {"day": "tomorrow"}
HOURS = DAY | {"hourly": True}
COMPARED = DAY | {"compare_with": KYOTO.reference}
CARDS = [NOW, DAY, HOURS, {}, COMPARED]


@pytest.fixture
def body(ask, sky):  # noqa: F811
    """The texts of a card's body, in order."""

    def body(asked, weather=None, **arguments):
        sky.set_weather(**weather or {})
        return texts(ask(**asked, **arguments)[0].card["body"])

    return body


def test_every_topic_but_rain_has_a_panel_of_its_own():
    assert SYMBOLS.keys() == set(get_args(About)) - {"rain"}


@pytest.mark.parametrize("card", CARDS)
@pytest.mark.parametrize(
    ("about", "said"),
    [
        ("fog", "No fog is forecast"),
        ("thunder", "No thunderstorms are forecast"),
        ("humidity", "Humidity is"),
        ("uv", "UV "),
        ("frost", "No frost is expected"),
        ("wind", "Only light wind"),
        ("snow", "No snow is expected"),
        ("clothes", "jacket"),
        ("sun", "rise"),
        ("other", "cannot tell"),
    ],
)
def test_a_dry_card_opens_with_what_was_asked(body, card, about, said):
    shown = body(card, about=about)
    assert said in shown[1]
    assert "umbrella" not in "".join(shown)


@pytest.mark.parametrize(("card", "said"), [(NOW, "Cool"), (DAY, "Cool"), (COMPARED, "as warm")])
def test_a_card_about_warmth_opens_with_it(body, card, said):
    assert said in body(card, about="temperature")[1]


@pytest.mark.parametrize("card", CARDS)
@pytest.mark.parametrize("about", ["wind", "clothes", "snow"])
def test_rain_is_still_told_once_after_the_answer(body, card, about):
    shown = body(card, {"rain": range(24)}, about=about)
    assert "umbrella" not in shown[1]
    assert "".join(shown).count("Take an umbrella") == 1


@pytest.mark.parametrize("card", CARDS)
def test_a_warning_comes_before_the_answer(body, standins, card):
    standins[Jma].warns("Osaka")
    shown = "\n".join(body(card, about="fog"))
    assert shown.index("A warning is in force") < shown.index("cannot rule it out")


@pytest.mark.parametrize("card", CARDS)
def test_rain_gets_no_thumbs_up_beside_a_warning(body, standins, sky, card):  # noqa: F811
    standins[Jma].warns("Osaka")
    assert "👍" not in body(card, {"near": OSAKA, "rain": range(2, 4)}, about="wind")


def test_missing_air_figures_are_the_answer_to_a_question_about_air(body, standins):
    standins[OpenMeteoAirStandIn].replies({})
    assert body(NOW, about="air")[1] == "Air quality is unavailable right now."


def test_a_card_and_its_summary_open_alike(ask, sky, clock):  # noqa: F811
    rng = random.Random(27)
    topics = sorted(SYMBOLS.keys() - {"air"})
    for _ in range(12):
        clock.advance(hours=2)  # Past the cached forecast.
        low, rain = rng.randint(-12, 26), rng.choice([NO_RAIN, range(2, 4), range(9, 20)])
        sky.set_weather(low=low, high=low + 7, rain=rain, wind=rng.randint(0, 70))
        for about in topics:
            view, _ = ask(language=rng.choice(LANGUAGES), about=about, **rng.choice(CARDS[:4]))
            assert view.summary.startswith(texts(view.card["body"])[1])


@pytest.mark.parametrize(("rain", "is_shown"), [(NO_RAIN, False), (range(2, 4), True)])
def test_the_hours_have_a_rain_column_only_if_some_falls(body, rain, is_shown):
    assert ("Precipitation (mm)" in body(HOURS, {"rain": rain})) is is_shown


@pytest.mark.parametrize(("rain", "columns"), [(NO_RAIN, 5), (range(9, 18), 6)])
def test_the_days_have_a_rain_column_only_if_one_is_wet(ask, sky, rain, columns):  # noqa: F811
    sky.set_weather(day=date(2027, 1, 5), rain=rain)
    rows = ask()[0].card["body"]["contents"][1]["contents"]
    assert {len(row["contents"]) for row in rows} == {columns}


@pytest.mark.parametrize(
    ("first", "second", "lines"),
    [(TAIPEI, OSAKA, ["📅 Mon, Jan 11 Coming of Age Day · Japan"]), (OSAKA, TAIPEI, [])],
)
def test_a_holiday_names_its_country_and_shows_only_on_a_day_there(kit, first, second, lines):
    stops = (Stop(first, date(2027, 1, 8)), Stop(second, date(2027, 1, 10)))
    kit.change_chat(preferences=Preferences(trip=Trip(stops, date(2027, 1, 12))))
    card = present(kit.run("get_weather_forecast", location="trip"), kit.context.words).card
    assert [text for text in texts(card) if text.startswith("📅")] == lines


@pytest.mark.parametrize(("rain", "columns"), [(NO_RAIN, 5), (range(9, 18), 6)])
def test_the_trip_card_has_a_rain_column_only_if_a_day_is_wet(kit, sky, rain, columns):  # noqa: F811
    sky.set_weather(day=date(2027, 1, 5), rain=rain)
    trip = Trip((Stop(OSAKA, date(2027, 1, 5)),), date(2027, 1, 7))
    kit.change_chat(preferences=Preferences(trip=trip))
    card = present(kit.run("manage_trip", action="show"), kit.context.words).card
    assert [len(row["contents"]) for row in day_rows_in(card["body"])] == [columns] * 3


def day_rows_in(box):
    parts = box.get("contents", [])
    if parts and parts[0].get("width") == "44px":
        return [box]
    return [row for part in parts for row in day_rows_in(part)]
