"""Cleans up setting values as people paste them: quotes, spaces, letter case and separators."""

import re
import unicodedata
from typing import Any, get_args

from pydantic import BeforeValidator

_QUOTES = ('""', "''", "“”", "‘’")
PROSE = ("bot_name", "bot_address", "bot_persona", "bot_greeting", "bot_suggestions")
_FREE_TEXT = (*PROSE, "facts_file", "plugins_file")
# These come along with text that is copied from a web page or a chat.
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))
# A Japanese keyboard gives ¥ for the backslash, and a Korean one ₩.
_LINE_BREAK = re.compile(r"[\\＼¥￥₩]n|\r\n")
_USER_ID = re.compile("u[0-9a-f]{32}")


def clean_values(values: dict[str, Any]) -> dict[str, Any]:
    """Drop the spaces and quotes that dashboards keep; a blank value counts as unset."""
    cleaned = {
        name: _clean(name, value) if isinstance(value, str) else value
        for name, value in values.items()
    }
    return {name: value for name, value in cleaned.items() if value != ""}


def in_ordinary_letters(text: str) -> str:
    """Turn full-width letters into ordinary ones, and drop invisible characters."""
    return unicodedata.normalize("NFKC", text).translate(_INVISIBLE)


def _clean(name: str, value: str) -> str:
    if name not in _FREE_TEXT:
        value = in_ordinary_letters(value)
    elif name in PROSE:  # A dashboard's one-line field has no other way to hold a line break.
        value = _LINE_BREAK.sub("\n", value).replace("\xa0", " ")
    return _unquoted(value)


def _unquoted(value: str) -> str:
    """Drop one pair of quotes around the whole value. `"A" or "B"` has no such pair."""
    value = value.strip()
    is_quoted = len(value) > 1 and value[0] + value[-1] in _QUOTES
    inner = re.sub(r"(?<=[A-Za-z])['’](?=[a-z])", "", value[1:-1])  # Without its apostrophes.
    return value[1:-1].strip() if is_quoted and value[-1] not in inner else value


def _split(value: Any, separators: str) -> Any:
    if not isinstance(value, str):
        return value
    return tuple(dict.fromkeys(filter(None, map(_unquoted, re.split(separators, value)))))


def split_list(value: Any) -> Any:
    return _split(value, "[,、;\n]")


def split_questions(value: Any) -> Any:
    """Split on `|` or line ends only, since a question can hold commas."""
    return _split(value, "[|｜\n]")


def split_ids(value: Any) -> Any:
    """Split on spaces, brackets and quotes too, since an ID holds none."""
    return _split(value, r"""[,、;|\s\[\]"'“”]""")


def user_ids(given: tuple[str, ...]) -> tuple[str, ...]:
    """Return the IDs as LINE writes them, without the "ID" that the Settings card puts first."""
    ids = [each.lower() for each in given if each.lower() != "id"]
    for position, each in enumerate(ids, 1):
        if not _USER_ID.fullmatch(each):
            raise ValueError(
                f"item {position} is not a user ID, which is U and 32 characters of 0-9 and a-f. "
                'Each person finds theirs by sending the bot "settings"'
            )
    return tuple(dict.fromkeys(map(str.capitalize, ids)))


def refuse_grouped_digits(value: Any) -> Any:
    if isinstance(value, str) and re.fullmatch(r"[1-9]\d{0,2}([.,' ]\d{3})+", value):
        raise ValueError("write the number with no thousands separator, as in 1000")
    return value


def without_dollar_sign(value: Any) -> Any:
    return re.sub(r"(?i)^(?:US)?\$|(?:\$|USD)$", "", value) if isinstance(value, str) else value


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
