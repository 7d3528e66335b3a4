"""Writes notebook entries and the trip that they belong to, and decides how long each is kept."""

from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from pydantic import TypeAdapter

from domain.notebook import NotebookEntry
from domain.place import Place
from domain.results import BadArguments
from domain.trip import Trip
from places.nearness import is_same_town
from store.tables import notebook
from tools.context import ToolContext

MAX_ENTRIES = 50
_OUTINGS = ("city", "landmark", "pin")
_ENTRY = TypeAdapter(NotebookEntry)


def save_entry(context: ToolContext, entry: NotebookEntry) -> NotebookEntry:
    """Store a new entry (id 0) or a changed one. A plan away from the stay is a day trip."""
    words = context.words
    saved = context.chat.preferences
    if not entry.id and len(saved.notebook) >= MAX_ENTRIES:
        raise BadArguments(
            f"The notebook is full at {MAX_ENTRIES} entries. Ask which to remove.",
            words("The notebook holds {limit} entries. Remove one first.", limit=MAX_ENTRIES),
        )
    old = next((each for each in saved.notebook if each.id == entry.id), None)
    _move_day_trip(context, old, entry)
    if entry.id:
        context.rows.update(notebook, [entry.id], **_row(context, entry))
        return entry
    return replace(entry, id=context.rows.insert(notebook, _row(context, entry))[0])


def save_again(context: ToolContext, entry: NotebookEntry) -> NotebookEntry:
    """Store a repeat in a row of its own, so that it stays if the first message is unsent."""
    (new_id,) = context.rows.insert(notebook, _row(context, entry))
    context.rows.delete(notebook, [entry.id])
    return replace(entry, id=new_id)


def remove_entry(context: ToolContext, entry: NotebookEntry) -> None:
    _move_day_trip(context, entry, None)
    context.rows.delete(notebook, [entry.id])


def save_trip(context: ToolContext, trip: Trip | None) -> None:
    """Store the trip, and keep its entries for as long as it."""
    lifetime = _expiry(context, trip.last_day) - context.now() if trip else None
    context.rows.set_preferences(lifetime, trip=trip)
    entries = context.chat.preferences.notebook
    if trip and (ids := [each.id for each in entries if _belongs(each, trip)]):
        # Not a recorded change, or unsending this message would undo later edits to the entries.
        until = _expiry(context, trip.last_day).timestamp()
        which = notebook.c.id.in_(ids) & (notebook.c.expires_at < until)
        with context.store.engine.begin() as connection:
            connection.execute(notebook.update().where(which).values(expires_at=until))


def day_trip_to(trip: Trip, day: date, place: Place) -> Trip:
    """Return the trip with that day spent at `place`, which may be back at the stay."""
    stay = trip.stay_on(day)
    return trip.with_day_trip(day, place if stay and not is_same_town(stay, place) else None)


def _move_day_trip(
    context: ToolContext, old: NotebookEntry | None, new: NotebookEntry | None
) -> None:
    trip = saved = context.chat.preferences.trip
    if not trip:
        return
    if old and old.kind == "plan" and old.start and old.place == trip.place_on(old.start.day):
        trip = trip.with_day_trip(old.start.day, None)
    if new and new.kind == "plan" and new.start and new.place and new.place.kind in _OUTINGS:
        # A plan in the stay's own town may be the evening after a day trip, so it cancels none.
        away = day_trip_to(trip, new.start.day, new.place)
        trip = away if away.place_on(new.start.day) == new.place else trip
    if trip != saved:
        save_trip(context, trip)


def _row(context: ToolContext, entry: NotebookEntry) -> dict[str, object]:
    trip = context.chat.preferences.trip
    days = [entry.last_day, trip.last_day if trip and _belongs(entry, trip) else None]
    last_day = max(filter(None, days), default=None)
    if not last_day and entry.kind in ("flight", "train", "hotel", "plan"):
        last_day = context.now().date()
    expiry = _expiry(context, last_day) if last_day and entry.kind != "work" else None
    return {
        "entry": _ENTRY.dump_python(entry, mode="json", exclude={"id"}, exclude_defaults=True),
        "expires_at": expiry and expiry.timestamp(),
    }


def _belongs(entry: NotebookEntry, trip: Trip) -> bool:
    """Whether the entry is not from before the trip. The flight out may leave the day before."""
    return not entry.last_day or (trip.first_day - entry.last_day).days <= 1


def _expiry(context: ToolContext, last_day: date) -> datetime:
    """Return HISTORY_DAYS after the day ends, and late enough for it to be over in every zone."""
    days = 1 + max(1, context.settings.history_days)
    return datetime.combine(last_day, time(), UTC) + timedelta(days)
