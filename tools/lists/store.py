"""The items on each chat's lists. They stay until removed, unsent or erased with the chat."""

from dataclasses import replace

import sqlalchemy as sa

from language.folding import fold
from store.base import Queries
from store.tables import list_items
from tools.lists.results import Item

_columns = list_items.c


class Lists(Queries):
    def items(self, chat_id: str) -> list[Item]:
        """Return the items of every list, oldest first. Rows with one text make one item."""
        query = (
            sa.select(_columns.id, _columns.list_name, _columns.text, _columns.is_done)
            .where(_columns.chat_id == chat_id)
            .order_by(_columns.id)
        )
        with self.engine.connect() as connection:
            rows = connection.execute(query).all()
        items: dict[tuple[str, str], Item] = {}
        for row_id, name, text, is_done in rows:
            item = items.get(key := (name, fold(text))) or Item(row_id, name, text, is_done)
            row_ids = (*item.row_ids, row_id)
            items[key] = replace(item, is_done=item.is_done and is_done, row_ids=row_ids)
        return list(items.values())
