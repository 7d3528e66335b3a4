"""Cleans up setting values as people paste them: quotes, spaces, letter case and separators."""

import re
import unicodedata
from typing import Any, get_args

from pydantic import BeforeValidator

_QUOTES = ('""', "''", "“”", "‘’")
_FREE_TEXT = {
    "bot_name",
    "bot_persona",
    "bot_greeting",
    "bot_suggestions",
    "facts_file",
    "plugins_file",
}


def clean_values(values: dict[str, Any]) -> dict[str, Any]:
    """Drop the spaces and quotes that dashboards keep; a blank value counts as unset."""
    cleaned = {
        name: _clean(name, value) if isinstance(value, str) else value
        for name, value in values.items()
    }
    return {name: value for name, value in cleaned.items() if value != ""}


def _clean(name: str, value: str) -> str:
    value = (value if name in _FREE_TEXT else unicodedata.normalize("NFKC", value)).strip()
    is_quoted = len(value) > 1 and value[0] + value[-1] in _QUOTES
    return value[1:-1].strip() if is_quoted else value


def split_list(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return tuple(filter(None, (word.strip() for word in re.split("[,、;\n]", value))))


def split_questions(value: Any) -> Any:
    """Split on `|` or line ends only, since a question can hold commas."""
    if not isinstance(value, str):
        return value
    return tuple(filter(None, (each.strip() for each in re.split("[|｜\n]", value))))


def choice_among(choices: Any) -> BeforeValidator:
    """Accept a Literal's values in any letter case, and `zh_TW` for `zh-TW`."""
    spellings = {choice.lower(): choice for choice in get_args(choices)}
    return BeforeValidator(lambda value: spellings.get(value.lower().replace("_", "-"), value))


def normalise_database_url(url: str) -> str:
    # Hosts hand out postgres://, which SQLAlchemy rejects.
    url = re.sub(r"^postgres(ql)?://", "postgresql+psycopg://", url, flags=re.IGNORECASE)
    if not re.match(r"postgresql\+psycopg://|sqlite:///.", url):
        raise ValueError("must start with postgres://, postgresql:// or sqlite:///")
    return url
