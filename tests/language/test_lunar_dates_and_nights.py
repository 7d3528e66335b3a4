"""A lunar date is never read as a Gregorian one, and a night can run until morning."""

import random
from datetime import date, datetime, timedelta

import pytest

from language.dates import resolve_days, resolve_moment, until_morning
from language.day_words import UnclearDay

MONDAY = datetime.fromisoformat("2027-01-04T10:00+09:00")
JUNE = datetime.fromisoformat("2027-06-04T10:00+09:00")
LUNAR = (
    *(
        "農曆{m}月{d}日",
        "农历{m}月{d}号",
        "陰曆{m}月{d}",
        "旧暦の{m}月{d}日",
        "農曆{d}號",
        "正月{d}號",
    ),
    *("lunar March {d}", "March {d} in the lunar calendar", "{d} марта по лунному календарю"),
    *("ขึ้น {d} ค่ำ", "農曆{m}月{d}日到28日", "閏{m}月{d}日"),
)


@pytest.mark.parametrize("form", LUNAR)
def test_a_lunar_date_is_refused(form):
    rng = random.Random(1)
    for _ in range(10):
        phrase = form.format(m=rng.randint(1, 12), d=rng.randint(1, 15))
        for read in (resolve_days, lambda day, now: resolve_moment(day, "09:00", now)):
            with pytest.raises(UnclearDay) as refused:
                read(phrase, MONDAY + timedelta(rng.randrange(365)))
            assert refused.value.fault == "lunar", phrase


def test_a_day_with_no_month_is_the_new_years_only_in_its_season():
    assert resolve_days("農曆初三", MONDAY).first == date(2027, 2, 8)
    with pytest.raises(UnclearDay):
        resolve_days("初三", JUNE)


@pytest.mark.parametrize("phrase", ["大年初三", "農曆正月初三", "過年初三", "大年初三到初五"])
def test_a_day_of_the_new_year_is_read_all_year(phrase):
    assert resolve_days(phrase, JUNE).first == date(2028, 1, 28)


@pytest.mark.parametrize("phrase", ["overnight", "ночью", "夜裡", "一晩中", "ทั้งคืน"])
def test_overnight_passes_midnight(phrase):
    assert resolve_days(phrase, MONDAY).hours == range(20, 30)


@pytest.mark.parametrize("phrase", ["tonight", "今夜", "今晚", "คืนนี้", "этой ночью", "overnight"])
def test_at_any_hour_the_night_runs_until_the_next_morning(phrase):
    for hour in range(24):
        now = MONDAY.replace(hour=hour)
        days = until_morning(resolve_days(phrase, now), phrase, now)
        assert days.hours.stop == (8 if hour < 4 else 32)


@pytest.mark.parametrize(
    "phrase", ["", "tomorrow", "this evening", "tonight at 9", "今晚8點到11點"]
)
def test_other_hours_stay_as_asked(phrase):
    days = resolve_days(phrase, MONDAY)
    assert until_morning(days, phrase, MONDAY) == days
