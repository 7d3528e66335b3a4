"""Short-lived things that a later event of the same chat points at."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any, Literal

import sqlalchemy as sa

from store.base import Queries
from store.tables import mementos

Kind = Literal["pending_calls", "sent_message", "pin_wanted", "overheard"]

# How long each kind lasts, and how many of it a chat keeps.
LIMITS: dict[Kind, tuple[timedelta, int]] = {
    "pending_calls": (timedelta(hours=1), 10),
    "sent_message": (timedelta(days=14), 200),
    "pin_wanted": (timedelta(minutes=10), 1),
    "overheard": (timedelta(minutes=30), 20),
}


def _of(chat_id: str, kind: Kind) -> sa.ColumnElement[bool]:
    return (mementos.c.chat_id == chat_id) & (mementos.c.kind == kind)


class Mementos(Queries):
    def add(
        self,
        chat_id: str,
        kind: Kind,
        keys: Iterable[str],
        value: Any = True,
        message_id: str | None = None,
    ) -> None:
        lifetime, most = LIMITS[kind]
        row = {"chat_id": chat_id, "kind": kind, "value": value, "message_id": message_id}
        rows = [row | {"key": key, "expires_at": self.expiry(lifetime)} for key in keys]
        if not rows:
            return
        newest = sa.select(mementos.c.id).where(_of(chat_id, kind)).order_by(mementos.c.id.desc())
        with self.engine.begin() as connection:
            connection.execute(mementos.insert(), rows)
            is_old = mementos.c.id.not_in(newest.limit(most))
            connection.execute(mementos.delete().where(_of(chat_id, kind), is_old))

    def all(self, chat_id: str, kind: Kind) -> dict[str, Any]:
        """By key, oldest first."""
        query = (
            sa.select(mementos.c.key, mementos.c.value)
            .where(_of(chat_id, kind), mementos.c.expires_at > self.now())
            .order_by(mementos.c.id)
        )
        with self.engine.connect() as connection:
            return dict(connection.execute(query).all())

    def drop(self, chat_id: str, kind: Kind, key: str | None = None) -> None:
        which = sa.true() if key is None else mementos.c.key == key
        with self.engine.begin() as connection:
            connection.execute(mementos.delete().where(_of(chat_id, kind), which))
