"""Limits how many turns may wait on the outside world, so that threads stay free for the rest."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# While the turns under way are younger than this on average, a slot will soon come free.
_BRISK_SECONDS = 1.2


class Slots:
    def __init__(self, count: int) -> None:
        self._count = count
        self._taken_at: list[float] = []
        self._freed = threading.Condition()

    @contextmanager
    def take(self, may_wait: bool) -> Iterator[bool]:
        """Yield whether a slot was had. It waits for one only while they turn over briskly."""
        with self._freed:
            while may_wait and len(self._taken_at) >= self._count and self._is_brisk():
                self._freed.wait(0.1)
            now = time.monotonic()
            if has_slot := len(self._taken_at) < self._count:
                self._taken_at.append(now)
        try:
            yield has_slot
        finally:
            if has_slot:
                with self._freed:
                    self._taken_at.remove(now)
                    self._freed.notify()

    def _is_brisk(self) -> bool:
        mean_start = sum(self._taken_at) / max(1, len(self._taken_at))
        return time.monotonic() - mean_start < _BRISK_SECONDS
