"""The items on each chat's lists. They stay until removed, unsent or erased with the chat."""

from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from store.base import Queries
from store.tables import list_items
from tools.lists.results import Item, ListName

_columns = list_items.c


class Lists(Queries):
    def items(self, chat_id: str) -> list[Item]:
        """Return the items of both lists, oldest first."""
        query = (
            sa.select(_columns.id, _columns.list_name, _columns.text, _columns.is_done)
            .where(_columns.chat_id == chat_id)
            .order_by(_columns.id)
        )
        with self.engine.connect() as connection:
            return [Item(*row) for row in connection.execute(query)]

    def add(
        self, chat_id: str, name: ListName, texts: Sequence[str], message_id: str | None
    ) -> None:
        if not texts:
            return
        shared = {"chat_id": chat_id, "list_name": name, "message_id": message_id, "is_done": False}
        with self.engine.begin() as connection:
            connection.execute(list_items.insert(), [shared | {"text": text} for text in texts])

    def set_done(self, chat_id: str, items: Iterable[Item], is_done: bool) -> None:
        update = list_items.update().where(_rows(chat_id, items))
        with self.engine.begin() as connection:
            connection.execute(update, {"is_done": is_done})

    def remove(self, chat_id: str, items: Iterable[Item]) -> None:
        with self.engine.begin() as connection:
            connection.execute(list_items.delete().where(_rows(chat_id, items)))


def _rows(chat_id: str, items: Iterable[Item]) -> sa.ColumnElement[bool]:
    return (_columns.chat_id == chat_id) & _columns.id.in_([item.id for item in items])
