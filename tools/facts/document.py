"""The facts as guests get them: the file, with staff's changes put in place of its sentences."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property

from language.folding import fold
from tools.facts.entries import Entries, Recommendation, SentenceKey

NEW = "[new]"
"""Follows whatever staff wrote, so that the model knows what overrides what."""
DATED = "📅"
"""Comes before the only days on which a fact holds."""

_BULLET = r"[-*+>・•]"
# A line that goes on in lower case was only wrapped.
_SENTENCE = re.compile(
    rf"(?P<gap>\s*(?:^[^\S\n]*(?:(?P<heading>[#＃]+(?![#＃\d]))|{_BULLET}(?=\s)|\d+\.(?=\s))"
    r"[^\S\n]*)?)"
    r"(?P<text>.+?(?:[。！？]+[」）]?|[.!?](?= +[A-ZА-Я])|(?<=[.!?])$|$(?!\n[a-zа-я])))",
    re.MULTILINE | re.DOTALL,
)
_EMPTIED_LINE = re.compile(rf"^[^\S\n]*(?:{_BULLET}|[#＃]+|\d+\.)[^\S\n]+(?:\n|\Z)", re.MULTILINE)
_FIGURE = re.compile(r"\d+(?:[.:]\d+)*")
_THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3})")
_LEAST_ALIKE = 0.85


@dataclass(frozen=True)
class Statement:
    """One sentence of the file, or one entry by staff."""

    gap: str
    """The spaces and the heading or list mark before it."""
    text: str
    topic: str
    keys: tuple[SentenceKey, ...]
    """The sentences of the file that it is, or stands for."""
    entry_id: int | None = None


def split_statements(markdown: str) -> list[Statement]:
    """Split a file into sentences. Their gaps and texts, joined, give the file again."""
    statements = []
    topic = ""
    seen: Counter[tuple[str, str]] = Counter()
    for found in _SENTENCE.finditer(markdown):
        text = found["text"]
        topic = " ".join(text.split()) if found["heading"] else topic
        plain = (topic, " ".join(text.split()))  # Wrapping the lines anew changes no key.
        statements.append(Statement(found["gap"], text, topic, ((*plain, seen[plain]),)))
        seen[plain] += 1
    return statements


@dataclass(frozen=True)
class FactsDocument:
    file: Sequence[Statement]
    entries: Entries

    @cached_property
    def overtaken(self) -> set[int]:
        """The staff entries that no longer hold, since the file's sentence was changed later."""
        return {id for id, keys in self._hidden.items() if None in keys}

    @cached_property
    def _hidden(self) -> dict[int, list[SentenceKey | None]]:
        """For each entry, where the file now has the sentences that it replaced."""
        present = {sentence.keys[0]: None for sentence in self.file}
        return {
            id: [key if key in present else _retouched(key, present) for key in entry.hides]
            for id, entry in self.entries.items()
        }

    @cached_property
    def statements(self) -> list[Statement]:
        """The file's sentences with changes in place, then what staff have added."""
        holding = {id: keys for id, keys in self._hidden.items() if id not in self.overtaken}
        hiding = {key: id for id, keys in holding.items() for key in keys}
        statements = []
        placed = set()
        for sentence in self.file:
            if (id := hiding.get(sentence.keys[0])) is None:
                statements.append(sentence)
            elif id not in placed:
                placed.add(id)
                entry = self.entries[id]
                statements.append(replace(sentence, text=entry.text, keys=entry.hides, entry_id=id))
        return statements + [
            Statement(f"\n\n## {entry.topic or 'More'}\n", entry.text, entry.topic, entry.hides, id)
            for id, entry in self.entries.items()
            if entry.text and id not in placed and id not in self.overtaken
        ]

    @cached_property
    def text(self) -> str:
        text = "".join(each.gap + each.text + self._marks(each) for each in self.statements)
        places = (entry.recommendation for entry in self.entries.values() if entry.recommendation)
        if listed := "\n".join(map(_line, places)):
            text += f"\n\n## Places we recommend\n{listed}"
        return _EMPTIED_LINE.sub("", text).strip()

    def _marks(self, statement: Statement) -> str:
        if not (statement.entry_id and statement.text):
            return ""
        period = self.entries[statement.entry_id].period
        days = dict.fromkeys(map(str, (period.first_day, period.last_day))) if period else ()
        return f" {NEW} ({DATED} {' – '.join(days)})" if days else f" {NEW}"


def figures_in(text: str) -> set[str]:
    return set(_FIGURE.findall(_THOUSANDS_COMMA.sub("", unicodedata.normalize("NFKC", text))))


def _retouched(key: SentenceKey, present: Iterable[SentenceKey]) -> SentenceKey | None:
    """Find a sentence that has only been moved or had a typo mended, so that it says the same."""
    topic, text, _twins = key
    letters, figures = _letters(text), figures_in(text)
    found = [each for each in present if _letters(each[1]) == letters]
    if figures and not found:  # Without figures, one small word may turn the meaning round.
        found = [
            each
            for each in present
            if each[0] == topic
            and figures_in(each[1]) == figures
            and SequenceMatcher(None, _letters(each[1]), letters).ratio() >= _LEAST_ALIKE
        ]
    return found[0] if len(found) == 1 else None


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))


def _line(place: Recommendation) -> str:
    return " ".join(filter(None, (f"- {place.name} ({place.category})", place.note, place.url)))
