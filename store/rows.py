"""Writes a user's changes to a chat's rows, and records what each one replaced."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

import sqlalchemy as sa

from store.base import UNSEND_WINDOW, Queries
from store.chats import dump_preferences
from store.provenance import Provenance, mark_of, pins_in
from store.tables import changes, notes

# A new version of these builds on the last, so unsending the first erases them all.
_BUILT_UP = ("trip",)


@dataclass(frozen=True)
class ChatRows:
    """One event's changes to one chat. Every method is one transaction."""

    queries: Queries
    chat_id: str
    event_id: str
    message_id: str | None
    sources: Sequence[str] = ()
    """The ids of earlier messages that the changes draw on."""

    def insert(self, table: sa.Table, *rows: Mapping[str, Any]) -> list[int]:
        """Add rows, and return their ids. `chat_id` and `message_id` are filled in."""
        ours = self._with_pins_in(list(rows))
        with self.queries.engine.begin() as connection:
            return [ours._insert(connection, table, row) for row in rows]

    def update(self, table: sa.Table, ids: Iterable[int], **values: Any) -> None:
        """Change rows. Unsending the message that made a row erases these changes with it."""
        ours = self._with_pins_in(values)
        with self.queries.engine.begin() as connection:
            ours._replace(connection, table, table.c.id.in_(list(ids)), values)

    def delete(self, table: sa.Table, ids: Iterable[int]) -> None:
        with self.queries.engine.begin() as connection:
            self._replace(connection, table, table.c.id.in_(list(ids)), None)

    def set_preferences(self, lifetime: timedelta | None = None, **values: Any) -> None:
        """Set fields of the chat's Preferences. None forgets one."""
        expires_at = self.queries.now() + lifetime.total_seconds() if lifetime else None
        dumped = dump_preferences(values)
        ours = self._with_pins_in(dumped)
        with self.queries.engine.begin() as connection:
            for name, value in dumped.items():
                row = {"name": name, "value": value, "expires_at": expires_at}
                update = row if name in _BUILT_UP and value is not None else None
                replaced = ours._replace(connection, notes, notes.c.name == name, update)
                if value is not None and not (update and replaced):
                    ours._insert(connection, notes, row)

    def _with_pins_in(self, value: Any) -> "ChatRows":
        """Add to `sources` the messages that shared the pins in a value, however it named them."""
        queries, marks = self.queries, map(mark_of, pins_in(value))
        provenance = Provenance(queries.engine, queries.clock, queries.retention)
        return replace(
            self, sources=(*self.sources, *provenance.sources_of(self.chat_id, marks, ""))
        )

    def _insert(self, connection: sa.Connection, table: sa.Table, row: Mapping[str, Any]) -> int:
        ours = {"chat_id": self.chat_id, "message_id": self.message_id, **row}
        row_id: int = connection.execute(table.insert().returning(table.c.id), ours).scalar_one()
        self._record(connection, table, row_id, None, is_deletion=False)
        return row_id

    def _replace(
        self,
        connection: sa.Connection,
        table: sa.Table,
        which: sa.ColumnElement[bool],
        values: Mapping[str, Any] | None,
    ) -> int:
        """Update the chat's matching rows, or delete them if `values` is None. Return how many."""
        which &= table.c.chat_id == self.chat_id
        rows = connection.execute(sa.select(table).where(which)).mappings().all()
        for row in rows:
            self._record(connection, table, row["id"], dict(row), is_deletion=values is None)
        if rows:
            statement = table.delete() if values is None else table.update().values(values)
            connection.execute(statement.where(which))
        return len(rows)

    def _record(
        self,
        connection: sa.Connection,
        table: sa.Table,
        row_id: int,
        before: Mapping[str, Any] | None,
        is_deletion: bool,
    ) -> None:
        # The copy must not outlive the row that it was taken from.
        expiries = (self.queries.expiry(UNSEND_WINDOW), before and before["expires_at"])
        change = {
            "chat_id": self.chat_id,
            "event_id": self.event_id,
            "sources": list(filter(None, (self.message_id, *self.sources))),
            "table_name": table.name,
            "row_id": row_id,
            "before": before,
            "is_deletion": is_deletion,
            "expires_at": min(each for each in expiries if isinstance(each, float)),
        }
        connection.execute(changes.insert(), change)
