"""Public holidays, worked out offline by the `holidays` package."""

from datetime import date
from functools import lru_cache

import holidays

from domain.language import Language

_ENGLISH = "en_US"
# People who read one of these make more of the others' names than of English ones.
_HAN_LANGUAGES = ("zh_TW", "zh_CN", "ja")


def holidays_between(
    country_code: str, first: date, last: date, language: Language
) -> dict[date, str]:
    """Nationwide holidays in date order, both ends included. None for an unknown country."""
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
    own = language.replace("-", "_")
    wanted = (own, *(_HAN_LANGUAGES if own in _HAN_LANGUAGES else ()))
    chosen = next((each for each in wanted if each in offered), _ENGLISH)
    return dict(
        sorted(holidays.country_holidays(country_code, years=year, language=chosen).items())
    )
