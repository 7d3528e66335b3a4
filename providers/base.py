"""The base class of providers, and the registry that keeps one instance of each."""

import contextvars
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from config.settings import Settings
from domain.clock import Clock, Deadline
from domain.results import Unavailable
from providers.http import Http
from providers.probe import Probe
from store.store import Store

FETCH_THREADS = 32

Value = TypeVar("Value")
SomeProvider = TypeVar("SomeProvider", bound="Provider")


class Providers:
    """Builds a provider at first use, so that start-up pays for none."""

    def __init__(self, settings: Settings, clock: Clock, store: Store | None = None) -> None:
        self.store = store
        """None under `tabibot doctor`, which must work with no database."""
        self.settings = settings
        self.clock = clock
        contact = settings.contact_address or "self-hosted LINE bot"
        self.http = Http(f"Tabibot/0.1 ({contact})")
        self._built: dict[type[Provider], Any] = {}
        self._lock = threading.RLock()
        self._pool = ThreadPoolExecutor(FETCH_THREADS, "fetch")

    def __getitem__(self, kind: type[SomeProvider]) -> SomeProvider:
        if kind not in self._built:
            with self._lock:
                if kind not in self._built:
                    self._built[kind] = kind(self)
        provider: SomeProvider = self._built[kind]
        return provider

    def start(self, fetch: Callable[[], Value]) -> Future[Value]:
        """Run a fetch in the background. It must not itself wait on `start` or `gather`."""
        return self._pool.submit(contextvars.copy_context().run, fetch)

    def gather(
        self, fetches: Iterable[Callable[[], Value]], deadline: Deadline
    ) -> list[Value | Unavailable]:
        """Run fetches in parallel. One that fails or is late gives Unavailable as its result."""
        results: list[Value | Unavailable] = []
        for future in [self.start(fetch) for fetch in fetches]:
            try:
                results.append(future.result(deadline.remaining))
            except Unavailable as error:
                results.append(error)
            except TimeoutError:
                future.cancel()
                results.append(Unavailable("a provider", "too slow"))
        return results

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        for provider in list(self._built.values()):
            provider.close()


class Provider:
    def __init__(self, providers: Providers) -> None:
        self.providers = providers
        self.settings = providers.settings
        self.clock = providers.clock
        self.http = providers.http

    def probes(self) -> Iterable[Probe]:
        """Return the requests with which `tabibot doctor` checks this service."""
        return ()

    def close(self) -> None:
        """Release whatever the provider holds besides HTTP connections."""
