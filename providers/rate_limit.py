"""Keeps our requests within a service's rate limit, and pauses them after it refuses one."""

import time
from collections.abc import Callable
from datetime import timedelta

from pyrate_limiter import InMemoryBucket, Rate, RateItem

from domain.clock import Clock
from domain.results import Unavailable


class Busy(Unavailable):
    """We held a request back ourselves. The service has not failed, and may be tried again."""

    def __init__(self, service: str) -> None:
        super().__init__(service, "too many requests at once")


class RateWindow:
    """Allows at most `limit` requests in any `seconds`."""

    def __init__(
        self, limit: int, seconds: float, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._bucket = InMemoryBucket([Rate(limit, round(seconds * 1000))])
        self._now = now

    def take(self) -> bool:
        """Count one request, or return False if it would pass the limit."""
        now_ms = round(self._now() * 1000)
        self._bucket.leak(now_ms)
        return self._bucket.put(RateItem("request", now_ms))


class Pause:
    """A time during which a service is left alone, such as after it answers 429."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._until = 0.0

    def start(self, length: timedelta) -> None:
        self._until = (self._clock() + length).timestamp()

    @property
    def is_on(self) -> bool:
        return self._clock().timestamp() < self._until
