"""Stored schedules, and what each chat has already been warned of."""

import hashlib
import logging
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter, ValidationError

from domain.events import PROMISED_PREFIX
from store.base import Queries
from store.tables import events, schedules, short_lived
from tools.schedules.plans import Plan, Promise, Schedule

PLAN: TypeAdapter[Plan] = TypeAdapter(Plan)

log = logging.getLogger(__name__)


def columns_of(schedule: Schedule) -> dict[str, Any]:
    stored = {
        "plan": PLAN.dump_python(schedule.plan, mode="json"),
        "recipients": schedule.recipients,
        "promise": asdict(schedule.promise),
    }
    return {"due_at": schedule.plan.due_at.timestamp(), "schedule": stored}


class ScheduleBook(Queries):
    """Reads schedules, and moves them on as they fall due. Users change them through ChatRows."""

    def _select(self, where: sa.ColumnElement[bool]) -> Iterator[Schedule]:
        query = sa.select(schedules).where(where).order_by(schedules.c.due_at, schedules.c.id)
        with self.engine.connect() as connection:
            rows = connection.execute(query).all()
        for row in rows:
            try:
                plan = PLAN.validate_python(row.schedule["plan"])
            except ValidationError:  # One damaged row must not stop everyone's reminders.
                log.error("schedule unreadable", extra={"cause": f"row {row.id}"})
                continue
            promise = Promise(**row.schedule.get("promise", {}))
            yield Schedule(row.id, row.chat_id, plan, row.schedule["recipients"], promise)

    def of_chat(self, chat_id: str) -> list[Schedule]:
        return list(self._select(schedules.c.chat_id == chat_id))

    def get(self, schedule_id: int) -> Schedule | None:
        return next(self._select(schedules.c.id == schedule_id), None)

    def due_by(self, moment: datetime) -> list[Schedule]:
        return list(self._select(schedules.c.due_at <= moment.timestamp()))

    def queued_events(self) -> set[str]:
        """Return the ids of due reminders and briefings whose pushes are not yet charged."""
        query = sa.select(events.c.id).where(
            events.c.id.startswith(PROMISED_PREFIX), events.c.stage == "queued"
        )
        with self.engine.connect() as connection:
            return set(connection.scalars(query))

    def move(self, schedule: Schedule, to: Schedule | None) -> bool:
        """Replace a schedule, or delete it if given None. Return False if it has moved already."""
        is_unmoved = schedules.c.due_at == schedule.plan.due_at.timestamp()
        statement = schedules.update().values(columns_of(to)) if to else schedules.delete()
        with self.engine.begin() as connection:
            moved = connection.execute(statement.where(schedules.c.id == schedule.id, is_unmoved))
        return bool(moved.rowcount)


@dataclass(frozen=True)
class Told:
    """One thing that a chat was warned of."""

    event_id: str
    until: datetime
    """After this it counts as new again."""
    level: int = 0


def told_key(*parts: object) -> str:
    """Hash what was told, so that the record names no place."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


_TOLD = TypeAdapter(dict[str, Told])
_TOLD_IS_KEPT = timedelta(7)


class WarningsTold(Queries):
    def _row(self, chat_id: str) -> sa.ColumnElement[bool]:
        return (short_lived.c.chat_id == chat_id) & (short_lived.c.kind == "warned")

    def load(self, chat_id: str) -> dict[str, Told]:
        with self.engine.connect() as connection:
            stored = connection.scalar(sa.select(short_lived.c.value).where(self._row(chat_id)))
        return _TOLD.validate_python(stored or {})

    def save(self, chat_id: str, told: dict[str, Told]) -> None:
        ends = [each.until.timestamp() for each in told.values()]
        row = {
            "chat_id": chat_id,
            "kind": "warned",
            "key": "",
            "value": _TOLD.dump_python(told, mode="json"),
            "expires_at": max([self.now() + _TOLD_IS_KEPT.total_seconds(), *ends]),
        }
        with self.engine.begin() as connection:
            connection.execute(short_lived.delete().where(self._row(chat_id)))
            if told:
                connection.execute(short_lived.insert(), row)
