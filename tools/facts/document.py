"""The facts as guests get them: the file, with staff's changes put in place of its sentences."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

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
    def statements(self) -> list[Statement]:
        """The file's sentences with changes in place, then what staff have added."""
        hiding = {key: id for id, entry in self.entries.items() for key in entry.hides}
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
            if entry.text and id not in placed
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

    def outdated(self) -> Iterator[SentenceKey]:
        """Yield the sentences that staff replaced, and that the file no longer has as they were."""
        present = {sentence.keys[0] for sentence in self.file}
        return (key for entry in self.entries.values() for key in entry.hides if key not in present)


def _line(place: Recommendation) -> str:
    return " ".join(filter(None, (f"- {place.name} ({place.category})", place.note, place.url)))
