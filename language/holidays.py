"""Public holidays, worked out offline by the `holidays` package."""

import csv
import re
from datetime import date
from functools import cache, lru_cache
from pathlib import Path

import holidays

from domain.language import Language

_ENGLISH = "en_US"
_TRADITIONAL = ("zh_TW", "zh_HK", "zh_MO")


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
    return {
        day: name if chosen else _translated(name, country_code, language)
        for day, name in sorted(names.items())
    }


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
