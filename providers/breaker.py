"""A circuit breaker, so that only the first few users wait for a service that is down."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from circuitbreaker import CircuitBreaker

from domain.clock import Deadline

FAILURES_IN_A_ROW = 5
REST_SECONDS = 5.0
# A call that had less time than this, and ran out of it, says nothing about the service.
_FAIR_SECONDS = 0.9


class Breaker:
    """Opens after repeated outages. After a rest, it lets one call a second try the service."""

    def __init__(self, is_outage: Callable[[BaseException], bool]) -> None:
        self._is_outage = is_outage
        self._circuit = CircuitBreaker(FAILURES_IN_A_ROW, REST_SECONDS)
        self._next_trial = 0.0

    def admits(self) -> bool:
        if self._circuit.closed:
            return True
        if self._circuit.opened or time.monotonic() < self._next_trial:
            return False
        self._next_trial = time.monotonic() + 1
        return True

    @contextmanager
    def watching(self, deadline: Deadline) -> Iterator[None]:
        """Count the call made inside as a success or an outage."""
        had_fair_time = deadline.remaining >= _FAIR_SECONDS
        try:
            yield
        except Exception as error:
            if not self._is_outage(error):
                self._circuit.reset()
            elif had_fair_time or deadline.remaining:
                with self._circuit:
                    raise
            raise
        self._circuit.reset()
