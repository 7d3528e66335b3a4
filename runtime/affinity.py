"""Keeps the process's threads on one core during a rush.

Only one of them runs Python at a time. Handing that turn from core to core empties the CPU's
caches, which costs throughput just when it is needed.
"""

import ctypes
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

# Two busy processes may pick one core, and are both slow until the next choice.
CHOOSE_SECONDS = 0.2
# Of one core: about 30 messages a second.
_BUSY_SHARE = 0.3


class CoreAffinity:
    def __init__(
        self,
        cpu_time: Callable[[], float] = time.process_time,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self._cpu_time, self._now = cpu_time, now
        self._last = cpu_time(), now()
        self._is_narrowed = False

    def adjust(self) -> None:
        """Move the other threads to this one's core if the process is busy, or else free them.

        The calling thread stays free, so the kernel wakes it on a core that others are not using.
        """
        if sys.platform != "linux":
            return
        (cpu_before, before), self._last = self._last, (self._cpu_time(), self._now())
        is_busy = self._last[0] - cpu_before > _BUSY_SHARE * (self._last[1] - before)
        if not (is_busy or self._is_narrowed):
            return
        cores = {ctypes.CDLL(None).sched_getcpu()} if is_busy else os.sched_getaffinity(0)
        for thread in threading.enumerate():
            if thread.native_id and thread is not threading.current_thread():
                with suppress(OSError):  # It may have just ended.
                    os.sched_setaffinity(thread.native_id, cores)
        self._is_narrowed = is_busy
