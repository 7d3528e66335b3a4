"""Splits Markdown into passages and searches them, also in scripts that use no spaces."""

import math
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markdown_it import MarkdownIt

from language.folding import fold

PASSAGE_LENGTH = 600
_HEADING_WEIGHT = 3
_STEM_LENGTH = 4

# Chinese and Japanese keyboards give ＃, and their users leave out the space after it.
_LOOSE_HEADING = re.compile(r"^([#＃]{1,6})[^\S\n]*(?=[^\s#＃\d])", re.MULTILINE)
_UNSPACED = "\u0e01-\u0e4e\u3041-\u30fa\u30fc\u3400-\u9fff"
_RUN = re.compile(rf"([{_UNSPACED}]+)|([^\W_{_UNSPACED}]+)")
_HAN = re.compile("[\u3400-\u9fff]")
_BETWEEN_SUBJECTS = re.compile(r"[,，、・/／&＆()（）與与]|と|について|และ| (?:and|и) ")
_JOINING_HYPHEN = re.compile(r"(?<=\w)[-‐‑](?=\w)")


@dataclass(frozen=True)
class Passage:
    headings: tuple[str, ...]
    """The headings above it, outermost first."""
    text: str


def split_passages(markdown: str) -> list[Passage]:
    markdown = _LOOSE_HEADING.sub(lambda match: "#" * len(match[1]) + " ", markdown)
    lines = markdown.split("\n")
    tokens = MarkdownIt("commonmark").disable("inline").parse(markdown)
    passages: list[Passage] = []
    headings: dict[int, str] = {}
    start = 0
    for index, token in enumerate(tokens):
        if token.type == "heading_open" and token.map:
            level = int(token.tag[1])
            has_subsections = level > max(headings, default=0)
            passages += _section(headings, lines[start : token.map[0]], has_subsections)
            headings = {depth: title for depth, title in headings.items() if depth < level}
            headings[level] = tokens[index + 1].content
            start = token.map[1]
    return passages + _section(headings, lines[start:], has_subsections=False)


def _section(headings: dict[int, str], lines: list[str], has_subsections: bool) -> list[Passage]:
    # A heading with nothing under it may be the whole fact: "## No smoking".
    texts = list(_pieces(lines)) or ([""] if headings and not has_subsections else [])
    return [Passage(tuple(headings.values()), text) for text in texts]


def _pieces(lines: list[str]) -> Iterator[str]:
    """Yield passage texts, keeping paragraphs whole so that a question stays with its answer."""
    piece = ""
    for paragraph in re.split(r"\n\s*\n", "\n".join(lines)):
        parts = [paragraph] if len(paragraph) <= PASSAGE_LENGTH else _wrap(paragraph)
        for part in parts:
            if piece and len(piece) + len(part) > PASSAGE_LENGTH:
                yield piece
                piece = ""
            piece = f"{piece}\n{part}".strip()
    if piece:
        yield piece


def _wrap(paragraph: str) -> list[str]:
    return [part for line in paragraph.split("\n") for part in textwrap.wrap(line, PASSAGE_LENGTH)]


class PassageIndex:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self._passages = passages
        self._headings = [_searchable(" ".join(each.headings)) for each in passages]
        self._texts = [_searchable(each.text) for each in passages]

    def search(self, query: str) -> list[Passage]:
        """Return matching passages, best first. Rare terms and terms in headings score higher."""
        scores: dict[int, float] = {}
        for term in _terms(query):
            hits = {index: 1 for index, text in enumerate(self._texts) if term in text}
            hits |= {i: _HEADING_WEIGHT for i, text in enumerate(self._headings) if term in text}
            rarity = math.log(1 + (len(self._texts) - len(hits) + 0.5) / (len(hits) + 0.5))
            for index, weight in hits.items():
                scores[index] = scores.get(index, 0) + weight * rarity
        ranked = sorted(scores, key=lambda index: (-scores[index], index))
        return [self._passages[index] for index in ranked]


def subject_named(heading: str, text: str) -> str:
    """Return a subject of the heading that the text names whole: "Bath" of "Bath and laundry"."""
    said = _searchable(text)
    for subject in filter(None, map(str.strip, _BETWEEN_SUBJECTS.split(heading))):
        for spelling in (_JOINING_HYPHEN.sub(" ", subject), _JOINING_HYPHEN.sub("", subject)):
            wanted = _searchable(spelling)
            wanted = wanted.strip() if re.search(f"[{_UNSPACED}]", wanted) else wanted
            if len(wanted.strip()) > 1 and wanted in said:
                return subject
    return ""


def _runs(text: str) -> list[tuple[str, str]]:
    """Split text into (unspaced run, word) pairs, one side empty. Wi-Fi gives wi, fi and wifi."""
    folded = fold(text)
    joined = (_JOINING_HYPHEN.sub("", w) for w in folded.split() if _JOINING_HYPHEN.search(w))
    return _RUN.findall(" ".join((folded, *joined)))


def _searchable(text: str) -> str:
    return f" {' '.join(run or word for run, word in _runs(text))} "


def _terms(query: str) -> list[str]:
    """Return the substrings to look for. A space at either end marks a word boundary."""
    terms: set[str] = set()
    for run, word in _runs(query):
        if word:
            terms.add(f" {word} ")
            if len(stem := word.removesuffix("s")[:_STEM_LENGTH]) > 2:
                terms.add(f" {stem}")
        else:
            size = 3 if run[0] < "\u3000" else 2  # Thai letters say less than kana or Han.
            terms |= {run, *_HAN.findall(run)}
            terms |= {run[start : start + size] for start in range(len(run) - size + 1)}
    return sorted(terms)
