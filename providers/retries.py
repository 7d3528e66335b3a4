"""The one way that the bot tries a failed call again."""

from collections.abc import Callable

import tenacity

from domain.clock import Deadline


def retrying(
    is_temporary: Callable[[BaseException], bool],
    deadline: Deadline,
    first_pause: float = 0.1,
    longest_pause: float = 4.0,
) -> tenacity.Retrying:
    """Return a caller that repeats a function after temporary errors, doubling the pause.

    When the next pause would pass the deadline, it raises the last error.
    """
    return tenacity.Retrying(
        retry=tenacity.retry_if_exception(is_temporary),
        wait=tenacity.wait_exponential(first_pause, longest_pause),
        stop=tenacity.stop_before_delay(deadline.remaining),
        reraise=True,
    )
