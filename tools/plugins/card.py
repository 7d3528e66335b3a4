"""A plugin's own words, for when no model words the answer."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tools.plugins.results import MAX_RESULT_LENGTH, PluginAnswer, PluginFailed, UncertainChange
from views.text import clip, is_visible
from views.view import View, present
from views.wording import Words, add_translations

_MAX_ERROR_UNITS = 300

# Plugins are not in the catalogue, which does this for the other features.
add_translations(Path(__file__).with_name("locales"))


@present.register
def _answer(answer: PluginAnswer, words: Words) -> View:
    if not is_visible(answer.text):
        return View(words("{plugin} finished, with nothing to show.", plugin=answer.plugin))
    # Not "Done.": some servers report a failure as an ordinary answer.
    return View(_quoted(answer.plugin, answer.text, MAX_RESULT_LENGTH, words))


@present.register
def _failed(error: PluginFailed, words: Words) -> View:
    notice = words("⚠️ That did not work: {plugin} reported an error.", plugin=error.plugin)
    cause = _quoted(error.plugin, str(error), _MAX_ERROR_UNITS, words) if str(error) else ""
    return View(cause, notice=notice)


@present.register
def _uncertain(result: UncertainChange, words: Words) -> View:
    notice = words(
        "⚠️ {plugin} did not answer. Please check whether it was done before you try again.",
        plugin=result.plugin,
    )
    return View(notice=notice)


def _quoted(plugin: str, text: str, limit: int, words: Words) -> str:
    heading = words("Reply from {plugin}:", plugin=plugin)
    printable = _readable(text).encode(errors="replace").decode().replace("\0", "")
    return f"{heading}\n{clip(printable, limit)}"


def _readable(text: str) -> str:
    """Lay JSON out as lines of "name: value". Other text stays as it is."""
    if len(text) > 10 * MAX_RESULT_LENGTH:
        return text[: MAX_RESULT_LENGTH + 1]
    try:
        # Numbers stay as written, so that a price keeps its last zero.
        value = json.loads(text, parse_float=str, parse_int=str)
        return "\n".join(_lines(value))
    except (ValueError, RecursionError):
        return text.strip()


def _lines(value: Any) -> Iterator[str]:
    if isinstance(value, dict) and value:
        for name, item in value.items():
            lines = list(_lines(item))
            is_nested = isinstance(item, dict | list) and item
            yield f"{name}:" if is_nested else f"{name}: {lines[0]}"
            yield from (f"  {line}" for line in lines if is_nested)
    elif isinstance(value, list) and value:
        for item in value:
            yield from (("  " if n else "• ") + line for n, line in enumerate(_lines(item)))
    else:
        yield "–" if value in (None, [], {}) else str(value)
