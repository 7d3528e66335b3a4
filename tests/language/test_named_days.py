"""Feasts, the end of a month, and dates and hours written as ordinals."""

from datetime import UTC, date, datetime, time

import pytest

from language.dates import clock_time, resolve_days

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
