"""Records the changes that an event has made, so that answering it again repeats none."""

from datetime import timedelta

import sqlalchemy as sa

from domain.results import AlreadyMade
from store.base import Queries
from store.database import upsert
from store.tables import effects


class Effects(Queries):
    def claim(self, event_id: str, key: str) -> AlreadyMade | None:
        """Claim a change and return None, or return AlreadyMade if it was claimed before."""
        row = {"event_id": event_id, "key": key, "expires_at": self.expiry(timedelta(days=1))}
        insert = upsert(self.engine, effects).values(is_finished=False, **row)
        with self.engine.begin() as connection:
            if connection.scalar(insert.on_conflict_do_nothing().returning(effects.c.key)):
                return None
            finished = sa.select(effects.c.is_finished).where(_row(event_id, key))
            return AlreadyMade(bool(connection.scalar(finished)))

    def were_made(self, event_id: str) -> bool:
        query = sa.exists().where(effects.c.event_id == event_id).select()
        with self.engine.connect() as connection:
            return bool(connection.scalar(query))

    def finish(self, event_id: str, key: str) -> None:
        with self.engine.begin() as connection:
            connection.execute(effects.update().where(_row(event_id, key)), {"is_finished": True})

    def release(self, event_id: str, key: str) -> None:
        with self.engine.begin() as connection:
            connection.execute(effects.delete().where(_row(event_id, key)))


def _row(event_id: str, key: str) -> sa.ColumnElement[bool]:
    return (effects.c.event_id == event_id) & (effects.c.key == key)
