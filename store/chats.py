"""A chat's preferences and recent turns."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from domain.chat import Preferences, Turn
from store.base import UNSEND_WINDOW, Queries
from store.database import one_statement
from store.provenance import said_in
from store.short_lived import keep_newest
from store.tables import list_items, notebook, notes, schedules, short_lived, turns

# Trimmed in batches, since a window that slid every turn would defeat prompt caching.
MOST_TURNS = 10
TURNS_AFTER_TRIM = 6

_PREFERENCES = TypeAdapter(Preferences)
_TURN = TypeAdapter(Turn)


def _live_rows(table: sa.Table, *columns: Any) -> sa.Select[Any]:
    is_live = table.c.expires_at.is_(None) | (table.c.expires_at > sa.bindparam("now"))
    return sa.select(table.c.id, *columns).where(table.c.chat_id == sa.bindparam("chat"), is_live)


def _row_if_empty(table: sa.Table) -> sa.Select[Any]:
    has_rows = sa.exists().where(table.c.chat_id == sa.bindparam("chat"))
    row: list[Any] = [sa.literal_column("0"), sa.literal_column(f"'({table.name})'"), sa.null()]
    query: sa.Select[Any] = sa.select(*row)
    return query.where(~has_rows)


# Built once: building a statement costs more than running it.
_NOTES = _live_rows(notes, notes.c.name, notes.c.value)
_TURN_ROW, _NOTEBOOK_ROW = "(turn)", "(notebook)"
_OFTEN_EMPTY = (list_items, schedules)
_EVERYTHING = sa.union_all(
    _NOTES,
    _live_rows(turns, sa.literal(_TURN_ROW), turns.c.turn),
    _live_rows(notebook, sa.literal(_NOTEBOOK_ROW), notebook.c.entry),
    *map(_row_if_empty, _OFTEN_EMPTY),
).order_by("id")
_DROP_NOTE = notes.delete().where(
    notes.c.chat_id == sa.bindparam("chat"), notes.c.name == sa.bindparam("note")
)
_ADD_NOTE = notes.insert()
_ADD_TURN = turns.insert()
_TURN_IDS = sa.select(turns.c.id).where(turns.c.chat_id == sa.bindparam("chat")).order_by("id")


def dump_preferences(values: Mapping[str, Any]) -> dict[str, Any]:
    """Return fields of Preferences as they are stored."""
    dumped = _PREFERENCES.dump_python(Preferences(**values), mode="json", include=set(values))
    return dict(dumped)


class Chats(Queries):
    def load(self, chat_id: str) -> tuple[Preferences, tuple[Turn, ...]]:
        with one_statement(self.engine) as connection:
            rows = connection.execute(_EVERYTHING, {"chat": chat_id, "now": self.now()}).all()
        saved = {name: value for _, name, value in rows}
        saved["notebook"] = [
            value | {"id": id} for id, name, value in rows if name == _NOTEBOOK_ROW
        ]
        saved["empty_tables"] = [each.name for each in _OFTEN_EMPTY if f"({each.name})" in saved]
        preferences = _PREFERENCES.validate_python(saved)
        if preferences.trip and preferences.trip.is_over(self.clock()):
            preferences = replace(preferences, trip=None)
        return preferences, tuple(
            _TURN.validate_python(turn) for _, name, turn in rows if name == _TURN_ROW
        )

    def remember(
        self,
        chat_id: str,
        message_id: str | None,
        *,
        lifetime: timedelta | None = None,
        **values: Any,
    ) -> None:
        """Set fields of the chat's Preferences, with no way back. Tools use `store.rows`."""
        with self.engine.begin() as connection:
            self.add_notes(connection, chat_id, message_id, values, lifetime)

    def add_notes(
        self,
        connection: sa.Connection,
        chat_id: str,
        message_id: str | None,
        values: Mapping[str, Any],
        lifetime: timedelta | None = None,
    ) -> None:
        expires_at = self.now() + lifetime.total_seconds() if lifetime else None
        row = {"chat_id": chat_id, "message_id": message_id, "expires_at": expires_at}
        for name, value in dump_preferences(values).items():
            connection.execute(_DROP_NOTE, {"chat": chat_id, "note": name})
            if value is not None:
                connection.execute(_ADD_NOTE, row | {"name": name, "value": value})

    def add_turn(
        self, connection: sa.Connection, chat_id: str, message_id: str | None, turn: Turn
    ) -> None:
        row = {
            "chat_id": chat_id,
            "message_id": message_id,
            "expires_at": self.expiry(self.retention),
            "turn": _TURN.dump_python(turn, mode="json", exclude_defaults=True),
        }
        connection.execute(_ADD_TURN, row)
        ids = connection.scalars(_TURN_IDS, {"chat": chat_id}).all()
        if len(ids) > MOST_TURNS:
            self.retire_turns(connection, chat_id, turns.c.id <= ids[-TURNS_AFTER_TRIM - 1])

    def retire_turns(
        self, connection: sa.Connection, chat_id: str, which: sa.ColumnElement[bool]
    ) -> None:
        """Delete turns, keeping of each message only what unsending it later will need."""
        gone = turns.delete().where(turns.c.chat_id == chat_id, which).returning(turns.c.turn)
        row = {"chat_id": chat_id, "kind": "trimmed", "expires_at": self.expiry(UNSEND_WINDOW)}
        traces = [
            row | {"key": id, "message_id": id, "value": sorted(said)}
            for turn in connection.scalars(gone).all()
            for id, said in said_in(turn).items()
        ]
        if traces:
            connection.execute(short_lived.insert(), traces)
            keep_newest(connection, chat_id, "trimmed")
