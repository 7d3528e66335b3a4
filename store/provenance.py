"""Works out which earlier messages a change was made from, so that unsending one erases it."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from typing import Any

import sqlalchemy as sa

from language.folding import fold
from store.base import Queries
from store.tables import notes, short_lived, turns

_MOST_FRAGMENTS = 400
_WORD = re.compile(r"[a-zа-я0-9]{4,}|\d{3}")
# Scripts with no spaces are compared in overlapping runs of a few characters.
_UNSPACED = ((re.compile("[\u3040-\u9fff가-힣]+"), 2), (re.compile("[ก-๎]+"), 5))


def fingerprints(text: str) -> set[str]:
    """Return a short hash of each word in the text. That of a word with a digit starts with #."""
    folded = fold(text)
    words = _WORD.findall(folded)
    for script, size in _UNSPACED:
        for run in script.findall(folded):
            words += [run[at : at + size] for at in range(len(run) - size + 1)]
    return {
        "#" * any(map(str.isdigit, word))
        + hashlib.blake2s(word.encode(), digest_size=3).hexdigest()
        for word in words[:_MOST_FRAGMENTS]
    }


def said_in(turn: Mapping[str, Any]) -> str:
    """Return what a stored turn's message told us. For a photo, that is what the model read."""
    question: str = turn["question"]
    if question.startswith("(") and turn.get("has_outside_text"):
        return f"{turn['answer']} {turn.get('calls', '')}"
    return question


class Provenance(Queries):
    def sources_of(self, chat_id: str, texts: Iterable[str], question: str) -> set[str]:
        """Return the ids of the messages that `texts` borrow words from, other than `question`."""
        own = fingerprints(question)
        borrowed = [words for text in texts if (words := fingerprints(text) - own)]
        if not borrowed:
            return set()
        return {
            message_id
            for message_id, said in self._earlier_messages(chat_id)
            if any(_draws_on(words, said) for words in borrowed)
        }

    def pin_message(self, chat_id: str) -> set[str]:
        """Return the id of the message that shared the chat's location, if there is one."""
        query = sa.select(notes.c.message_id).filter_by(chat_id=chat_id, name="pin")
        with self.engine.connect() as connection:
            return set(filter(None, connection.scalars(query)))

    def _earlier_messages(self, chat_id: str) -> list[tuple[str, set[str]]]:
        recent = sa.select(turns.c.message_id, turns.c.turn).filter_by(chat_id=chat_id)
        others = sa.select(short_lived.c.key, short_lived.c.value).where(
            short_lived.c.chat_id == chat_id, short_lived.c.kind.in_(("trimmed", "overheard"))
        )
        with self.engine.connect() as connection:
            found = [
                (id, fingerprints(said_in(turn))) for id, turn in connection.execute(recent) if id
            ]
            for key, value in connection.execute(others):
                found.append((key, fingerprints(value) if isinstance(value, str) else set(value)))
        return found


def _draws_on(borrowed: set[str], said: set[str]) -> bool:
    """One shared word may be chance, unless it is a code or most of what was borrowed."""
    shared = borrowed & said
    return 2 * len(shared) >= len(borrowed) or any(each.startswith("#") for each in shared)
