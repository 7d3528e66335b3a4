"""Turns a model's Markdown into plain text, which is all that LINE shows.

It takes marks away and leaves the rest. A CommonMark parser does not suit a chat: it swallows
`[Osaka]: sunny` as a link definition, drops a table's surplus cells, and leaves `**「雨」**です`.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from views.inline_marks import without_marks
from views.text import is_visible

EMPTY_CELL = "–"

_MAX_DEPTH = 4
_FENCE = re.compile(r"\s*+(`{3,}+|~{3,}+) ?[A-Za-z0-9+#-]{0,20}")
_RULE = re.compile(r"\s*+([-*_=])(?: *+\1){2,}+")
_QUOTE = re.compile(r"^(?: *+>(?![ =]?[-\d]*+(?<=\d)(?![.)] )|[=_.<]) ?)++")  # Not "> 30°C", ">_<".
_HEADING = re.compile(r" *+(?:#{2,6}+|# )\s*+(.*)")
_ITEM = re.compile(r"(\s*+)(?:[-*+]|(\d{1,9}[.)]))\s++(?:\[([ xX])\] )?(.*)")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:|\s]++")
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_BLANK_LINES = re.compile(r"\n{3,}")
_BOXES = {None: "• ", " ": "☐ ", "x": "☑ ", "X": "☑ "}


def flatten_markdown(text: str) -> str:
    """Return the text without its marks, or "" if nothing would be seen. Takes linear time."""
    lines = _lines([line.rstrip() for line in text.splitlines()])
    # Emphasis may run over a line's end, but not over a blank line, a table row or code.
    blocks = (
        ("\n".join(line for line, _ in group), is_plain)
        for is_plain, group in groupby(lines, key=lambda each: each[1] or not each[0])
    )
    plain = "\n".join(block if is_plain else without_marks(block) for block, is_plain in blocks)
    return _BLANK_LINES.sub("\n\n", plain).strip() if is_visible(plain) else ""


def _lines(lines: list[str]) -> Iterator[tuple[str, bool]]:
    """Yield each line without its leading marks, and whether it is already plain."""
    fence, rows = "", 0
    indents: list[int] = []
    for written, following in zip(lines, [*lines[1:], ""], strict=False):
        if (mark := _FENCE.fullmatch(written)) and mark[1].startswith(fence):
            fence = "" if fence else mark[1]
            continue
        if fence:
            yield written, True
            continue
        line = _QUOTE.sub("", written)
        is_row = "|" in line and (rows or _starts_table(line, _QUOTE.sub("", following)))
        if rows := rows + 1 if is_row else 0:
            if not (rows == 2 and _TABLE_RULE.fullmatch(line)):
                yield _row(line), True
        elif _RULE.fullmatch(line):
            yield "", True
        elif heading := _HEADING.fullmatch(line):
            title = without_marks(heading[1].removesuffix(" " + line.split()[0]))
            yield f"\n{title}\n", True
        elif item := _ITEM.fullmatch(line):
            indent = len(item[1].expandtabs(4))
            indents = [*(each for each in indents[:_MAX_DEPTH] if each < indent - 1), indent]
            marker = f"{item[2]} " if item[2] else ""
            marker += _BOXES[item[3]] if item[3] or not marker else ""
            yield "  " * (len(indents) - 1) + marker + item[4], False
        else:
            indents = indents if line[:1] in ("", " ", "\t") else []
            yield "  " * len(indents) + line.lstrip() if line else "", False


def _starts_table(line: str, following: str) -> bool:
    is_boxed = line.lstrip().startswith("|") and line.endswith("|")
    return is_boxed or bool(_TABLE_RULE.fullmatch(following))


def _row(line: str) -> str:
    cells = _CELL_EDGE.split(line.strip().removeprefix("|").removesuffix("|"))
    return " · ".join(" ".join(without_marks(cell).split()) or EMPTY_CELL for cell in cells)
