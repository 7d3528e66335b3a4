"""A connection pool in which a webhook never queues behind a crowd of jobs."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import sqlalchemy as sa
from sqlalchemy.pool import ConnectionPoolEntry

# DBOS's name for the thread that starts a queue's jobs. Every event waits for it.
_DISPATCHER = "queue-worker-"

has_priority = ContextVar("has_priority", default=False)


@contextmanager
def with_priority() -> Iterator[None]:
    token = has_priority.set(True)
    try:
        yield
    finally:
        has_priority.reset(token)


is_unhurried = ContextVar("is_unhurried", default=False)


@contextmanager
def unhurried() -> Iterator[None]:
    """Let this thread's queries take any time, as a migration may need to."""
    token = is_unhurried.set(True)
    try:
        yield
    finally:
        is_unhurried.reset(token)


class PriorityPool(sa.QueuePool):
    """A pool that queues one ordinary caller at a time, so urgent ones wait behind only one."""

    _sqla_logger_namespace = "sqlalchemy.pool"  # Keeps its debug logs out of our LOG_LEVEL.

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._gate = threading.RLock()  # Re-entrant, as QueuePool._do_get calls itself.

    def _do_get(self) -> ConnectionPoolEntry:
        if has_priority.get() or threading.current_thread().name.startswith(_DISPATCHER):
            return super()._do_get()
        if not self._gate.acquire(timeout=self.timeout()):
            raise sa.exc.TimeoutError("no database connection came free")
        try:
            return super()._do_get()
        finally:
            self._gate.release()
