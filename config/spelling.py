"""Finds misspelt setting names and unreadable `.env` lines, which would silently do nothing."""

import difflib
import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from dotenv.parser import Binding, parse_stream

ENV_FILE = Path(".env")

_MIN_SIMILARITY = 0.82
_COMMON_MISTAKES = {"OPENAI_API_BASE": "OPENAI_BASE_URL", "LINE_SECRET": "LINE_CHANNEL_SECRET"}


def _lines() -> list[Binding]:
    if not ENV_FILE.is_file():
        return []
    with ENV_FILE.open(encoding="utf-8-sig") as file:
        return list(parse_stream(file))


def _is_readable(line: Binding) -> bool:
    if line.key is None:
        return not line.error
    return line.value is not None and bool(re.fullmatch(r"[\w.-]+", line.key))


def unreadable_lines() -> Iterator[int]:
    for line in _lines():
        if not _is_readable(line):
            yield line.original.line + re.split(r"\S", line.original.string)[0].count("\n")


def written_in_file() -> dict[str, str]:
    return {line.key.upper(): line.value for line in _lines() if line.key and line.value}


def misspelt(known: Collection[str]) -> Iterator[tuple[str, str]]:
    """Yield each given name that is nearly a setting's, with the setting probably meant."""
    names = [name.upper() for name in known]
    given = {*written_in_file(), *(name.upper() for name, value in os.environ.items() if value)}
    for name in sorted(given - set(names)):
        close = difflib.get_close_matches(name, names, 1, _MIN_SIMILARITY)
        meant = _COMMON_MISTAKES.get(name) or next(iter(close), None)
        if meant and meant not in given:
            yield name, meant
