"""Public holidays, worked out offline by the `holidays` package."""

import csv
import re
from datetime import date, timedelta
from functools import cache, lru_cache
from pathlib import Path

import holidays

from domain.language import Language

_ENGLISH = "en_US"
_TRADITIONAL = ("zh_TW", "zh_HK", "zh_MO")
_DAY_BEFORE_EVE = "Day before Chinese New Year's Eve"
_SATURDAY = 5


def holidays_between(
    country_code: str, first: date, last: date, language: Language
) -> dict[date, str]:
    """Return nationwide holidays by date, both ends included. An unknown country has none."""
    return {
        day: name
        for year in range(first.year, last.year + 1)
        for day, name in _holidays_of(country_code.upper(), year, language).items()
        if first <= day <= last
    }


def lunar_new_year(year: int) -> date:
    days = _holidays_of("TW", year, "en")
    return next(day for day, name in days.items() if "Chinese New Year" in name.split("; "))


@lru_cache(256)
def _holidays_of(country_code: str, year: int, language: Language) -> dict[date, str]:
    try:
        offered = holidays.country_holidays(country_code).supported_languages
    except NotImplementedError:
        return {}
    wanted = _TRADITIONAL if language == "zh-TW" else (language.replace("-", "_"),)
    chosen = next((each for each in wanted if each in offered), None)
    names = holidays.country_holidays(country_code, years=year, language=chosen or _ENGLISH)
    days = {
        day: name if chosen else _translated(name, country_code, language)
        for day, name in sorted(names.items())
    }
    return _with_one_eve(days, language) if country_code == "TW" else days


def _with_one_eve(days: dict[date, str], language: Language) -> dict[date, str]:
    """Rename Taiwan's day off before Lunar New Year's Eve, which the package calls the Eve too."""
    pairs = (day for day in days if days[day] == days.get(day + timedelta(1)))
    first = next(pairs, None)
    if not first or "Eve" not in holidays.country_holidays("TW", language=_ENGLISH)[first]:
        return days
    eve, name = days[first], _translated(_DAY_BEFORE_EVE, "TW", language)
    renamed = [first]
    if first.weekday() >= _SATURDAY:  # The first day given in lieu is then for this one.
        renamed += [day for day in days if eve in days[day] and days[day] != eve][:1]
    return days | {day: days[day].replace(eve, name) for day in renamed}


def _translated(name: str, country_code: str, language: Language) -> str:
    """Translate each part of "Labor Day (observed); National Day" that our own table has."""

    def part(found: re.Match[str]) -> str:
        row = _own_names().get((country_code, found[0])) or _own_names().get(("", found[0]), {})
        return row.get(language) or found[0]

    return re.sub(r"[^;() ][^;()]*[^;() ]", part, name)


@cache
def _own_names() -> dict[tuple[str, str], dict[str, str]]:
    lines = Path(__file__).with_name("holiday_names.txt").read_text("utf-8").splitlines()
    return {(row["country"], row["en"]): row for row in csv.DictReader(lines[1:], delimiter="|")}
