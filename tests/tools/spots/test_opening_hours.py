from datetime import date, datetime

import pytest

from tools.spots.opening_hours import Hours

MONDAY = date(2027, 1, 4)


def hours(*periods):
    ends = [[datetime.fromisoformat(f"2027-01-{end}") for end in each] for each in periods]
    return Hours(True, periods=tuple(map(tuple, ends)))


@pytest.mark.parametrize(
    ("given", "day", "spans"),
    [
        (hours(("05T11:00", "05T14:00"), ("05T17:00", "05T21:00")), 5, "11:00–14:00 17:00–21:00"),
        (hours(("05T18:00", "06T02:00")), 5, "18:00–02:00"),
        (hours(("05T18:00", "06T02:00")), 6, ""),
        (hours(("05T18:00", "06T00:00")), 5, "18:00–24:00"),
        (hours(("04T00:00", "10T23:59")), 7, "00:00–24:00"),
        (hours(("05T09:00", "05T17:00")), 10, ""),
    ],
)
def test_a_days_openings(given, day, spans):
    assert given.on(date(2027, 1, day), MONDAY) == spans.split()


def test_a_day_that_is_not_listed_is_unknown_and_not_closed():
    assert hours(("05T09:00", "05T17:00")).on(date(2027, 1, 11), MONDAY) is None
    assert hours().on(MONDAY, MONDAY) is None
