"""Opens the database engine, which the whole process and its queue share."""

import json
import logging
import sqlite3
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from domain.clock import Deadline
from domain.retries import backoff, retrying
from store.pool import PriorityPool

# Heroku's smallest plan allows 20 connections, and two instances overlap during a deploy.
POSTGRES_CONNECTIONS = 6
WAIT_SECONDS = 10
DATABASE_FAULTS = (sa.exc.DBAPIError, sa.exc.TimeoutError)

Value = TypeVar("Value")

log = logging.getLogger(__name__)


def open_engine(url: str) -> sa.Engine:
    options: dict[str, Any] = {
        "poolclass": PriorityPool,
        "max_overflow": 0,
        "pool_timeout": WAIT_SECONDS,
        "hide_parameters": True,
        "json_serializer": partial(json.dumps, ensure_ascii=False, separators=(",", ":")),
    }
    if not url.startswith("sqlite"):
        from store.postgres import keep_connections_sound  # SQLite's users need not load psycopg.

        engine = sa.create_engine(url, pool_size=POSTGRES_CONNECTIONS, **options)
        keep_connections_sound(engine)
        return engine
    _keep_private(sa.make_url(url).database)
    # One connection: two would fight for SQLite's write lock, and the loser sleeps.
    connect = {"check_same_thread": False, "timeout": WAIT_SECONDS}
    engine = sa.create_engine(url, pool_size=1, connect_args=connect, **options)

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _record: Any) -> None:
        for pragma in ("journal_mode=WAL", "synchronous=NORMAL", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")
        connection.execute("PRAGMA foreign_keys=ON")

    return engine


def _keep_private(path: str | None) -> None:
    """Make SQLite's files readable by their owner only. It gives new logs the file's own mode."""
    if not path or path == ":memory:":
        return
    with suppress(OSError):  # If it cannot be opened either, SQLite says why.
        Path(path).touch(0o600)
        for name in (path, f"{path}-wal", f"{path}-shm"):
            Path(name).chmod(0o600)


def one_statement(engine: sa.Engine) -> AbstractContextManager[sa.Connection]:
    """Connect to run one statement, which commits by itself.

    On Postgres that is one round trip, where a transaction takes three.
    """
    if engine.dialect.name == "sqlite":
        return engine.begin()
    return engine.connect().execution_options(isolation_level="AUTOCOMMIT")


def upsert(engine: sa.Engine, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
    """Return the dialect's own INSERT, which has the `on_conflict_do_...` methods."""
    return (sqlite.insert if engine.dialect.name == "sqlite" else postgresql.insert)(table)


def retry_while_down(query: Callable[[], Value], seconds: float = WAIT_SECONDS) -> Value:
    """Run a query, and repeat it for up to `seconds` while the database's fault may pass."""
    deadline = Deadline.after(seconds)
    try:
        return query()
    except DATABASE_FAULTS as error:
        if not (_may_pass(error) and deadline.remaining):
            raise
        log.warning("database unreachable; waiting for it", extra={"cause": type(error).__name__})
        return retrying(_may_pass, deadline, wait=backoff(0.2, 0.6))(query)


def _may_pass(error: BaseException) -> bool:
    """False for a fault in the SQL itself, such as a missing column."""
    if getattr(getattr(error, "orig", None), "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:
        return False
    outages = (sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.InternalError)
    return isinstance(error, (*outages, sa.exc.TimeoutError))
