"""Code's own summary answers the question, in words that the card and the facts share."""

import random
import re
from datetime import date
from typing import get_args

import pytest

from domain.dialogue import compact_json
from domain.language import LANGUAGES
from scripts.support.cards import assert_valid, texts
from simulator.standins.met_norway import MetNorwayStandIn
from simulator.standins.open_meteo import OpenMeteoStandIn
from tests.support.weather import KYOTO, NO_RAIN, OSAKA, TROMSO, forecast_from, local
from tools.weather.cards.wording import temperatures
from tools.weather.comparison import comparison_of
from tools.weather.forecast import Sky
from tools.weather.outlook import outlook_on
from tools.weather.results import About, Outlooks, WeatherForecast
from views.view import present
from views.wording import Words, catalogue

SUNDAY = date(2027, 1, 3)


@pytest.fixture(autouse=True)
def sky(standins):
    stand_in = standins[OpenMeteoStandIn]
    stand_in.set_weather(rain=NO_RAIN, low=12, high=17, cloud=0, mm_an_hour=2, wind=10, uv=3)
    return stand_in


@pytest.fixture
def ask(kit, clock):
    def ask(place=OSAKA, tool="get_weather_forecast", language="en", **arguments):
        result = kit.run(tool, location=place.reference, **arguments)
        view = present(result, Words(language, clock()))
        assert_valid(view)
        return view, compact_json(result.facts())

    return ask


@pytest.mark.parametrize(
    ("about", "weather", "answer"),
    [
        ("rain", {}, "No rain is expected, so no umbrella is needed."),
        (
            "rain",
            {"rain": range(14, 18)},
            "Take an umbrella. Rain 14:00–18:00. The chance is up to 80%.",
        ),
        ("snow", {}, "No snow is expected."),
        ("snow", {"rain": range(14, 18)}, "No snow is expected. Take an umbrella."),
        (
            "snow",
            {"rain": range(9, 12), "low": -6, "high": -2},
            "Dress for snow. Snow 09:00–12:00. The ground may be icy.",
        ),
        ("temperature", {"low": 2, "high": 8}, "Cold: 2–8°C."),
        ("temperature", {"low": 22, "high": 33}, "Hot: 22–33°C."),
        ("clothes", {"low": 2, "high": 8}, "Wear a warm coat."),
        (
            "clothes",
            {"low": 27, "high": 33, "rain": range(14, 18)},
            "Dress lightly. Take an umbrella.",
        ),
        ("wind", {}, "Only light wind, up to 10 km/h."),
        ("wind", {"wind": 45}, "Strong wind, up to 45 km/h."),
        ("sunrise", {"uv": 8}, "Sunrise is at 07:05."),
        ("sunset", {"uv": 8}, "Sunset is at 16:58."),
        ("sun", {"uv": 8}, "Sunrise is at 07:05 and sunset at 16:58. UV reaches 8: use sunscreen."),
    ],
)
def test_a_day_answers_what_was_asked(ask, sky, about, weather, answer):
    sky.set_weather(**weather)
    first, second = ask(day="tomorrow", about=about)[0].summary.splitlines()
    assert first == answer
    assert second.startswith("Osaka, Japan, Sun, Jan 3: ")


@pytest.mark.parametrize(
    ("about", "opening"),
    [
        ("temperature", "Cool: 16°C (feels like 15°)."),
        ("sunrise", "Sunrise tomorrow is at 07:05."),
        ("sunset", "The sun set at 16:58, and rises tomorrow at 07:05."),
        ("sun", "The sun set at 16:58, and rises tomorrow at 07:05."),
    ],
)
def test_now_answers_what_was_asked(ask, about, opening):
    view, facts = ask(tool="get_current_weather", about=about)
    assert view.summary.startswith(opening)
    assert all(figure in facts for figure in re.findall(r"[\d:]{2,}", opening))


def test_a_week_and_a_comparison_answer_what_was_asked(ask, sky):
    sky.set_weather(KYOTO, SUNDAY, wind=50)
    assert "The windiest day is Sun, Jan 3." in ask(KYOTO, about="wind")[0].summary
    view, _ = ask(day="tomorrow", about="wind", compare_with=KYOTO.reference)
    assert view.summary.startswith("Osaka: Only light wind, up to 10 km/h.\nKyoto: Strong wind")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_answer_is_two_lines_that_name_the_place_and_date(ask, sky, clock, language):
    sky.set_weather(rain=range(9, 15), low=-2, high=5, wind=45)
    words = Words(language, clock())
    for about in (None, *get_args(About)):
        for more in ({"tool": "get_current_weather"}, {"day": "today"}, {}):
            summary = ask(language=language, about=about, **more)[0].summary
            answer, where = summary.splitlines()
            assert len(answer) < 150
            assert "Osaka" in where and words.day(date(2027, 1, 2)) in where
            assert ".." not in summary


@pytest.mark.parametrize(("code", "name"), [(97, "Thunderstorms"), (98, "Possibly severe weather")])
def test_a_new_weather_code_is_never_made_milder(ask, sky, caplog, code, name):
    sky.set_weather(rain=range(9, 15), code=code)
    view, facts = ask(day="tomorrow")
    assert f"{name} 09:00–15:00" in view.summary
    assert name.lower().rstrip("s") in facts
    assert ("unknown weather code" in caplog.text) is (code == 98)


def test_a_new_symbol_from_met_norway_is_not_either(ask, sky, standins, recorded, clock):
    reply = recorded("met-norway/compact-oslo-2026.json")
    steps = reply["properties"]["timeseries"]
    clock.set(steps[0]["time"])
    steps[0]["data"]["next_1_hours"]["summary"]["symbol_code"] = "hail"
    sky.runs_out_of_quota()
    standins[MetNorwayStandIn].replies(reply)
    assert "Possibly severe weather" in ask(tool="get_current_weather")[0].summary


@pytest.mark.parametrize("code", [None, 61, 80])
@pytest.mark.parametrize("arguments", [{}, {"day": "tomorrow"}, {"tool": "get_current_weather"}])
def test_snow_is_snow_whatever_the_code(ask, sky, code, arguments):
    sky.set_weather(rain=range(24), low=-9, high=-4, code=code)
    view, facts = ask(**arguments)
    said = " ".join([view.summary, *texts(view.card["body"]), facts]).lower()
    assert "snow" in view.summary.splitlines()[0]
    assert not re.search("rain|umbrella|☔", said)


def test_a_day_around_freezing_tells_one_story(ask, sky):
    sky.set_weather(rain=range(6, 24), low=-1, high=6)
    view, facts = ask(day="tomorrow")
    assert view.summary.startswith(
        "Take an umbrella, and be ready for snow. Rain and snow from 06:00."
    )
    assert "umbrella for rain and snow, rain and snow 06:00–24:00" in facts
    assert "Chance of rain or snow" in texts(view.card)


def test_the_model_is_told_when_rain_really_ends(ask, sky, clock):
    clock.set("2027-01-02T20:00+09:00")
    sky.set_weather(day=SUNDAY, rain=range(5, 10))
    assert "rain from 05:00 next day to 10:00 next day" in ask(tool="get_current_weather")[1]


def test_rain_with_no_end_in_sight_goes_on(ask, sky):
    sky.set_weather(rain=range(24))
    assert "rain from 08:00 and on" in ask(day="2027-01-03 08:00")[1]


def test_one_light_hour_is_a_fair_day_with_a_shower(ask, sky):
    sky.set_weather(rain=range(14, 15), mm_an_hour=0.2)
    view, facts = ask(day="tomorrow")
    assert view.summary.startswith("A folding umbrella may help. Showers 14:00–15:00.")
    assert "Mostly clear" in view.summary
    assert "mostly clear" in facts


@pytest.mark.parametrize(
    "arguments", [{}, {"day": "tomorrow"}, {"compare_with": "Svalbard @78.2,15.6"}]
)
def test_polar_night_shows_no_sun(ask, sky, arguments):
    sky.set_weather(day=SUNDAY, cloud=2)
    assert not re.search("[☀🌤⛅🌦]", compact_json(ask(TROMSO, **arguments)[0].card))


@pytest.mark.parametrize(
    ("arguments", "is_far"), [({}, False), ({"days": 16}, True), ({"day": "2027-01-12"}, True)]
)
def test_far_days_are_marked_as_less_certain(ask, arguments, is_far):
    view, facts = ask(**arguments)
    assert ("less certain" in view.summary) is is_far
    assert ("less certain" in compact_json(view.card)) is is_far
    assert ("less_certain" in facts) is is_far


def test_a_thai_weekday_is_not_parted_from_its_word_for_day():
    assert not [text for text in catalogue("th").values() if re.search(r"(?<![่ก])วัน \{da", text)]


def test_hours_that_are_over_are_not_shown():
    forecast = forecast_from(local(OSAKA, "2027-01-04"), temperature={18: 30})
    night = outlook_on(
        forecast, OSAKA, date(2027, 1, 4), local(OSAKA, "2027-01-04 23:59"), range(18, 30)
    )
    assert night.part.clock() == "23:00–06:00"
    assert night.high == 18


def test_a_range_past_midnight_counts_its_small_hours_and_names_its_own_date(clock):
    forecast = forecast_from(local(OSAKA, "2027-01-04"), rain_mm={27: 3})
    for now, when in (
        ("04 12:00", "Mon, Jan 4 22:00 – Tue, Jan 5 05:00"),
        ("05 00:30", "Tue, Jan 5 00:00–05:00"),
    ):
        night = outlook_on(
            forecast, OSAKA, date(2027, 1, 4), local(OSAKA, f"2027-01-{now}"), range(22, 29)
        )
        result = WeatherForecast("celsius", clock(), Outlooks((night,)))
        summary = present(result, Words("en", clock())).summary
        assert summary.startswith("Take an umbrella.")
        assert when in summary


def test_summary_card_and_facts_agree_on_any_weather(clock):
    dice, midnight, words = random.Random(12), local(OSAKA, "2027-01-04"), Words("en", clock())
    for _ in range(400):
        middle, wetness = dice.uniform(-12, 14), dice.choice([0, 0.05, 0.3, 1])
        wet = [hour for hour in range(48) if dice.random() < wetness]
        codes = dice.sample([Sky.RAIN, Sky.SNOW, Sky.SHOWERS, Sky.OVERCAST, Sky.SLEET, None], 2)
        forecast = forecast_from(
            midnight,
            48,
            temperature={hour: middle + dice.uniform(-3, 3) for hour in range(48)},
            feels_like=middle,
            rain_mm={hour: dice.choice([0.1, 2]) for hour in wet},
            rain_chance=dict.fromkeys(wet, dice.choice([30, 90])),
            sky={hour: dice.choice(codes) for hour in wet},
        )
        day = outlook_on(
            forecast, OSAKA, midnight.date(), clock(), dice.choice([None, range(8, 14)])
        )
        about = dice.choice([None, "rain", "snow"])
        result = WeatherForecast("celsius", clock(), Outlooks((day,)), about=about)
        view = present(result, words)
        summary, card = view.summary.lower(), " ".join(texts(view.card)).lower()
        facts = compact_json(result.facts()["days"]).lower()
        for phrase in ("dress for snow", "watch"):
            assert (phrase in card) is (phrase in facts)
            assert phrase not in summary or phrase in card
        assert ("take an umbrella" in card) is bool(re.search(", umbrella", facts))
        assert "take an umbrella" not in summary or "take an umbrella" in card
        if day.sky:
            assert all(day.sky.label in said for said in (summary, card, facts))
        assert all(clock_time in facts for clock_time in re.findall(r"\d\d:\d\d", summary))
        if day.high < -3 and Sky.SLEET not in codes:
            assert not re.search(
                "umbrella|chance of rain|(?<!no )rain (?!radar)", f"{summary} {card} {facts}"
            )
        if "dress for snow" in summary:
            assert not re.search(r"(?<!and )(?<!freezing )rain (from )?(0[6-9]|1|2)", summary)
        if about == "snow":
            assert ("no snow" in summary) is not (day.has_snow or "little snow" in summary)


def test_a_comparison_does_not_praise_a_place_where_it_snows(clock):
    now, day = local(OSAKA, "2027-01-04T09:00"), date(2027, 1, 5)
    midnight = local(OSAKA, "2027-01-04T00:00")
    snow = forecast_from(midnight, sky=Sky.SNOW, temperature=-4, rain_mm={34: 0.3, 35: 0.3})
    rain = forecast_from(midnight, sky=Sky.RAIN, rain_mm=3)
    sides = [
        WeatherForecast("celsius", now, Outlooks((outlook_on(forecast, place, day, now),)))
        for forecast, place in ((rain, OSAKA), (snow, KYOTO))
    ]
    comparison = comparison_of(*sides)
    view = present(comparison, Words("en", clock()))
    assert view.summary.startswith("Kyoto gets less rain or snow.")
    assert "Snow is expected in Kyoto." in view.summary
    assert "👍" not in texts(view.card)
    assert comparison.facts()["snow_in"] == [KYOTO.title]


@pytest.mark.parametrize(
    ("low", "high", "text"), [(-8, 1, "−8…+1°"), (-8, 0, "−8…0°"), (-8, -2, "−8…−2°")]
)
def test_a_russian_range_across_zero_has_a_plus_sign(clock, low, high, text):
    assert temperatures(low, high, Words("ru", clock())) == text


@pytest.mark.parametrize(("rain", "is_folded"), [(NO_RAIN, True), (range(3, 5), False)])
def test_tomorrows_small_hours_take_one_line_if_dry(ask, sky, rain, is_folded):
    sky.set_weather(rain=rain)
    shown = texts(ask(day="tomorrow", hourly=True)[0].card)
    assert any(text.startswith("00:00–06:00") for text in shown) == is_folded
    assert ("01:00" in shown) != is_folded
    assert "06:00" in shown
