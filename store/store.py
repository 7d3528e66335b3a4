"""The database, as the rest of the bot sees it."""

from datetime import timedelta
from typing import TypeVar

from config.settings import Settings
from domain.clock import Clock
from store.base import Queries
from store.chats import Chats
from store.counters import Counters
from store.database import open_engine
from store.effects import Effects
from store.erasure import Erasure
from store.inbox import Inbox
from store.schema import migrate
from store.short_lived import ShortLived

SomeQueries = TypeVar("SomeQueries", bound=Queries)


class Store:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        self.engine = open_engine(settings.database_url)
        migrate(self.engine)
        self._shared = (self.engine, clock, timedelta(days=settings.history_days))
        self.chats = self[Chats]
        self.counters = self[Counters]
        self.effects = self[Effects]
        self.erasure = self[Erasure]
        self.inbox = self[Inbox]
        self.short_lived = self[ShortLived]
        self.erasure.scrub()  # The last process may have stopped before it could.

    def __getitem__(self, kind: type[SomeQueries]) -> SomeQueries:
        """Build a group of queries on this database: `store[Lists].add(...)`."""
        return kind(*self._shared)

    def close(self) -> None:
        self.counters.flush()
        self.engine.dispose()
