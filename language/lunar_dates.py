"""Reads the days of the Lunar New Year. Any other lunar date is refused, as none is converted."""

from datetime import date, timedelta

from language.day_words import Meanings, UnclearDay
from language.holidays import lunar_new_year
from language.written_dates import RECENT

# Every lunar month has a 初三. Only this near the New Year does it need no month.
_SEASON = timedelta(40)
_FESTIVAL = timedelta(4)


def narrowed_to_new_year(named: Meanings) -> Meanings:
    """Return the meanings with 過年初三 as one day. Raises UnclearDay for another lunar date."""
    named = dict(named)
    if "by_moon" in named:
        del named["by_moon"]
        if not any(kind.startswith("lunar") for kind in named):
            raise _not_converted()
    if "lunar_new_year" in named and "lunar_day" in named:
        named["lunar_first_month"] = named.pop("lunar_day")
    if named.keys() & {"lunar_first_month", "lunar_eve"}:
        named.pop("lunar_new_year", None)
    return named


def lunar_days(
    kind: str, numbers: tuple[int, ...], today: date, after: date | None
) -> tuple[date, date]:
    """Return the first and last date. If they end a range, `after` is the range's start."""
    new_years = map(lunar_new_year, (today.year, today.year + 1))
    new_year = next(day for day in new_years if day + RECENT >= today)
    if kind == "lunar_new_year":
        return new_year, new_year + _FESTIVAL
    if kind == "lunar_day" and new_year - (after or today) > _SEASON:
        raise _not_converted()
    day = new_year + timedelta(numbers[0] - 1 if numbers else -1)
    return day, day


def _not_converted() -> UnclearDay:
    return UnclearDay("lunar", "Lunar dates are not converted. Ask for the Gregorian date.")
