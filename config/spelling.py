"""Reads `.env`, and finds misspelt names and lines that would silently not be read as meant."""

import difflib
import os
import re
from collections.abc import Collection, Iterator
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import Binding, parse_stream

from config.cleaning import PROSE, in_ordinary_letters
from config.operator_file import read_text

ENV_FILE = Path(".env")
MAX_FILE_BYTES = 1_000_000

_MAY_HOLD_A_HASH = (*PROSE, "bot_location", "wake_words")
_MIN_SIMILARITY = 0.82
_COMMON_MISTAKES = {"OPENAI_API_BASE": "OPENAI_BASE_URL", "LINE_SECRET": "LINE_CHANNEL_SECRET"}


def _lines() -> list[Binding]:
    if not ENV_FILE.is_file():
        return []
    return list(parse_stream(StringIO(read_text(".env", ENV_FILE, MAX_FILE_BYTES), newline=None)))


def _is_readable(line: Binding) -> bool:
    if line.key is None:
        return not line.error
    return line.value is not None and bool(re.fullmatch(r"[\w.-]+", line.key, re.ASCII))


def misread_lines(known: Collection[str]) -> Iterator[str]:
    """Yield what is wrong with each line that cannot be read, or would lose part of its value."""
    lines = _lines()
    defined = {*os.environ, *(line.key for line in lines if line.key)}
    above, was_stray = "", False
    for line in lines:
        written = line.original.string
        name = _name_meant(written, known)
        is_stray = not (name or _is_readable(line))
        if is_stray:
            fault = "" if was_stray and above in PROSE else _stray_fault(above)
        elif _is_readable(line):
            fault = _value_fault(line, known, defined)
        else:
            fault = f"cannot be read. {_advice(written)}"
        if fault:
            number = line.original.line + re.split(r"\S", written)[0].count("\n")
            yield f"Line {number} of .env {fault}"
        above, was_stray = above if is_stray else name, is_stray


def _name_meant(written: str, known: Collection[str]) -> str:
    """Return the lower-case name that a line sets or tries to set, or "" if it is other text."""
    start = re.match(r"\s*(?:export +)?(\w+)\s*(=?)", in_ordinary_letters(written), re.ASCII)
    return start[1].lower() if start and (start[2] or start[1].lower() in known) else ""


def _stray_fault(above: str) -> str:
    if above not in PROSE:
        return "cannot be read. Write it as NAME=value, or start it with # if it is a note."
    return (
        f"looks like more of {above.upper()}. To write several lines, put the whole value in "
        '"straight quotes", or keep it on one line with \\n for each line break.'
    )


def _value_fault(line: Binding, known: Collection[str], defined: Collection[str]) -> str:
    name, value = (line.key or "").lower(), line.value or ""
    if name not in known:
        return ""
    written = line.original.string.partition("=")[2]
    if name in _MAY_HOLD_A_HASH and re.match(r"""(?!\s*["']).*\s#""", written):
        return (
            f'would cut {name.upper()} at its #. Put the value in "straight quotes", '
            "or move a comment to a line of its own."
        )
    if name.endswith("_file") and not value.isprintable():
        return f"has backslashes in {name.upper()} that are read as escapes. Use / in the path."
    if any(later.lower() in known for later in re.findall(r"\n\s*(\w+)\s*=", value)):
        return f"opens a quote that takes in the settings after {name.upper()}. Close it."
    if any(variable not in defined for variable in re.findall(r"\$\{([^}:]*)\}", value)):
        return f"has a ${{...}} in {name.upper()} that names no variable, and would be left out."
    return ""


def _advice(written: str) -> str:
    name, _, value = written.strip().partition("=")
    if name != in_ordinary_letters(name):
        return "Retype its NAME= with ordinary letters: it has a full-width or invisible character."
    if value.lstrip().startswith('"'):
        return 'Close the value with one straight ", and write any inside it as \\".'
    return "Write it as NAME=value."


def variables_in_file() -> dict[str, str]:
    """Return the file's values by name. A blank one does not undo an earlier line."""
    filled = "\n".join(line.original.string for line in _lines() if (line.value or "").strip())
    return {name: value or "" for name, value in dotenv_values(stream=StringIO(filled)).items()}


def values_in_file() -> dict[str, str]:
    """Return the file's values by lower-case name."""
    return {name.lower(): value for name, value in variables_in_file().items()}


def repeated() -> list[str]:
    """Return the names whose value a later line of the file replaces with another."""
    values: dict[str, str | None] = {}
    names = []
    for line in _lines():
        if line.value and (name := (line.key or "").upper()):
            names += [name] if values.get(name) and values[name] != line.value else []
            values[name] = line.value
    return names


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
