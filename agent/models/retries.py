"""Tries again after a rate limit or a server's fault, for only as long as a user would wait."""

from collections.abc import Callable
from typing import TypeVar

from tenacity import RetryCallState

from agent.models.errors import RequestFailed
from domain.clock import Deadline
from domain.retries import backoff, retrying

BACKOFF = backoff(0.2)
MAX_ATTEMPTS = 4
GIVE_UP_SECONDS = 7.0

Value = TypeVar("Value")


def with_retries(attempt: Callable[[], Value], deadline: Deadline) -> Value:
    """Call `attempt`, and repeat it after a temporary failure."""
    patience = deadline.within(GIVE_UP_SECONDS)
    allowed = patience.remaining

    def is_temporary(error: BaseException) -> bool:
        return isinstance(error, RequestFailed) and error.is_temporary

    def pause(state: RetryCallState) -> float:
        error = state.outcome and state.outcome.exception()
        return max(BACKOFF(state), error.retry_after if isinstance(error, RequestFailed) else 0)

    def is_out_of_time(state: RetryCallState) -> bool:
        # A server that is slow to fail will probably be as slow next time.
        each_takes = (allowed - patience.remaining - state.idle_for) / state.attempt_number
        is_last = state.attempt_number == MAX_ATTEMPTS
        return is_last or state.upcoming_sleep + each_takes >= patience.remaining

    return retrying(is_temporary, patience, wait=pause, stop=is_out_of_time)(attempt)
