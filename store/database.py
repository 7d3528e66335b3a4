"""Opens and migrates the database engine, which the whole process and its queue share."""

import json
import logging
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from sqlalchemy.dialects import postgresql, sqlite

from domain.clock import Deadline
from domain.retries import backoff, retrying
from store.pool import PriorityPool

# Heroku's smallest plan allows 20 connections, and two instances overlap during a deploy.
POSTGRES_CONNECTIONS = 6
WAIT_SECONDS = 10
_MIGRATION_LOCK = 0x7AB1B07
DATABASE_DOWN = (sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.TimeoutError)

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
        connect = {"connect_timeout": 5, "tcp_user_timeout": WAIT_SECONDS * 1000}
        return sa.create_engine(
            url, pool_size=POSTGRES_CONNECTIONS, pool_pre_ping=True, connect_args=connect, **options
        )
    # One connection: two would fight for SQLite's write lock, and the loser sleeps.
    connect = {"check_same_thread": False, "timeout": WAIT_SECONDS}
    engine = sa.create_engine(url, pool_size=1, connect_args=connect, **options)

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _record: Any) -> None:
        for pragma in ("journal_mode=WAL", "synchronous=NORMAL", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")
        connection.execute("PRAGMA foreign_keys=ON")

    return engine


def migrate(engine: sa.Engine) -> None:
    config = Config()
    scripts = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", scripts.replace("%", "%%"))
    with engine.begin() as connection:
        _lock_until_commit(connection)
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


def _lock_until_commit(connection: sa.Connection) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))


def upsert(engine: sa.Engine, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
    """Return the dialect's own INSERT, which has the `on_conflict_do_...` methods."""
    return (sqlite.insert if engine.dialect.name == "sqlite" else postgresql.insert)(table)


def retry_while_down(query: Callable[[], Value]) -> Value:
    """Run a query, retrying for as long as the database is unreachable."""

    def is_down(error: BaseException) -> bool:
        if is_outage := isinstance(error, DATABASE_DOWN):
            log.warning(
                "database unreachable; waiting for it", extra={"cause": type(error).__name__}
            )
        return is_outage

    try:
        return query()
    except DATABASE_DOWN:
        return retrying(is_down, Deadline(math.inf), wait=backoff(0.3, 0.6))(query)
