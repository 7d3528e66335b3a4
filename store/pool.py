"""A connection pool in which a webhook never queues behind a crowd of jobs."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import sqlalchemy as sa
from sqlalchemy.pool import ConnectionPoolEntry

_is_urgent = ContextVar("is_urgent", default=False)


@contextmanager
def with_priority() -> Iterator[None]:
    token = _is_urgent.set(True)
    try:
        yield
    finally:
        _is_urgent.reset(token)


class PriorityPool(sa.QueuePool):
    """All but urgent callers pass a turnstile first, so only one of them is ever in the queue."""

    _sqla_logger_namespace = "sqlalchemy.pool"  # Or LOG_LEVEL would turn its chatter on.

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._gate = threading.RLock()  # QueuePool._do_get calls itself.

    def _do_get(self) -> ConnectionPoolEntry:
        if _is_urgent.get():
            return super()._do_get()
        if not self._gate.acquire(timeout=self.timeout()):
            raise sa.exc.TimeoutError("no database connection came free")
        try:
            return super()._do_get()
        finally:
            self._gate.release()
