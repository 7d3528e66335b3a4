"""A bounded cache in which callers that miss together share one fetch."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from datetime import timedelta
from typing import Generic, TypeVar

from cachetools import TTLCache

from domain.clock import Clock, Deadline
from domain.results import Unavailable

Value = TypeVar("Value")


class SingleFlightCache(Generic[Value]):
    def __init__(self, service: str, clock: Clock, lifetime: timedelta, size: int = 256) -> None:
        self._service = service
        self._values: TTLCache[Hashable, Value] = TTLCache(
            size, lifetime.total_seconds(), timer=lambda: clock().timestamp()
        )
        self._pending: dict[Hashable, Future[Value]] = {}
        self._lock = threading.Lock()

    def peek(self, key: Hashable) -> Value | None:
        with self._lock:
            return self._values.get(key)

    def get(
        self,
        key: Hashable,
        fetch: Callable[[], Value],
        deadline: Deadline,
        is_fresh: Callable[[Value], bool] = lambda value: True,
    ) -> Value:
        """Return the cached value, or fetch it. After a failure, `peek` still has the old one."""
        with self._lock:
            if (value := self._values.get(key)) is not None and is_fresh(value):
                return value
            ours: Future[Value] = Future()
            future = self._pending.setdefault(key, ours)
        if future is ours:
            self._fetch_and_share(key, fetch, ours)
        try:
            return future.result(deadline.remaining)
        except TimeoutError:
            raise Unavailable(self._service, "too slow") from None

    def _fetch_and_share(
        self, key: Hashable, fetch: Callable[[], Value], future: Future[Value]
    ) -> None:
        try:
            value = fetch()
        except Exception as error:  # noqa: BLE001 - raised again in every caller
            with self._lock:
                del self._pending[key]
            future.set_exception(error)
        else:
            with self._lock:
                self._values[key] = value
                del self._pending[key]
            future.set_result(value)
