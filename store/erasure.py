"""Erasure and expiry. They go by column name, so a new table is covered as soon as it exists."""

import threading
from dataclasses import dataclass, field

import sqlalchemy as sa

from store.base import Queries
from store.chats import Chats
from store.database import WAIT_SECONDS
from store.provenance import earlier_messages, fingerprints
from store.reverting import Change, revert
from store.tables import changes, metadata, notes, short_lived, turns

_SWEEP_ROWS = 2000


def _tables_with(column: str) -> list[sa.Table]:
    return [table for table in metadata.sorted_tables if column in table.c]


@dataclass(frozen=True)
class Erasure(Queries):
    _needs_scrub: threading.Event = field(default_factory=threading.Event)

    def erase_chat(self, chat_id: str) -> None:
        message_ids = sa.union(
            *(sa.select(t.c.message_id).filter_by(chat_id=chat_id) for t in (turns, short_lived))
        )
        with self.engine.begin() as connection:
            for table in _tables_with("message_id"):
                if "chat_id" not in table.c:
                    connection.execute(table.delete().where(table.c.message_id.in_(message_ids)))
            for table in _tables_with("chat_id"):
                connection.execute(table.delete().where(table.c.chat_id == chat_id))

    def erase_message(self, chat_id: str, message_id: str, *, edited_to: str | None = None) -> None:
        """Erase a message and all made from it.

        An edit keeps the trip and the settings, unless they hold a word that it took out.
        """

        def is_made_from_it(change: Change) -> bool:
            return message_id in change.sources and not (
                keeps_notes and change.table_name == notes.name
            )

        with self.engine.begin() as connection:
            keeps_notes = edited_to is not None and not _notes_hold_removed_words(
                connection, chat_id, message_id, edited_to
            )
            has_changed = revert(connection, chat_id, is_made_from_it)
            first = _first_turn_that_saw(connection, chat_id, message_id)
            if first is not None or has_changed:
                # Any later answer may repeat it, and so may one that is waiting to be used.
                chats = Chats(self.engine, self.clock, self.retention)
                chats.retire_turns(connection, chat_id, turns.c.id >= (first or 0))
                connection.execute(notes.delete().filter_by(chat_id=chat_id, name="missed_answer"))
                is_a_call = short_lived.c.kind.in_(("pending_calls", "long_call"))
                connection.execute(short_lived.delete().filter_by(chat_id=chat_id).where(is_a_call))
            for table in _tables_with("message_id"):
                statement = table.delete().filter_by(message_id=message_id)
                if "chat_id" in table.c:
                    statement = statement.filter_by(chat_id=chat_id)
                if keeps_notes and table is notes:
                    statement = statement.filter_by(name="missed_answer")
                connection.execute(statement)

    def erase_expired(self) -> None:
        """Delete expired rows in small batches, so that a webhook never waits long."""
        for table in _tables_with("expires_at"):
            key = sa.tuple_(*table.primary_key)
            batch = sa.select(*table.primary_key).where(table.c.expires_at <= self.now())
            statement = table.delete().where(key.in_(batch.limit(_SWEEP_ROWS).correlate(None)))
            erased = _SWEEP_ROWS
            while erased == _SWEEP_ROWS:
                with self.engine.begin() as connection:
                    erased = connection.execute(statement).rowcount

    def scrub(self) -> None:
        """Empty SQLite's write-ahead log, which would keep erased bytes for a while."""
        if self.engine.dialect.name == "sqlite":
            self._needs_scrub.set()
            self.finish_scrubbing()

    def finish_scrubbing(self) -> None:
        """Retry a scrub that a reader, such as a backup, was in the way of. Never waits for one."""
        if not self._needs_scrub.is_set():
            return
        with self.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA busy_timeout=0")
            try:
                if not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                    self._needs_scrub.clear()
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout={WAIT_SECONDS * 1000}")


def _notes_hold_removed_words(
    connection: sa.Connection, chat_id: str, message_id: str, new_text: str
) -> bool:
    said = (words for id, words in earlier_messages(connection, chat_id) if id == message_id)
    removed = set().union(*said) - fingerprints(new_text)
    held = sa.union_all(
        sa.select(notes.c.value).filter_by(chat_id=chat_id),
        sa.select(changes.c.before).filter_by(chat_id=chat_id, table_name=notes.name),
    )
    return any(removed & fingerprints(str(value)) for value in connection.scalars(held))


def _first_turn_that_saw(connection: sa.Connection, chat_id: str, message_id: str) -> int | None:
    """Return that turn's id, which is 0 if it has been trimmed from the history."""
    trimmed = sa.select(short_lived.c.id).filter_by(chat_id=chat_id, kind="trimmed", key=message_id)
    if connection.scalar(trimmed):
        return 0
    rows = connection.execute(sa.select(turns.c.id, turns.c.turn).filter_by(chat_id=chat_id))
    return min(
        (row.id for row in rows if message_id in row.turn.get("message_ids", ())), default=None
    )
