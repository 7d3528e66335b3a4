"""Tries again after a rate limit or a server's fault, for only as long as a user would wait."""

import random
import time
from collections.abc import Callable
from typing import TypeVar

from agent.models.errors import Refusal
from domain.clock import Deadline

PAUSES = (0.1, 0.5, 1.5)
GIVE_UP_SECONDS = 7.0

Value = TypeVar("Value")


def with_retries(
    attempt: Callable[[], Value], deadline: Deadline, may_repeat: Callable[[], bool] = lambda: True
) -> Value:
    patience = deadline.within(GIVE_UP_SECONDS)
    for pause in PAUSES:
        started = time.monotonic()
        try:
            return attempt()
        except Refusal as refusal:
            # Jitter keeps chats that failed together from coming back together.
            wait = max(refusal.retry_after, pause * random.uniform(0.7, 1.3))
            # A server that is slow to fail will probably be as slow next time.
            has_time = wait + time.monotonic() - started < patience.remaining
            if not (refusal.is_passing and has_time and may_repeat()):
                raise
        time.sleep(wait)
    return attempt()
