"""Feasts, the end of a month, and dates and hours written as ordinals."""

from datetime import UTC, date, datetime, time

import pytest

from language.dates import clock_time, resolve_days
from language.day_words import UnclearDay

TUESDAY = datetime(2027, 1, 5, 11, tzinfo=UTC)


@pytest.mark.parametrize(
    ("phrase", "first", "last"),
    [
        ("月底", (1, 27), (1, 31)),
        ("end of next month", (2, 24), (2, 28)),
        ("สิ้นเดือน", (1, 27), (1, 31)),
        ("成人の日", (1, 11), (1, 11)),
        ("週明け", (1, 11), (1, 11)),
        ("สงกรานต์", (4, 13), (4, 15)),
        ("Valentine's day", (2, 14), (2, 14)),
        ("на Рождество", (1, 7), (1, 7)),
        ("聖誕節", (12, 25), (12, 25)),
        ("march sixteenth", (3, 16), (3, 16)),
        ("двадцать первого января", (1, 21), (1, 21)),
        ("สิบหก มีนาคม", (3, 16), (3, 16)),
        ("วันที่ 9/1", (1, 9), (1, 9)),
    ],
)
def test_a_named_day_is_its_next_date(phrase, first, last):
    days = resolve_days(phrase, TUESDAY, language="th")
    assert (days.first, days.last) == (date(2027, *first), date(2027, *last))


def test_russian_counts_half_towards_the_next_hour():
    assert clock_time("в полвосьмого вечера") == time(19, 30)
    assert clock_time("полпервого") == time(12, 30)


@pytest.mark.parametrize(
    ("phrase", "day"),
    [
        ("the third Friday of this month", (1, 15)),
        ("下個月第一個週一", (2, 1)),
        ("今月の最後の日曜日", (1, 31)),
        ("last day of next month", (2, 28)),
        ("the twenty second", (1, 22)),
        ("今年の元日", (1, 1)),
        ("December 31 this year", (12, 31)),
    ],
)
def test_a_day_counted_within_its_month_or_year(phrase, day):
    assert resolve_days(phrase, TUESDAY).dates == [date(2027, *day)]


@pytest.mark.parametrize(
    "phrase", ["fifth Monday of this month", "第三金曜日", "this year", "the second", "今年 明天"]
)
def test_a_count_that_names_no_day_is_refused(phrase):
    with pytest.raises(UnclearDay):
        resolve_days(phrase, TUESDAY)


@pytest.mark.parametrize("today", [5, 9, 10])
def test_the_coming_weekend_is_never_the_one_in_progress(today):
    saturday = resolve_days("次の土日", TUESDAY.replace(day=today)).first
    assert saturday == date(2027, 1, 9 if today == 5 else 16)


@pytest.mark.parametrize("phrase", ["between 2 and 5pm", "между 14:00 и 17:00"])
def test_between_is_a_range(phrase):
    assert resolve_days(phrase, TUESDAY).hours == resolve_days("2 to 5pm", TUESDAY).hours
