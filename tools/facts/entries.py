"""Stores the facts and recommendations that staff write from LINE, with their earlier versions.

A row never changes its entry. It is in force while it has no expiry time; once replaced, it is
kept for a week so that the change can be undone.
"""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

import sqlalchemy as sa
from pydantic import TypeAdapter

from domain.categories import Category
from domain.place import Point
from providers.base import Provider, Providers
from store.base import Queries
from store.database import one_statement
from store.reverting import UndoResult
from store.tables import operator_entries as table

UNDO_WINDOW = timedelta(days=7)

SentenceKey = tuple[str, str, int]
"""Names a sentence of the facts file: its heading, its text, and how many twins precede it."""


@dataclass(frozen=True)
class Recommendation:
    name: str
    point: Point
    category: Category
    note: str = ""
    url: str = ""


@dataclass(frozen=True)
class FactPeriod:
    first_day: date
    last_day: date
    ends: datetime


@dataclass(frozen=True)
class StaffEntry:
    """A fact or a recommendation. One that says and hides nothing records a removal."""

    text: str = ""
    topic: str = ""
    hides: tuple[SentenceKey, ...] = ()
    """The sentences of the facts file that this takes the place of."""
    recommendation: Recommendation | None = None
    previous: tuple[int, ...] = ()
    """The ids of the entries that this replaced."""
    period: FactPeriod | None = None
    """Set for a fact that holds only for a time. It hides nothing, so its end loses nothing."""

    @property
    def is_removal(self) -> bool:
        return not (self.text or self.hides or self.recommendation)


Entries = dict[int, StaffEntry]

_ENTRY = TypeAdapter(StaffEntry)
_IN_FORCE = table.c.expires_at.is_(None)
_IDS = sa.select(table.c.id).where(_IN_FORCE).order_by(table.c.id)


class EntryQueries(Queries):
    def ids(self) -> list[int]:
        with one_statement(self.engine) as connection:
            return list(connection.scalars(_IDS))

    def load(self) -> Entries:
        """Return the entries in force by id, oldest first."""
        with self.engine.connect() as connection:
            rows = connection.execute(_IDS.add_columns(table.c.entry))
            return {row.id: _ENTRY.validate_python(row.entry) for row in rows}

    def save(self, entry: StaffEntry) -> int | None:
        """Store an entry and return its id, or None if what it replaces has just been changed."""
        expiry = self.now() + UNDO_WINDOW.total_seconds()
        row = {
            "entry": _ENTRY.dump_python(entry, mode="json"),
            "expires_at": expiry if entry.is_removal else None,
        }
        retire = table.update().where(table.c.id.in_(entry.previous), _IN_FORCE)
        with self.engine.connect() as connection:
            if connection.execute(retire.values(expires_at=expiry)).rowcount < len(entry.previous):
                return None
            saved: int = connection.execute(table.insert().returning(table.c.id), row).scalar_one()
            connection.commit()
        return saved

    def drop(self, ids: list[int]) -> None:
        with self.engine.begin() as connection:
            connection.execute(table.delete().where(table.c.id.in_(ids)))

    def undo(self, entry_id: int) -> UndoResult:
        """Delete an entry and bring back what it replaced, unless it has been replaced itself."""
        with self.engine.connect() as connection:
            delete = table.delete().filter_by(id=entry_id).returning(table)
            if not (row := connection.execute(delete).first()):
                return "nothing"
            entry = _ENTRY.validate_python(row.entry)
            if row.expires_at is not None and not entry.is_removal:
                return "changed_since"
            revive = table.update().where(table.c.id.in_(entry.previous)).values(expires_at=None)
            if connection.execute(revive).rowcount < len(entry.previous):
                return "nothing"
            connection.commit()
        return "undone"


class StaffEntries(Provider):
    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._loaded: Entries = {}
        self._is_settled = False

    def current(self) -> Entries:
        """Return the entries in force: the same object for as long as they are unchanged.

        Each call reads their ids, so a change made on another instance counts at once.
        """
        if self._is_settled or not (store := self.providers.store):
            return self._loaded
        if store[EntryQueries].ids() != list(self._loaded):
            self._loaded = store[EntryQueries].load()
        loaded, now = self._loaded, self.clock()
        if over := [id for id, each in loaded.items() if each.period and each.period.ends <= now]:
            store[EntryQueries].drop(over)
            self._loaded = store[EntryQueries].load()
        # With no staff, nobody can add one.
        self._is_settled = not (self._loaded or self.settings.staff_user_ids)
        return self._loaded
