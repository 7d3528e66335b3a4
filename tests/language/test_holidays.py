from datetime import date

from language.holidays import holidays_between, lunar_new_year

FIRST, LAST = date(2026, 12, 30), date(2027, 1, 11)


def test_a_range_may_cross_the_new_year():
    expected = {date(2027, 1, 1): "元日", date(2027, 1, 11): "成人の日"}
    assert holidays_between("JP", FIRST, LAST, "ja") == expected


def test_names_fall_back_to_what_the_reader_knows_best():
    assert holidays_between("jp", LAST, LAST, "zh-TW") == {LAST: "成人の日"}
    assert holidays_between("JP", LAST, LAST, "ru") == {LAST: "Coming of Age Day"}


def test_the_open_sea_has_no_holidays():
    assert holidays_between("", FIRST, LAST, "en") == {}
    assert holidays_between("ZZ", FIRST, LAST, "en") == {}


def test_lunar_new_year():
    expected = [date(2026, 2, 17), date(2027, 2, 6), date(2028, 1, 26), date(2029, 2, 13)]
    assert [lunar_new_year(year) for year in range(2026, 2030)] == expected
