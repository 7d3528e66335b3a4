"""Accepted events, and how far each one's answer has got."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from domain.events import Event, Outbox, Stage, unsend_id
from store.base import Queries
from store.database import one_statement
from store.tables import events

# LINE does not say how long it redelivers; the reply token of a redelivery lasts 20 minutes.
REDELIVERY_WINDOW = timedelta(days=2)

_EVENT = TypeAdapter(Event)
_OUTBOX = TypeAdapter(Outbox)

_ADD = (
    "INSERT INTO events (id, event, received_at, attempts, stage, expires_at)"
    " VALUES (:id, :event, :now, 0, 'queued', :expiry) ON CONFLICT DO NOTHING RETURNING "
)
_ADD_BY_DIALECT = {
    "sqlite": sa.text(_ADD + "rowid"),
    "postgresql": sa.text(_ADD + "nextval('event_order')"),
}
_WAITING = sa.text(
    "SELECT id, received_at, stage FROM events WHERE stage != 'done' AND received_at < :before"
    " ORDER BY received_at LIMIT 200"
)
_UNFINISHED = events.update().where(events.c.id == sa.bindparam("key"), events.c.stage != "done")
_BEGIN = _UNFINISHED.values(attempts=events.c.attempts + 1).returning(events)
_ADVANCE = _UNFINISHED.where(events.c.attempts == sa.bindparam("attempt"))


@dataclass(frozen=True)
class Attempt:
    event: Event
    number: int
    received_at: float
    stage: Stage
    outbox: Outbox | None


class Superseded(Exception):
    """Another instance has taken over the event, believing this one dead."""


class Inbox(Queries):
    def add(self, connection: sa.Connection, event: Event) -> int | None:
        """Store an event, and return its place in the order of arrival. None if seen before."""
        dumped = _EVENT.dump_json(event, exclude_defaults=True).decode()
        row = {"id": event.id, "event": dumped, "now": self.now()}
        # An event that is never finished must still expire, since it holds the user's text.
        row["expiry"] = self.now() + max(self.retention, REDELIVERY_WINDOW).total_seconds()
        position: int | None = connection.scalar(_ADD_BY_DIALECT[connection.dialect.name], row)
        return position

    def is_stale(self, event: Event) -> bool:
        """Whether a redelivery was unsent since, or is too old for its ID to be still stored."""
        age = timedelta(seconds=self.now() - event.timestamp / 1000)
        if self.retention < age < REDELIVERY_WINDOW:
            return True
        return self.was_unsent(event)

    def was_unsent(self, event: Event) -> bool:
        unsend = sa.exists().where(events.c.id == unsend_id(event.message_id)).select()
        with self.engine.connect() as connection:
            return bool(event.message_id and connection.scalar(unsend))

    def waiting(self, seconds: float) -> list[tuple[str, float, Stage]]:
        """Return the id, age and stage of the oldest events still unfinished after `seconds`."""
        now = self.now()
        with self.engine.connect() as connection:
            rows = connection.execute(_WAITING, {"before": now - seconds})
            return [(event_id, now - received_at, stage) for event_id, received_at, stage in rows]

    def others_waiting(self, event: Event, seconds: float) -> int:
        """Count the other unfinished events that came from this chat in the last `seconds`."""
        query = sa.select(sa.func.count()).where(
            sa.text("stage != 'done'"),
            events.c.received_at > self.now() - seconds,
            events.c.id != event.id,
            events.c.event.contains(f'"chat_id":"{event.chat_id}"', autoescape=True),
        )
        with self.engine.connect() as connection:
            return connection.scalar(query) or 0

    def begin(self, event_id: str) -> Attempt | None:
        with one_statement(self.engine) as connection:
            row = connection.execute(_BEGIN, {"key": event_id}).first()
        return _attempt(row) if row else None

    def peek(self, event_id: str) -> Attempt | None:
        """Return an unfinished event without counting an attempt, so without writing."""
        query = sa.select(events).where(events.c.id == event_id, events.c.stage != "done")
        with self.engine.connect() as connection:
            row = connection.execute(query).first()
        return _attempt(row) if row else None

    def discard(self, event_id: str) -> None:
        with self.engine.begin() as connection:
            connection.execute(
                _UNFINISHED, {"key": event_id, "stage": "done", "event": None, "outbox": None}
            )

    def record(self, attempt: Attempt, stage: Stage, outbox: Outbox) -> None:
        """Save the answer and its stage before sending, so that a retry knows what may be sent."""
        dumped = _OUTBOX.dump_json(outbox, exclude_defaults=True).decode()
        with one_statement(self.engine) as connection:
            _advance(connection, attempt, stage=stage, outbox=dumped)

    def finish(self, connection: sa.Connection, attempt: Attempt) -> None:
        expires_at = self.expiry(REDELIVERY_WINDOW)
        _advance(connection, attempt, stage="done", event=None, outbox=None, expires_at=expires_at)


def _advance(connection: sa.Connection, attempt: Attempt, **values: Any) -> None:
    ours = {"key": attempt.event.id, "attempt": attempt.number}
    if not connection.execute(_ADVANCE, ours | values).rowcount:
        raise Superseded


def _attempt(row: sa.Row[Any]) -> Attempt:
    outbox = _OUTBOX.validate_json(row.outbox) if row.outbox is not None else None
    return Attempt(
        _EVENT.validate_json(row.event), row.attempts, row.received_at, row.stage, outbox
    )
