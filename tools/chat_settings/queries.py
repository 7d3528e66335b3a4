"""Tells a preference that a chat chose from one that is only the default."""

import sqlalchemy as sa

from store.base import Queries
from store.tables import notes


class ChosenPreferences(Queries):
    def has_units(self, chat_id: str) -> bool:
        query = sa.select(notes.c.id).filter_by(chat_id=chat_id, name="units")
        with self.engine.connect() as connection:
            return connection.scalar(query) is not None
