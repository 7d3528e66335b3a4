"""Erasure and expiry. They go by column name, so a new table is covered as soon as it exists."""

import sqlalchemy as sa

from store.base import Queries
from store.reverting import revert
from store.tables import metadata, notes, turns

_SWEEP_ROWS = 2000


def _tables_with(column: str) -> list[sa.Table]:
    return [table for table in metadata.sorted_tables if column in table.c]


class Erasure(Queries):
    def erase_chat(self, chat_id: str) -> None:
        with self.engine.begin() as connection:
            for table in _tables_with("chat_id"):
                connection.execute(table.delete().where(table.c.chat_id == chat_id))
        self._clear_log()

    def erase_message(self, chat_id: str, message_id: str, *, is_edit: bool = False) -> None:
        """Erase a message and all made from it. An edit keeps the trip and the settings."""
        tables = [each for each in _tables_with("message_id") if not (is_edit and each is notes)]
        with self.engine.begin() as connection:
            erased = _erase_later_turns(connection, chat_id, message_id)
            erased += revert(
                connection,
                chat_id,
                lambda change: (
                    message_id in change.sources
                    and not (is_edit and change.table_name == notes.name)
                ),
            )
            for table in tables:
                statement = table.delete().filter_by(message_id=message_id)
                if "chat_id" in table.c:
                    statement = statement.filter_by(chat_id=chat_id)
                erased += connection.execute(statement).rowcount
        if erased:
            self._clear_log()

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

    def _clear_log(self) -> None:
        """Truncate SQLite's write-ahead log, which would keep the erased bytes for a while."""
        if self.engine.dialect.name == "sqlite":
            with self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def _erase_later_turns(connection: sa.Connection, chat_id: str, message_id: str) -> int:
    """Delete every turn from the first that saw the message, since any may repeat it."""
    ours = turns.c.chat_id == chat_id
    rows = connection.execute(sa.select(turns.c.id, turns.c.turn).where(ours))
    ids = [row.id for row in rows if message_id in row.turn.get("message_ids", ())]
    if not ids:
        return 0
    return connection.execute(turns.delete().where(ours, turns.c.id >= min(ids))).rowcount
