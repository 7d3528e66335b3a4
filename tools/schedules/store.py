"""Stored briefings and reminders."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from store.base import Queries
from store.tables import schedules
from tools.schedules.results import Briefing, Reminder, Schedule

PLAN: TypeAdapter[Briefing | Reminder] = TypeAdapter(Briefing | Reminder)

_MAX_ROWS = 1000


def _columns(plan: Briefing | Reminder, recipients: int) -> dict[str, Any]:
    stored = {"plan": PLAN.dump_python(plan, mode="json"), "recipients": recipients}
    return {"due_at": plan.due_at.timestamp(), "schedule": stored}


class ScheduleBook(Queries):
    def _select(self, where: sa.ColumnElement[bool]) -> list[Schedule]:
        query = sa.select(schedules).where(where).order_by(schedules.c.due_at).limit(_MAX_ROWS)
        with self.engine.connect() as connection:
            rows = connection.execute(query).all()
        return [
            Schedule(
                row.id,
                row.chat_id,
                PLAN.validate_python(row.schedule["plan"]),
                row.schedule["recipients"],
            )
            for row in rows
        ]

    def of_chat(self, chat_id: str) -> list[Schedule]:
        return self._select(schedules.c.chat_id == chat_id)

    def due_by(self, moment: datetime) -> list[Schedule]:
        return self._select(schedules.c.due_at <= moment.timestamp())

    def add(
        self,
        chat_id: str,
        message_id: str | None,
        plan: Briefing | Reminder,
        recipients: int,
        replacing: list[int],
    ) -> Schedule:
        row = {"chat_id": chat_id, "message_id": message_id, **_columns(plan, recipients)}
        insert = schedules.insert().returning(schedules.c.id)
        with self.engine.begin() as connection:
            connection.execute(schedules.delete().where(schedules.c.id.in_(replacing)))
            new_id = connection.execute(insert, row).scalar_one()
        return Schedule(new_id, chat_id, plan, recipients)

    def move(self, schedule: Schedule, plan: Briefing | Reminder | None) -> None:
        """Replace the plan, or delete it if given None, unless another instance already has."""
        is_unmoved = schedules.c.due_at == schedule.plan.due_at.timestamp()
        row = (schedules.c.id == schedule.id) & is_unmoved
        with self.engine.begin() as connection:
            if plan is None:
                connection.execute(schedules.delete().where(row))
            else:
                columns = _columns(plan, schedule.recipients)
                connection.execute(schedules.update().where(row), columns)

    def remove(self, ids: list[int]) -> None:
        with self.engine.begin() as connection:
            connection.execute(schedules.delete().where(schedules.c.id.in_(ids)))
