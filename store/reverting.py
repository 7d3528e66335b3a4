"""Takes back changes that `store.rows` recorded, for an Undo button or an unsent message."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, Literal

import sqlalchemy as sa

from store.base import Queries
from store.tables import changes, metadata

Change = sa.Row[Any]
UndoResult = Literal["undone", "nothing", "changed_since"]


class Undo(Queries):
    def undo(self, chat_id: str, event_id: str) -> UndoResult:
        """Take back all of an event's changes, unless a later one has touched the same rows."""
        with self.engine.begin() as connection:
            chains = _chains(connection, chat_id, lambda change: change.event_id == event_id)
            if any(chain[-1].event_id != event_id for chain in chains):
                return "changed_since"
            for chain in chains:
                _revert(connection, chain, restores_deleted=True)
        return "undone" if chains else "nothing"


def revert(connection: sa.Connection, chat_id: str, is_wanted: Callable[[Change], bool]) -> int:
    """Put each row back as it was before the first wanted change to it. Return how many rows."""
    chains = _chains(connection, chat_id, is_wanted)
    for chain in chains:
        # A row that some other message deleted stays deleted.
        _revert(connection, chain, restores_deleted=is_wanted(chain[-1]))
    return len(chains)


def _chains(
    connection: sa.Connection, chat_id: str, is_wanted: Callable[[Change], bool]
) -> list[list[Change]]:
    """Return, for each row, its changes from the first wanted one on."""
    query = sa.select(changes).where(changes.c.chat_id == chat_id).order_by(changes.c.id)
    by_row: defaultdict[tuple[str, int], list[Change]] = defaultdict(list)
    for change in connection.execute(query):
        if (row := (change.table_name, change.row_id)) in by_row or is_wanted(change):
            by_row[row].append(change)
    return list(by_row.values())


def _revert(connection: sa.Connection, chain: list[Change], restores_deleted: bool) -> None:
    first, table = chain[0], metadata.tables[chain[0].table_name]
    existed = connection.execute(table.delete().where(table.c.id == first.row_id)).rowcount
    if first.before and (existed or (restores_deleted and chain[-1].is_deletion)):
        connection.execute(table.insert(), first.before)
    connection.execute(changes.delete().where(changes.c.id.in_([each.id for each in chain])))
