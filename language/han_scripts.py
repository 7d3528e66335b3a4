"""Converts Chinese text to the reader's script, since Wikidata's labels come in either."""

from functools import cache
from pathlib import Path

from domain.language import Language

TABLE = Path(__file__).with_name("han_scripts.txt")


@cache
def _tables() -> dict[str, dict[int, int]]:
    rows = (line.split() for line in TABLE.read_text("utf-8").splitlines()[1:])
    return {language: str.maketrans(old, new) for language, old, new in rows}


def in_script_of(language: Language, text: str) -> str:
    return text.translate(_tables()[language]) if language.startswith("zh") else text
