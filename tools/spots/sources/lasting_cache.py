"""A cache of public data, in memory and in the database, so that it outlasts a restart."""

import hashlib
from collections.abc import Callable, Hashable
from contextlib import suppress
from datetime import timedelta
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from domain.clock import Deadline
from domain.results import Unavailable
from providers.base import Providers
from providers.cache import SingleFlightCache
from store.cache import StoredCache

FRESH_FOR = timedelta(days=7)
KEPT_FOR = timedelta(days=30)

Value = TypeVar("Value")


class LastingCache(Generic[Value]):
    """Refreshes a value after a week, but gives the old one while its service fails.

    An empty value is never kept, since a struggling service may answer with nothing.
    """

    def __init__(self, providers: Providers, service: str, shape: Any, size: int) -> None:
        self._providers = providers
        self._json: TypeAdapter[tuple[float, Value]] = TypeAdapter(tuple[float, shape])
        self._memory = SingleFlightCache[tuple[float, Value]](
            service, providers.clock, KEPT_FOR, size
        )

    def get(self, key: Hashable, fetch: Callable[[], Value], deadline: Deadline) -> Value:
        """`key` must name the service's address, and have the same `repr` in every process."""
        return self._memory.get(key, lambda: self._load(key, fetch), deadline, self._is_fresh)[1]

    def _is_fresh(self, dated: tuple[float, Value]) -> bool:
        age = self._providers.clock().timestamp() - dated[0]
        return bool(dated[1]) and age < FRESH_FOR.total_seconds()

    def _load(self, key: Hashable, fetch: Callable[[], Value]) -> tuple[float, Value]:
        # Hashed, because a key may hold a position near a user's.
        name = hashlib.sha256(repr(key).encode()).hexdigest()
        store, old = self._providers.store, None
        if store and (text := store[StoredCache].get(name)):
            with suppress(ValidationError):  # Another release may have written another shape.
                old = self._json.validate_json(text)
        if old and self._is_fresh(old):
            return old
        try:
            new = self._providers.clock().timestamp(), fetch()
        except Unavailable:
            if old:
                return old
            raise
        if store and new[1]:
            store[StoredCache].put(name, self._json.dump_json(new).decode(), KEPT_FOR)
        return new if new[1] else old or new
