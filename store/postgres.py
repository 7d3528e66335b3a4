"""Postgres connections that give up on a silent server, and are replaced once they are broken."""

import math
import time
from typing import Any

import psycopg
import sqlalchemy as sa
from sqlalchemy.pool import ConnectionPoolEntry
from urllib3.util import wait_for_read

from store.pool import is_unhurried

CONNECT_SECONDS = 3
QUERY_SECONDS = 4.0
# A connection that has just worked is not worth a round trip to check.
_TRUSTED_SECONDS = 1.0
_READ_ONLY = "25006"


class _TimedConnection(psycopg.Connection[Any]):
    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        """A proxy can keep a connection open and forward nothing, which no TCP setting notices."""
        if timeout is not None or is_unhurried.get():
            return super().wait(gen, interval, timeout)
        try:
            return super().wait(gen, interval, QUERY_SECONDS)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status == psycopg.pq.TransactionStatus.ACTIVE:
                self.pgconn.finish()  # SQLAlchemy then replaces the whole pool.
            raise


def keep_connections_sound(engine: sa.Engine) -> None:
    """Give the engine's connections time limits, and replace those that no longer work."""
    sa.event.listen(engine, "do_connect", _connect_with_timeouts)
    sa.event.listen(engine, "handle_error", _drop_read_only_connections)

    @sa.event.listens_for(engine, "checkin")
    def note_use(_connection: Any, record: ConnectionPoolEntry) -> None:
        record.info["used_at"] = time.monotonic()

    @sa.event.listens_for(engine, "checkout")
    def check(connection: Any, record: ConnectionPoolEntry, _proxy: Any) -> None:
        idle_seconds = time.monotonic() - record.info.get("used_at", math.inf)
        try:
            # A server that has hung up leaves something to read.
            if idle_seconds > _TRUSTED_SECONDS or wait_for_read(connection, timeout=0):
                engine.dialect.do_ping(connection)
        except psycopg.Error as error:
            raise sa.exc.InvalidatePoolError from error


def _drop_read_only_connections(context: sa.engine.ExceptionContext) -> None:
    """After a failover or a full disk, only a new connection can write again."""
    if getattr(context.original_exception, "sqlstate", None) == _READ_ONLY:
        context.is_disconnect = True


def _connect_with_timeouts(_dialect: Any, _record: Any, arguments: Any, options: Any) -> Any:
    connection = _TimedConnection.connect(
        *arguments, **{"connect_timeout": CONNECT_SECONDS, **options}
    )
    # A transaction whose client was cut off would otherwise hold its locks for good.
    connection.execute("SET idle_in_transaction_session_timeout = '10s'")
    connection.commit()
    return connection
