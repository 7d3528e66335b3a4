import re
from datetime import date, timedelta

import pytest

from domain.language import LANGUAGES
from language.holidays import holidays_between, lunar_new_year

FIRST, LAST = date(2026, 12, 30), date(2027, 1, 11)


def test_a_range_may_cross_the_new_year():
    expected = {date(2027, 1, 1): "元日", date(2027, 1, 11): "成人の日"}
    assert holidays_between("JP", FIRST, LAST, "ja") == expected


def test_names_are_in_the_readers_language():
    assert holidays_between("jp", LAST, LAST, "zh-TW") == {LAST: "成人之日"}
    assert holidays_between("JP", LAST, LAST, "ru") == {LAST: "День совершеннолетия"}


@pytest.mark.parametrize("language", ["zh-TW", "zh-CN", "ja", "ru"])
@pytest.mark.parametrize("country", ["JP", "TW", "TH"])
def test_the_main_countries_have_no_english_left(country, language):
    names = holidays_between(country, date(2027, 1, 1), date(2032, 12, 31), language).values()
    assert [name for name in names if re.search("[a-z]", name)] == []


@pytest.mark.parametrize("language", ["zh-TW", "ja"])
def test_english_is_used_rather_than_another_han_language(language):
    day = date(2027, 1, 7)
    assert holidays_between("RU", day, day, language) == holidays_between("RU", day, day, "en")


def test_the_open_sea_has_no_holidays():
    assert holidays_between("", FIRST, LAST, "en") == {}
    assert holidays_between("ZZ", FIRST, LAST, "en") == {}


def test_lunar_new_year():
    expected = [date(2026, 2, 17), date(2027, 2, 6), date(2028, 1, 26), date(2029, 2, 13)]
    assert [lunar_new_year(year) for year in range(2026, 2030)] == expected


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("country", ["TW", "CN"])
def test_only_the_day_before_lunar_new_year_is_its_eve(country, language):
    for year in range(2025, 2045):
        eve = lunar_new_year(year) - timedelta(1)
        names = holidays_between(country, date(year, 1, 1), date(year, 3, 1), language)
        assert [day for day, name in names.items() if name == names[eve]] == [eve]


@pytest.mark.parametrize(
    ("day", "name"),
    [
        (date(2027, 2, 4), "小年夜"),
        (date(2027, 2, 5), "農曆除夕"),
        (date(2027, 2, 9), "春節（補假）"),
        (date(2029, 2, 16), "小年夜（補假）"),
        (date(2030, 2, 6), "農曆除夕（補假）"),
    ],
)
def test_the_days_around_lunar_new_year_are_named_as_what_they_are(day, name):
    assert holidays_between("TW", day, day, "zh-TW") == {day: name}
