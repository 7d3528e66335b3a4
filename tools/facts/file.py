"""Reads the facts file, without its comments."""

import re

from config.operator_file import read_operator_file
from config.settings import Settings, SettingsError

MAX_FILE_BYTES = 500_000
# Bytes follow tokens more closely than characters do, across our scripts.
MAX_WHOLE_BYTES = 6000

# A preview hides comments, so operators expect guests not to see them either. Editors turn two
# hyphens into a dash, and Japanese keyboards give full-width signs.
_DASHES = "(?:[-－ー−]{2}|[–—―])"
_OPENING = re.compile(f"[<＜][!！]{_DASHES}")
_COMMENT = re.compile(f"{_OPENING.pattern}(?:(?!{_OPENING.pattern}).)*?{_DASHES}[>＞]", re.DOTALL)
# Those who do not know Markdown mark a heading so. With a colon or a figure, it is a list's item.
_PLAIN_HEADING = re.compile(
    r"^(?:[■◆▼][^\S\n]*([^\n\d:：]{1,40})|【([^\n】]{1,40})】)$", re.MULTILINE
)


def read_facts(settings: Settings) -> str:
    """Return the file's text, or "" with no file. Raises SettingsError with the cause."""
    if settings.facts_file is None:
        return ""
    text = read_operator_file("FACTS_FILE", settings.facts_file, MAX_FILE_BYTES)
    blanked = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    if unclosed := _OPENING.search(blanked):
        line = blanked.count("\n", 0, unclosed.start()) + 1
        raise SettingsError(
            f"FACTS_FILE: the comment that starts with <!-- on line {line} of "
            f"{settings.facts_file} is not closed. End it with -->."
        )
    lines = (line.rstrip() for line in _COMMENT.sub("", text).split("\n"))
    text = _PLAIN_HEADING.sub(lambda found: f"## {found[1] or found[2]}", "\n".join(lines))
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def is_long(facts: str) -> bool:
    return len(facts.encode()) > MAX_WHOLE_BYTES
