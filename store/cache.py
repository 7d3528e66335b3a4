"""A cache of public data that all instances share, and that outlasts a restart."""

from contextlib import suppress
from datetime import timedelta

import sqlalchemy as sa

from store.base import Queries
from store.database import upsert
from store.tables import cache


class StoredCache(Queries):
    """A database fault counts as a miss, since the data can be fetched again."""

    def get(self, key: str) -> str | None:
        query = sa.select(cache.c.value).where(cache.c.key == key, cache.c.expires_at > self.now())
        with suppress(sa.exc.SQLAlchemyError), self.engine.connect() as connection:
            value: str | None = connection.scalar(query)
            return value
        return None

    def put(self, key: str, value: str, lifetime: timedelta) -> None:
        row = {"value": value, "expires_at": self.now() + lifetime.total_seconds()}
        insert = upsert(self.engine, cache).values(key=key, **row)
        with suppress(sa.exc.SQLAlchemyError), self.engine.begin() as connection:
            connection.execute(insert.on_conflict_do_update(index_elements=["key"], set_=row))
