"""Works out the entry that makes a change to the facts, from a quote of what they say now."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from domain.results import BadArguments
from language.folding import fold
from tools.facts.document import DATED, NEW, FactsDocument, Statement, figures_in
from tools.facts.entries import StaffEntry
from tools.facts.passages import Passage, PassageIndex

_MOST_LISTED = 5
_MARKS = re.compile(rf" ?(?:{re.escape(NEW)}|\({DATED}[^)]*\))")


@dataclass(frozen=True)
class FactChange:
    entry: StaffEntry
    before: str = ""
    elsewhere: Sequence[str] = ()
    """Other statements that hold a figure which this change takes out."""


def addition(topic: str, text: str) -> FactChange:
    return FactChange(StaffEntry(_unmarked(text), " ".join(topic.lstrip("# ").split())))


def replacement(document: FactsDocument, old: str, new: str) -> FactChange:
    """Replace the one place that says `old`. Raises BadArguments if there is not exactly one."""
    statements = document.statements
    whole = "".join(each.gap + each.text for each in statements)
    spans = _find(_unmarked(old), whole)
    found = [hit for span in spans[: _MOST_LISTED + 1] if (hit := _covering(statements, *span))]
    if not found:
        closest = listing(related(document, old))
        raise BadArguments(f"`old` must quote the facts exactly. The closest: {closest}")
    if len(found) > 1:
        places = listing([covered[0] for covered, _start, _end in found])
        raise BadArguments(f"`old` is in several places. Quote more, in a call for each: {places}")
    covered, start, end = found[0]
    before = "".join(each.gap + each.text for each in covered).removeprefix(covered[0].gap)
    after = (before[:start] + _unmarked(new) + before[end:]).strip()
    entry = StaffEntry(
        after if any(map(str.isalnum, after)) else "",
        covered[0].topic,
        hides=tuple(key for each in covered for key in each.keys),
        previous=tuple(each.entry_id for each in covered if each.entry_id),
    )
    dropped = _figures(before) - _figures(after)
    others = (s.text for s in statements if s not in covered and dropped & _figures(s.text))
    return FactChange(entry, before, list(others)[:_MOST_LISTED])


def related(document: FactsDocument, text: str) -> list[Statement]:
    """Return the statements that share the most words with `text`."""
    by_passage = {
        Passage((each.topic,), each.text): each for each in document.statements if each.text
    }
    found = PassageIndex(list(by_passage)).search(text)
    return [by_passage[passage] for passage in found[:_MOST_LISTED]]


def listing(statements: Sequence[Statement]) -> str:
    return " | ".join(f"({each.topic}) {each.text[:300]}" for each in statements) or "none"


def _unmarked(text: str) -> str:
    return _MARKS.sub("", text).strip()


def _figures(text: str) -> set[str]:
    return {figure for figure in figures_in(text) if len(figure) > 1}


@lru_cache(8192)
def _folded(character: str) -> str:
    return unicodedata.normalize("NFKD", fold(character))


def _find(quote: str, text: str) -> list[tuple[int, int]]:
    """Return the spans that match a quote, whatever their spacing, width and letter case."""
    if not (wanted := "".join(map(_folded, quote))):
        return []
    origins = [index for index, character in enumerate(text) for _ in _folded(character)]
    hits = re.finditer(re.escape(wanted), "".join(map(_folded, text)))
    spans = ((origins[hit.start()], origins[hit.end() - 1] + 1) for hit in hits)
    return [span for span in spans if not any(_is_inside_a_word(text, edge) for edge in span)]


def _is_inside_a_word(text: str, index: int) -> bool:
    """Whether a cut here would split a word or a number, as "800" would split "1,800"."""
    before, after = text[max(0, index - 2) : index], text[index : index + 2]
    return bool(re.search(r"\d\0\d|\d[.,:]\0\d|\d\0[.,:]\d|[A-Za-z]\0[a-z]", f"{before}\0{after}"))


def _covering(
    statements: Sequence[Statement], start: int, end: int
) -> tuple[list[Statement], int, int] | None:
    """Return the statements that a span touches, and the span counted from the first one's text."""
    covered: list[Statement] = []
    position = origin = 0
    for each in statements:
        position += len(each.gap)
        if position < end and start < position + len(each.text):
            origin = origin if covered else position
            covered.append(each)
        position += len(each.text)
    return (covered, max(0, start - origin), end - origin) if covered else None
