from dataclasses import asdict
from datetime import date

import pytest

from domain.chat import Preferences, Turn
from domain.dialogue import compact_json
from domain.results import BadArguments, Unavailable
from domain.taps import decode_tap
from domain.trip import Stop, Trip
from simulator.standins.met_norway import MetNorwayStandIn
from simulator.standins.open_meteo import (
    OpenMeteoAirStandIn,
    OpenMeteoArchiveStandIn,
    OpenMeteoStandIn,
)
from store.tables import changes
from tests.support.weather import DELHI, KYOTO, NO_RAIN, OSAKA, TAIPEI, TORONTO
from tools.weather.cards.comparison import compare
from tools.weather.cards.parts import day_rows
from tools.weather.results import TimeHasPassed
from tools.weather.tool import get_current_weather, get_weather_forecast
from views.view import present
from views.wording import Words

SUNDAY, MONDAY, WEDNESDAY = date(2027, 1, 3), date(2027, 1, 4), date(2027, 1, 6)
KANSAI = Trip((Stop(OSAKA, MONDAY), Stop(KYOTO, WEDNESDAY)), date(2027, 1, 8))


@pytest.fixture(autouse=True)
def sky(standins):
    """Dry, and 5 to 15 degrees, until a test says otherwise."""
    for kind in (MetNorwayStandIn, OpenMeteoStandIn):
        standins[kind].set_weather(rain=NO_RAIN, low=5, high=15, cloud=0, mm_an_hour=2)
    return standins[OpenMeteoStandIn]


@pytest.fixture
def now(kit):
    return lambda place=OSAKA, **more: kit.run(
        "get_current_weather", location=place.reference, **more
    )


@pytest.fixture
def forecast(kit):
    return lambda place=OSAKA, **more: kit.run(
        "get_weather_forecast", location=getattr(place, "reference", place), **more
    )


@pytest.fixture
def view(clock):
    return lambda result: present(result, Words("en", clock()))


def labels(view):
    return [button["label"] for button in view.buttons if button]


def test_now_says_when_the_rain_starts_and_offers_indoor_sights(now, sky, view):
    sky.set_weather(day=date(2027, 1, 2), rain=range(20, 22))
    result = now()
    assert view(result).summary.startswith("Take an umbrella. Rain 20:00–22:00.\nOsaka, Japan, Sat")
    assert labels(view(result)) == ["Hourly", "Tomorrow", "This week", "Indoor sights"]
    assert result.facts()["local_time"] == "2027-01-02 Sat 18:00"


def test_rain_falling_now_calls_for_an_umbrella_whatever_the_hours_say(now, sky, view):
    hours = {"time": ["2027-01-02T09:00"] * 24, "temperature_2m": [9] * 24}
    current = {"temperature_2m": 8, "weather_code": 61}
    hours["precipitation"] = [0] * 24
    sky.replies({"utc_offset_seconds": 0, "current": current, "hourly": hours})
    assert view(now()).summary.startswith("Take an umbrella. Rain until 19:00.")


def test_one_fetch_serves_now_hours_and_days_in_either_unit(now, forecast, sky):
    now(), forecast(hourly=True), forecast(days=16, unit="fahrenheit")
    assert len(sky.requests) == 1


def test_units_follow_the_chat_unless_asked_for(kit, forecast, view):
    asked = forecast(day="tomorrow", unit="fahrenheit")
    assert asked.units == "fahrenheit"
    assert "41–59°F" in view(asked).summary
    assert "41 to 59°" in asked.facts()["days"]["2027-01-03 Sun"]
    kit.change_chat(preferences=Preferences(units="fahrenheit"))
    assert (forecast().units, forecast(unit="celsius").units) == ("fahrenheit", "celsius")


def saved_units(kit):
    return kit.context.store.chats.load(kit.chat.id)[0].units


@pytest.mark.parametrize(
    "question", ["Osaka in °F", "大阪天氣 華氏", "Осака по Фаренгейту", "ＯＳＡＫＡ ℉"]
)
def test_asking_in_fahrenheit_is_remembered_once_and_said(kit, now, forecast, view, question):
    kit.question = question
    for result in (now(unit="fahrenheit"), forecast(unit="fahrenheit")):
        assert view(result).notice == "I will use °F from now on."
        assert "Use °C" in labels(view(result))
    assert saved_units(kit) == "fahrenheit"
    with kit.context.store.chats.engine.connect() as connection:
        assert len(connection.execute(changes.select()).all()) == 1


@pytest.mark.parametrize(("saved", "asked"), [("fahrenheit", "celsius"), ("celsius", "fahrenheit")])
def test_a_saved_unit_is_not_changed_by_a_question(kit, now, view, saved, asked):
    kit.context.rows.set_preferences(units=saved)
    kit.change_chat(preferences=Preferences(units=saved))
    kit.question = f"Osaka weather in {asked}"
    result = now(unit=asked)
    assert result.units == asked
    assert view(result).notice == ""
    assert saved_units(kit) == saved


@pytest.mark.parametrize(
    "question", ["", "Osaka weather", "weather at the 3F terrace", "in C and F"]
)
def test_a_unit_that_the_user_did_not_choose_is_not_remembered(kit, now, question):
    kit.question = question
    now(unit="fahrenheit")
    assert saved_units(kit) == "celsius"


@pytest.mark.parametrize("phrase", ["this week", "這週", "今週", "на этой неделе", "สัปดาห์นี้"])
def test_this_week_typed_is_what_the_button_gives(forecast, phrase):
    assert [day.day for day in forecast(day=phrase).days] == [day.day for day in forecast().days]


@pytest.mark.parametrize("phrase", ["this weekend", "2027-01-02 to 2027-01-03"])
def test_other_ranges_that_end_on_sunday_are_kept(forecast, phrase):
    assert len(forecast(day=phrase).days) == 2


def test_a_pins_own_marker_is_not_doubled(forecast, view):
    shown = view(forecast("📍 @34.6,135.4", days=2, day="tomorrow"))
    rows = day_rows(
        forecast(days=1).days + forecast("📍 Inn @34.6,135.4", days=1).days, Words("en", None)
    )
    assert "📍 📍" not in compact_json([shown.card, rows])


def test_air_quality_is_fetched_only_when_asked_for(now, standins, view):
    air = standins[OpenMeteoAirStandIn]
    air.replies({"current": {"us_aqi": 160, "pm2_5": None}})
    assert "air_quality" not in now().facts()
    assert not air.requests
    result = now(air_quality=True)
    assert result.facts()["air_quality"] == {"us_aqi": 160, "level": "unhealthy"}
    assert view(result).summary.startswith("Unhealthy air (US AQI 160).")


@pytest.mark.parametrize(("body", "status"), [("down", 503), ({"current": {"us_aqi": None}}, 200)])
def test_missing_air_quality_costs_only_itself_and_is_said(now, standins, view, body, status):
    standins[OpenMeteoAirStandIn].replies(body, status)
    result = now(air_quality=True)
    assert result.facts()["air_quality"] == "unavailable"
    assert view(result).card
    assert view(result).notice == "Air quality is unavailable right now."


def test_the_default_is_the_coming_week_with_its_wet_days_named(forecast, sky, view):
    sky.set_weather(day=WEDNESDAY, rain=range(14, 24))
    result = forecast()
    assert list(result.facts()["days"])[::6] == ["2027-01-02 Sat", "2027-01-08 Fri"]
    assert "rain 14:00–24:00" in result.facts()["days"]["2027-01-06 Wed"]
    assert view(result).summary.startswith("Take an umbrella on Wed, Jan 6.")


def test_sixteen_days_are_told_briefly_with_their_holidays(forecast):
    facts = forecast(days=16).facts()
    assert len(facts["days"]) == 16
    assert facts["public_holidays"] == {"2027-01-11 Mon": "Coming of Age Day"}
    assert len(compact_json(facts)) < 1700


def test_rain_only_in_the_small_hours_needs_no_umbrella(forecast, sky, view):
    sky.set_weather(rain=range(1, 4))
    summary = view(forecast(day="tomorrow")).summary
    assert summary.startswith("No umbrella needed in the daytime. Rain 01:00–04:00.")


def test_a_part_of_the_day_is_judged_by_itself(forecast, sky, view):
    sky.set_weather(rain=range(8, 12))
    assert forecast(day="tomorrow evening").days[0].verdict == "dry"
    result = forecast(day="2027-01-07 08:00")
    assert "Thu, Jan 7 08:00: Rain 8°C (feels like" in view(result).summary


def test_hourly_with_no_day_runs_through_the_night(forecast, sky, view):
    sky.set_weather(day=SUNDAY, rain=range(7, 9))
    result = forecast(hourly=True)
    assert [hour.start.hour for hour in result.days[0].hours] == [*range(18, 24), *range(18)]
    assert "Rain 07:00–09:00 the next day." in view(result).summary


def test_days_are_those_of_the_destination(forecast, clock):
    clock.set("2027-01-03T09:00+08:00")
    assert forecast(TORONTO, day="tomorrow").days[0].day == SUNDAY
    assert forecast(TAIPEI, day="tomorrow").days[0].day == MONDAY


def test_a_cached_forecast_moves_on_at_midnight(forecast, now, sky, clock):
    clock.set("2027-01-02T23:50+09:00")
    assert forecast().days[0].day == date(2027, 1, 2)
    clock.advance(minutes=15)
    assert (forecast().days[0].day, now().today.day) == (SUNDAY, SUNDAY)
    assert len(sky.requests) == 1


@pytest.mark.parametrize("day", ["2027-01-01", "2027-01-02 08:00"])
def test_the_past_is_said_to_be_past(forecast, sky, view, day):
    result = forecast(day=day)
    assert isinstance(result, TimeHasPassed)
    assert "has passed in Osaka" in view(result).summary
    assert not sky.requests


@pytest.mark.parametrize("arguments", [{"days": 0}, {"days": 17}, {"day": "2027-02-30"}])
def test_impossible_days_are_refused(forecast, arguments):
    assert isinstance(forecast(**arguments), BadArguments)


def test_a_trip_gives_each_day_that_days_city(kit, forecast, sky, view):
    kit.change_chat(preferences=Preferences(trip=KANSAI))
    sky.set_weather(KYOTO, low=-1, high=6)
    result = forecast("trip")
    assert [day.place.name for day in result.days] == ["Osaka"] * 2 + ["Kyoto"] * 3
    assert "-1 to 6°" in result.facts()["days"]["2027-01-06 Wed Kyoto"]
    assert "Osaka → Kyoto" in view(result).summary
    assert len(sky.requests) == 2


@pytest.mark.parametrize(("talked_about", "meant"), [(OSAKA, "Kyoto"), (TAIPEI, "Taipei")])
def test_there_follows_the_trip_unless_the_talk_has_left_it(
    kit, forecast, clock, talked_about, meant
):
    turn = Turn("?", "!", clock(), places=(talked_about,))
    kit.change_chat(preferences=Preferences(trip=KANSAI), turns=(turn,))
    assert forecast("there", day="2027-01-06").days[0].place.name == meant


def test_one_failed_city_costs_only_its_own_days(kit, forecast, now, sky, standins, view):
    kit.change_chat(preferences=Preferences(trip=KANSAI))
    now(OSAKA)
    for service in (sky, standins[MetNorwayStandIn]):
        service.replies("down", 503)
    result = forecast("trip")
    assert len(result.days) == 2
    assert "Kyoto on Wed, Jan 6 – Fri, Jan 8 is unavailable" in view(result).notice


def test_far_dates_get_past_years_labelled_as_such(forecast, sky, standins, view):
    archive = standins[OpenMeteoArchiveStandIn]
    archive.set_weather(low=-8, high=-1, rain=range(5), mm_an_hour=1)
    result = forecast(day="2027-02-06", days=5)
    figures = result.facts()["places"][0]["past_years"]
    assert (figures["years"], figures["average_low"]) == ("2022-2026", -8)
    assert figures["days_with_snow"] == "100%"
    assert view(result).summary.startswith("In past years, Osaka")
    assert view(result).notice == "No forecast reaches Sat, Feb 6 – Wed, Feb 10 yet for Osaka."
    forecast(day="2027-02-06", days=5)
    assert (len(sky.requests), len(archive.requests)) == (0, 5)


def test_far_dates_with_no_archive_give_no_figures(forecast, standins, view):
    standins[OpenMeteoArchiveStandIn].replies("down", 503)
    shown = view(forecast(day="2028-02-29"))
    assert shown.card is None
    assert "No forecast reaches" in shown.notice
    assert "could not be fetched" in shown.notice


def test_a_range_partly_beyond_says_which_part(forecast, view):
    result = forecast(day="2027-01-16", days=5)
    assert [day.day.day for day in result.days] == [16, 17]
    assert view(result).notice == "No forecast reaches Mon, Jan 18 – Wed, Jan 20 yet for Osaka."
    assert "Past years" in labels(view(result))


@pytest.mark.parametrize("place", [OSAKA, DELHI])
def test_met_norway_answers_with_its_own_credit_and_no_invented_chance(
    now, forecast, sky, view, place
):
    sky.runs_out_of_quota()
    week = forecast(place)
    assert len(week.days) == 7
    assert view(week).notice == ""
    assert "Data from MET Norway" in compact_json(view(now(place)).card)
    assert "chance" not in compact_json(week.facts())
    assert "approximate" in week.facts()["days"]["2027-01-08 Fri"]


def test_an_old_forecast_tells_its_age(now, forecast, sky, standins, clock, view):
    now()
    for service in (sky, standins[MetNorwayStandIn]):
        service.replies("down", 503)
    clock.advance(hours=11)
    assert now().conditions.temperature == 5
    for result in (now(), forecast()):
        assert "fetched 11 hours ago" in view(result).notice
        assert "11 hours ago" in compact_json(view(result).card)
        assert "660 minutes old" in result.facts()["caution"]
    failure = forecast(TAIPEI, day="tomorrow")
    assert isinstance(failure, Unavailable)
    assert "cwa.gov.tw" in failure.link


def test_a_comparison_works_out_the_differences(forecast, sky, view):
    sky.set_weather(TAIPEI, low=15, high=22.4, rain=range(9, 15))
    result = forecast(day="2027-01-04", compare_with=TAIPEI.reference)
    facts = result.facts()
    assert facts["drier"] == "Osaka, Japan"
    assert facts["high"] == "Taipei, Taiwan is 7° warmer"
    assert facts["low"] == "Taipei, Taiwan is 10° warmer"
    assert view(result).summary.startswith("Osaka is drier. Taipei is 7° warmer.")


@pytest.mark.parametrize(
    ("osaka", "kyoto", "opening"),
    [
        (NO_RAIN, NO_RAIN, "A tie: both stay dry."),
        (range(8, 16), range(9, 16), "A tie: the rain is much the same. Take an umbrella"),
        (range(8, 16), range(9, 11), "Kyoto is drier. Take an umbrella either way."),
        (range(5), range(12, 14), "Osaka is drier."),
    ],
)
def test_which_is_drier(forecast, sky, view, osaka, kyoto, opening):
    sky.set_weather(OSAKA, rain=osaka)
    sky.set_weather(KYOTO, rain=kyoto)
    assert view(forecast(day="tomorrow", compare_with=KYOTO.reference)).summary.startswith(opening)


def test_places_a_day_apart_are_compared_on_the_days_they_share(forecast, clock):
    clock.set("2027-01-03T09:00+08:00")
    result = forecast(TORONTO, days=3, compare_with=TAIPEI.reference)
    assert [day.day for day in result.first.days] == [SUNDAY, MONDAY]
    assert [day.day for day in result.second.days] == [SUNDAY, MONDAY]


def test_two_calls_merge_only_when_they_are_about_the_same_times(now, forecast, clock):
    words, osaka = Words("en", clock()), forecast(day="tomorrow")
    assert compare(osaka, forecast(KYOTO, day="tomorrow"), words).summary.startswith("A tie")
    assert "next 12 hours" in compare(now(), now(KYOTO), words).summary
    others = (osaka, now(KYOTO), forecast(KYOTO), forecast(KYOTO, day="tomorrow evening"), None)
    assert [compare(osaka, other, words) for other in others] == [None] * 5


def test_a_button_tapped_days_later_still_means_its_own_date(kit, forecast, view, clock):
    hourly = decode_tap(view(forecast(day="2027-01-06")).buttons[0]["data"])
    clock.advance(days=2)
    result = get_weather_forecast.run(kit.context, get_weather_forecast.parse(hourly.arguments))
    assert (result.is_hourly, result.days[0].day) == (True, WEDNESDAY)
    assert result.days[0].place.name == "Osaka"


def test_the_schemas_keep_to_their_share_of_the_prompt():
    assert len(compact_json(asdict(get_current_weather.spec))) <= 430
    assert len(compact_json(asdict(get_weather_forecast.spec))) <= 720
