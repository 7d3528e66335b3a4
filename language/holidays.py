"""Public holidays, worked out offline by the `holidays` package."""

from datetime import date
from functools import lru_cache

import holidays

from domain.language import HAN_LANGUAGES, Language

_ENGLISH = "en_US"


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
    # Readers of Chinese or Japanese understand each other's names better than English ones.
    related = HAN_LANGUAGES if language in HAN_LANGUAGES else ()
    wanted = (each.replace("-", "_") for each in (language, *related))
    chosen = next((each for each in wanted if each in offered), _ENGLISH)
    names = holidays.country_holidays(country_code, years=year, language=chosen)
    return dict(sorted(names.items()))
