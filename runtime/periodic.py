"""Runs tasks that repeat in the background, each on its own thread."""

import logging
import threading
from collections.abc import Callable

from store.database import DATABASE_FAULTS

log = logging.getLogger(__name__)


class PeriodicTasks:
    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._threads: list[threading.Thread] = []

    def every(self, seconds: float, task: Callable[[], object]) -> None:
        thread = threading.Thread(target=self._repeat, args=(seconds, task), daemon=True)
        self._threads.append(thread)
        thread.start()

    def _repeat(self, seconds: float, task: Callable[[], object]) -> None:
        while not self._stopping.wait(seconds):
            try:
                task()
            except DATABASE_FAULTS as error:
                log.warning("database unreachable", extra={"cause": type(error).__name__})
            except Exception:
                log.exception("task crashed")

    def stop(self) -> None:
        self._stopping.set()
        for thread in self._threads:
            thread.join(0.5)
