"""The base class of every group of queries."""

from dataclasses import dataclass
from datetime import timedelta

import sqlalchemy as sa

from domain.clock import Clock

# How long we keep what is needed to erase a message that is unsent.
UNSEND_WINDOW = timedelta(days=7)


@dataclass(frozen=True)
class Queries:
    """A group of queries. Each holds a connection only while it runs, as SQLite has just one."""

    engine: sa.Engine
    clock: Clock
    retention: timedelta

    def now(self) -> float:
        return self.clock().timestamp()

    def expiry(self, lifetime: timedelta) -> float:
        """Return the expiry time for a new row, capped by how long history is kept."""
        return self.now() + min(lifetime, self.retention).total_seconds()
