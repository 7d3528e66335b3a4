"""Postgres connections that give up on a server which has gone silent."""

from typing import Any

import psycopg

from store.pool import is_unhurried

CONNECT_SECONDS = 3
QUERY_SECONDS = 4.0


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


def connect_with_timeouts(_dialect: Any, _record: Any, arguments: Any, options: Any) -> Any:
    """Open a connection, as SQLAlchemy's `do_connect` event asks."""
    connection = _TimedConnection.connect(
        *arguments, **{"connect_timeout": CONNECT_SECONDS, **options}
    )
    # A transaction whose client was cut off would otherwise hold its locks for good.
    connection.execute("SET idle_in_transaction_session_timeout = '10s'")
    connection.commit()
    return connection
