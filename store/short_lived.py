"""Short-lived records that a later event in the chat refers to, such as a call to confirm."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any, Literal

import sqlalchemy as sa

from store.base import UNSEND_WINDOW, Queries
from store.tables import short_lived

Kind = Literal["pending_calls", "sent_message", "pin_wanted", "overheard", "trimmed", "long_call"]

# How long each kind lasts, and how many of it a chat keeps.
LIMITS: dict[Kind, tuple[timedelta, int]] = {
    "pending_calls": (timedelta(hours=1), 10),
    "sent_message": (timedelta(days=14), 200),
    "pin_wanted": (timedelta(minutes=10), 1),
    "long_call": (timedelta(days=2), 30),
    "trimmed": (UNSEND_WINDOW, 1000),
    "overheard": (timedelta(minutes=30), 20),
}


def _of(chat_id: str, kind: Kind) -> sa.ColumnElement[bool]:
    return (short_lived.c.chat_id == chat_id) & (short_lived.c.kind == kind)


def keep_newest(connection: sa.Connection, chat_id: str, kind: Kind) -> None:
    """Delete the oldest of a chat's rows of this kind, down to its limit."""
    ours = (short_lived.c.chat_id == chat_id) & (short_lived.c.kind == kind)
    newest = sa.select(short_lived.c.id).where(ours).order_by(short_lived.c.id.desc())
    is_old = short_lived.c.id.not_in(newest.limit(LIMITS[kind][1]))
    connection.execute(short_lived.delete().where(ours, is_old))


class ShortLived(Queries):
    def add(
        self,
        chat_id: str,
        kind: Kind,
        keys: Iterable[str],
        value: Any = True,
        message_id: str | None = None,
    ) -> None:
        lifetime, _most = LIMITS[kind]
        row = {"chat_id": chat_id, "kind": kind, "value": value, "message_id": message_id}
        rows = [row | {"key": key, "expires_at": self.expiry(lifetime)} for key in keys]
        if not rows:
            return
        with self.engine.begin() as connection:
            connection.execute(short_lived.insert(), rows)
            keep_newest(connection, chat_id, kind)

    def all(self, chat_id: str, kind: Kind) -> dict[str, Any]:
        """Return the unexpired values by key, oldest first."""
        query = (
            sa.select(short_lived.c.key, short_lived.c.value)
            .where(_of(chat_id, kind), short_lived.c.expires_at > self.now())
            .order_by(short_lived.c.id)
        )
        with self.engine.connect() as connection:
            return dict(connection.execute(query).all())

    def drop(self, chat_id: str, kind: Kind, key: str | None = None) -> None:
        which = sa.true() if key is None else short_lived.c.key == key
        with self.engine.begin() as connection:
            connection.execute(short_lived.delete().where(_of(chat_id, kind), which))
