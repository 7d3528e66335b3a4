"""Works out which earlier messages a change was made from, so that unsending one erases it."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import sqlalchemy as sa

from language.folding import fold
from store.base import Queries
from store.tables import notes, short_lived, turns

_MOST_FRAGMENTS = 400
_LONG_WORD = 9
_ENOUGH_SHARED = 3
_WORD = re.compile(r"[a-zа-я0-9]{4,}|\d{3}")
# Scripts with no spaces are compared in overlapping runs of a few characters.
_UNSPACED = ((re.compile("[\u3040-\u9fff가-힣]+"), 2), (re.compile("[ก-๎]+"), 5))


def fingerprints(text: str) -> set[str]:
    """Return a short hash of each word in the text. That of a code or long word starts with #."""
    folded = fold(text)
    words = _WORD.findall(folded)
    for script, size in _UNSPACED:
        for run in script.findall(folded):
            words += [run[at : at + size] for at in range(len(run) - size + 1)]
    return {
        "#" * (len(word) >= _LONG_WORD or any(map(str.isdigit, word)))
        + hashlib.blake2s(word.encode(), digest_size=3).hexdigest()
        for word in words[:_MOST_FRAGMENTS]
    }


def pins_in(value: Any) -> Iterator[Mapping[str, Any]]:
    """Yield each shared location that is anywhere in a stored value."""
    if isinstance(value, Mapping) and value.get("kind") == "pin":
        yield value
    elif isinstance(value, Mapping | list):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from pins_in(item)


def mark_of(pin: Mapping[str, Any]) -> str:
    """Return a code word that stands for a pin's position."""
    return re.sub(r"\W", "", f"pin{pin['latitude']:.4f}x{pin['longitude']:.4f}")


def _told_by_pins(value: Any) -> str:
    return " ".join(f"{pin['name']} {mark_of(pin)}" for pin in pins_in(value))


def said_in(turn: Mapping[str, Any]) -> dict[str, set[str]]:
    """Return the fingerprints of what each of a stored turn's messages told us, by its id.

    Of a photo, or a quoted or overheard message, we have only what the turn made of it.
    """
    question, ids = turn["question"], turn.get("message_ids", ())
    pins = _told_by_pins(turn.get("places"))
    read = f"{pins} {turn['answer']} {turn.get('calls', '')}"
    own = question
    if question.startswith("("):
        own = read if turn.get("has_outside_text") else f"{pins} {question}"
    return {id: fingerprints(f"{question} {read}" if at else own) for at, id in enumerate(ids)}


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
        with self.engine.connect() as connection:
            return earlier_messages(connection, chat_id)


def earlier_messages(connection: sa.Connection, chat_id: str) -> list[tuple[str, set[str]]]:
    """Return the id and fingerprints of each message that we still hold a trace of."""
    recent = connection.scalars(sa.select(turns.c.turn).filter_by(chat_id=chat_id))
    found = [each for turn in recent for each in said_in(turn).items()]
    pin = sa.select(notes.c.message_id, notes.c.value).filter_by(chat_id=chat_id, name="pin")
    found += [(id, fingerprints(_told_by_pins(at))) for id, at in connection.execute(pin) if id]
    others = sa.select(short_lived.c.key, short_lived.c.value).where(
        short_lived.c.chat_id == chat_id, short_lived.c.kind.in_(("trimmed", "overheard"))
    )
    for key, value in connection.execute(others):
        found.append((key, fingerprints(value) if isinstance(value, str) else set(value)))
    return found


def _draws_on(borrowed: set[str], said: set[str]) -> bool:
    """A shared word or two may be chance, unless a code, long, or most of what was borrowed."""
    shared = borrowed & said
    is_much = len(shared) >= min(_ENOUGH_SHARED, len(borrowed) / 2)
    return is_much or any(each.startswith("#") for each in shared)
