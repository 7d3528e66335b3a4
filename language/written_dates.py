"""Reads a date that is written in numbers: their order, the era, and the year if it has none."""

from datetime import date, timedelta

from domain.language import Language
from language.day_words import UnclearDay

DATES = ("year_month_day", "dotted", "slashed", "day_month", "month_day")
MAX_YEARS_AWAY = 10
MONTH_COMES_FIRST: dict[Language, bool] = {
    "zh-TW": True,
    "zh-CN": True,
    "ja": True,
    "th": False,
    "ru": False,
}
RECENT = timedelta(14)
"""A date with no year that passed this recently means the past one, not next year's."""
# Offsets to a common-era year: none, Buddhist, Republic of China, two-digit common and Buddhist.
_ERA_SHIFTS = (0, -543, 1911, 2000, 2500 - 543)


def written_date(
    kind: str, numbers: tuple[int, ...], today: date, language: Language | None, after: date | None
) -> date:
    """Return the date. With no year it is the first from `after`, or from a little before today."""
    if kind in ("year_month_day", "dotted") and numbers[0] > 31:
        kind, numbers = "month_day", (*numbers[1:], numbers[0])
    elif kind == "dotted" or numbers[-1] > 2400:  # Only day-first writers use these.
        kind = "day_month"
    month, day, *year = numbers
    if kind == "day_month" or (kind != "month_day" and not _is_month_first(month, day, language)):
        month, day = day, month
    if year:
        return date(_common_year(year[0], today), month, day)
    earliest = after or today - RECENT
    has_passed = (month, day) < (earliest.month, earliest.day)
    return date(earliest.year + has_passed, month, day)


def _is_month_first(first: int, second: int, language: Language | None) -> bool:
    if first == second or max(first, second) > 12:
        return first <= second
    if language not in MONTH_COMES_FIRST:
        written = f"{first}/{second}"
        raise UnclearDay("two_ways", f"{written} can be read two ways.", written)
    return MONTH_COMES_FIRST[language]


def _common_year(written: int, today: date) -> int:
    years = (written + shift for shift in _ERA_SHIFTS)
    near = [year for year in years if abs(year - today.year) <= MAX_YEARS_AWAY]
    if not near:
        raise UnclearDay("too_far", f"The year must be within {MAX_YEARS_AWAY} years of now.")
    return near[0]
