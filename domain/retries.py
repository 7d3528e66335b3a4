"""Retries failed calls with back-off."""

from collections.abc import Callable
from typing import Any

import tenacity

from domain.clock import Deadline


def backoff(first: float = 0.1, longest: float = 4.0) -> tenacity.wait.wait_base:
    """Return pauses that double, with jitter so that callers who failed together spread out."""
    return tenacity.wait_exponential(first, longest) + tenacity.wait_random(0, first)


def retrying(
    is_temporary: Callable[[BaseException], bool], deadline: Deadline, **options: Any
) -> tenacity.Retrying:
    """Return a caller that repeats a function after temporary errors, with back-off.

    It raises the last error once the next pause would pass the deadline. `options` are tenacity's.
    """
    defaults: dict[str, Any] = {
        "wait": backoff(),
        "stop": tenacity.stop_before_delay(deadline.remaining),
    }
    retry = tenacity.retry_if_exception(is_temporary)
    return tenacity.Retrying(retry=retry, reraise=True, **defaults | options)
