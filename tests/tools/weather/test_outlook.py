import random
from datetime import UTC, date, timedelta

import pytest

from domain.place import Place
from tests.support.weather import OSAKA, TORONTO, TROMSO, forecast_from, local
from tools.weather.daylight import daylight_on
from tools.weather.forecast import Sky
from tools.weather.history import same_dates_before
from tools.weather.outlook import outlook_on
from tools.weather.units import degrees, depth

MIDNIGHT = local(OSAKA, "2027-01-04")


def monday(now="2027-01-03 12:00", hours=None, **changes):
    forecast = forecast_from(MIDNIGHT, **changes)
    return outlook_on(forecast, OSAKA, MIDNIGHT.date(), local(OSAKA, now), hours)


def during(hours, value):
    return dict.fromkeys(hours, value)


def test_one_dry_hour_does_not_end_a_spell_but_two_do():
    day = monday(rain_mm=during([9, 10, 12, 15, 16], 1))
    assert [spell.clock() for spell in day.spells] == ["09:00–13:00", "15:00–17:00"]
    assert (day.verdict, day.rain_mm) == ("wet", 5)


@pytest.mark.parametrize(
    ("changes", "verdict"),
    [
        ({}, "dry"),
        ({"rain_mm": {14: 0.2}}, "maybe"),
        ({"rain_chance": {14: 40}}, "maybe"),
        ({"rain_chance": {14: 70}}, "wet"),
        ({"rain_mm": during(range(10, 20), 0.1)}, "wet"),
        ({"rain_mm": during(range(1, 4), 5)}, "dry"),
        ({"rain_mm": None, "rain_chance": None}, "unknown"),
    ],
)
def test_whether_an_umbrella_is_needed(changes, verdict):
    assert monday(**changes).verdict == verdict


def test_rain_that_is_over_does_not_count_but_the_mornings_low_does():
    day = monday("2027-01-04 15:20", rain_mm=during(range(8, 15), 2), temperature={5: 3})
    assert (day.verdict, day.rain_mm, day.low) == ("dry", 0, 3)
    assert day.hours[0].start.hour == 15


def test_one_hour_of_thunder_marks_the_day_but_does_not_name_the_whole_spell():
    day = monday(rain_mm=1, sky=during(range(24), Sky.RAIN) | {15: Sky.THUNDERSTORM})
    assert (day.sky, day.spells[0].sky) == (Sky.THUNDERSTORM, Sky.RAIN)


def test_missing_figures_stay_missing():
    day = monday(rain_mm=None, rain_chance=None, uv=None, feels_like=None, wind_kmh=None, sky=None)
    assert {day.rain_mm, day.rain_chance, day.uv, day.feels_low, day.sky, day.best_hours} == {None}
    assert monday(temperature=during(range(10, 24), None)) is None


def test_best_hours_are_the_most_comfortable_dry_daylight():
    warm = during(range(12, 15), 20)
    assert monday(feels_like=warm).best_hours.clock() == "12:00–15:00"
    assert monday(feels_like=warm, rain_mm=during(range(10, 24), 1)).best_hours.end.hour == 10
    assert monday("2027-01-04 14:30", feels_like=warm).best_hours.clock() == "15:00–17:00"
    assert monday("2027-01-04 18:00").best_hours is None
    assert monday(feels_like=41).best_hours is None


@pytest.mark.parametrize(
    ("changes", "is_icy"),
    [
        ({"temperature": -3}, False),
        ({"temperature": {7: -1}, "rain_mm": {2: 1}}, True),
        ({"temperature": {7: -1}, "rain_mm": {15: 1}}, False),
        ({"temperature": 3, "rain_mm": 1}, False),
        ({"sky": {9: Sky.FREEZING_RAIN}}, True),
    ],
)
def test_ice_needs_both_frost_and_water(changes, is_icy):
    assert monday(**changes).may_be_icy is is_icy


@pytest.mark.parametrize(("day", "length"), [(date(2027, 3, 14), 23), (date(2027, 11, 7), 25)])
def test_a_day_with_a_clock_change_has_its_real_length(day, length):
    eve = local(TORONTO, str(day - timedelta(1)))
    outlook = outlook_on(forecast_from(eve, rain_mm=1), TORONTO, day, eve)
    assert (len(outlook.hours), outlook.rain_mm, outlook.part) == (length, length, None)


def test_polar_night_and_day():
    night, day = (daylight_on(TROMSO, date(2027, month, 2)) for month in (1, 7))
    assert (night.sunrise, night.sunset, day.sunrise, day.sunset) == (None,) * 4
    assert not night.is_light(local(TROMSO, "2027-01-02 12:00"))
    assert day.is_light(local(TROMSO, "2027-07-02 01:00"))


def test_a_sun_that_sets_after_midnight_is_up_in_the_evening():
    reykjavik = Place(64.15, -21.94, "Reykjavik", "Atlantic/Reykjavik")
    daylight = daylight_on(reykjavik, date(2027, 6, 21))
    assert daylight.is_light(local(reykjavik, "2027-06-21 22:00"))
    assert not daylight.is_light(local(reykjavik, "2027-06-21 01:30"))


def test_any_weather_gives_a_consistent_outlook():
    dice = random.Random(7)
    for _ in range(200):
        place = dice.choice([OSAKA, TORONTO, TROMSO])
        start = local(place, "2027-01-01") + timedelta(dice.randrange(365))
        now = start.astimezone(UTC) + timedelta(minutes=dice.randrange(22 * 60))
        rain = {hour: dice.choice([0, 0, 0, 0, 0.3, 4, None]) for hour in range(72)}
        warmth = {hour: dice.uniform(-10, 30) for hour in range(72)}
        forecast = forecast_from(start, rain_mm=rain, temperature=warmth)
        day = outlook_on(forecast, place, start.date(), now)
        assert all(hour.start.date() == day.day and hour.end > now for hour in day.hours)
        for hour in day.hours:
            assert day.low <= hour.temperature <= day.high
            assert not hour.rain_mm or any(s.start <= hour.start <= s.end for s in day.spells)
            if (best := day.best_hours) and best.start <= hour.start < best.end:
                assert hour.rain_mm == 0 and hour.start >= now


def test_past_years_cover_a_week_around_the_29th_of_february():
    spans = same_dates_before(date(2028, 2, 29), date(2028, 2, 29), today=date(2027, 1, 2))
    assert [start.year for start, _ in spans] == [2026, 2025, 2024, 2023, 2022]
    assert spans[0] == (date(2026, 2, 25), date(2026, 3, 3))
    assert spans[2] == (date(2024, 2, 26), date(2024, 3, 3))


def test_past_years_leave_out_days_the_archive_does_not_have_yet():
    spans = same_dates_before(date(2027, 12, 30), date(2028, 1, 2), today=date(2027, 1, 2))
    assert [end.year for _, end in spans] == [2026, 2025, 2024, 2023, 2022]


def test_rounding():
    assert [degrees(c, "celsius") for c in (-0.4, 2.5, 3.5)] == [0, 3, 4]
    assert [degrees(c, "fahrenheit") for c in (-40, 0, 37)] == [-40, 32, 99]
    assert [depth(mm, "fahrenheit") for mm in (0, 0.1, 25.4)] == [0, 0.01, 1]
