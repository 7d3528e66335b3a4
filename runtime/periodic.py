"""Chores that repeat in the background, each on its own thread so that none delays another."""

import logging
import threading
from collections.abc import Callable

from store.database import DATABASE_DOWN

log = logging.getLogger(__name__)


class Chores:
    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._threads: list[threading.Thread] = []

    def every(self, seconds: float, chore: Callable[[], object]) -> None:
        thread = threading.Thread(target=self._repeat, args=(seconds, chore), daemon=True)
        self._threads.append(thread)
        thread.start()

    def _repeat(self, seconds: float, chore: Callable[[], object]) -> None:
        while not self._stopping.wait(seconds):
            try:
                chore()
            except DATABASE_DOWN as error:
                log.warning("database unreachable", extra={"cause": type(error).__name__})
            except Exception:
                log.exception("chore crashed")

    def stop(self) -> None:
        self._stopping.set()
        for thread in self._threads:
            thread.join(0.5)
