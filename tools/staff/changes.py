"""Turns what staff ask for into the entry to store, and the lines that show before and after."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.place import Point
from domain.results import BadArguments, LocationNeeded, UnknownPlace
from language.folding import fold
from tools.context import ToolContext
from tools.facts import editing
from tools.facts.entries import EntryQueries, Recommendation, StaffEntries, StaffEntry
from tools.facts.service import OperatorFacts
from tools.notebook.locating import Locator
from tools.notebook.map_links import find_map_link
from tools.staff.cards.entries import before_and_after, entry_text, period_text, recommendation_text
from tools.staff.periods import for_its_days
from tools.tool import Arguments
from views.actions import MAX_URI_LENGTH, safe_url

MAX_ENTRIES = 200
# With a short facts file, all of this goes into every prompt.
MAX_BYTES = 20_000


@dataclass(frozen=True)
class PlannedEntry:
    entry: StaffEntry
    lines: Sequence[str]


def plan_fact(context: ToolContext, call: Arguments) -> PlannedEntry:
    document, words = context.providers[OperatorFacts].edition.document, context.words
    old, new, topic = call["old"], call["new"], call["topic"]
    unclear = words("I could not tell which fact to change. Please quote it.")
    if old:
        try:
            change = editing.replacement(document, old, new)
        except BadArguments as error:
            error.for_user = unclear
            raise
    elif not new:
        raise BadArguments("Give `new`, `old` or both.")
    elif not call["conflicts_checked"] and (near := editing.related(document, f"{topic} {new}")):
        raise BadArguments(
            "If the new fact contradicts one of these, quote that as `old`. Otherwise repeat "
            f"with conflicts_checked: {editing.listing(near)}",
            unclear,
        )
    else:
        change = editing.addition(topic, new)
    change = for_its_days(context, change, call["day"], document.entries)
    was, now = (" ".join(text.split()) for text in (change.before, change.entry.text))
    lines = [change.entry.topic, *before_and_after(was, now, words)]
    lines += [period_text(change.entry.period, words)] if change.entry.period else []
    if change.elsewhere:
        lines += [words("⚠️ These still have the old figure. Change them too if needed:")]
        lines += [f"• {text}" for text in change.elsewhere]
    return _within_limits(context, PlannedEntry(change.entry, lines))


def plan_recommendation(context: ToolContext, call: Arguments) -> PlannedEntry:
    entries, words = context.providers[StaffEntries].current(), context.words
    known = {id: entry.recommendation for id, entry in entries.items() if entry.recommendation}
    previous = tuple(id for id, each in known.items() if _key(each.name) == _key(call["name"]))
    before = known[previous[0]] if previous else None
    if call["action"] == "remove" and not before:
        names = "; ".join(each.name for each in known.values()) or "none"
        missing = words("“{name}” is not among your recommendations.", name=call["name"])
        raise BadArguments(f"No recommendation has that name. They are: {names}", missing)
    after = _recommendation(context, call, before) if call["action"] == "set" else None
    was, now = (recommendation_text(each, context) if each else "" for each in (before, after))
    entry = StaffEntry(recommendation=after, previous=previous)
    return _within_limits(context, PlannedEntry(entry, before_and_after(was, now, words)))


def plan_removal(context: ToolContext, call: Arguments) -> PlannedEntry:
    """Take an entry away, so that any sentences of the file that it hid hold again."""
    words = context.words
    if not (entry := context.providers[StaffEntries].current().get(call["entry_id"])):
        changed = words("That has been changed again since, so I left it as it is.")
        raise BadArguments("That entry is gone.", changed)
    restored = " ".join(text for _topic, text, _twins in entry.hides)
    before = entry_text(entry, context) if entry.text or entry.recommendation else ""
    lines = [entry.topic, *before_and_after(before, restored, words)]
    return PlannedEntry(StaffEntry(previous=(call["entry_id"],)), lines)


def save(context: ToolContext, entry: StaffEntry) -> int:
    words = context.words
    if (entry_id := context.store[EntryQueries].save(entry)) is None:
        changed = words("That has been changed again since, so I left it as it is.")
        raise BadArguments("Someone else has just changed that.", changed)
    return entry_id


def _key(name: str) -> str:
    return fold(name).replace(" ", "")


def _recommendation(
    context: ToolContext, call: Arguments, before: Recommendation | None
) -> Recommendation:
    """Build a recommendation. What the call leaves out stays as it was."""
    words = context.words
    if not (category := call["category"] or (before and before.category)):
        raise BadArguments("A new recommendation needs `category`.")
    note, url = (
        getattr(before, field, "") if call[field] is None else call[field]
        for field in ("note", "url")
    )
    if url and not (url := safe_url(url, ("https", "http"), MAX_URI_LENGTH)):
        cause = words("A link must start with https://.")
        raise BadArguments("`url` must start with https://.", cause)
    if before and not call["location"]:
        point = before.point
    else:
        point = _point(context, call["location"] or call["name"], category == "sights")
    return Recommendation(" ".join(call["name"].split()), point, category, note, url)


def _point(context: ToolContext, location: str, may_be_a_town: bool) -> Point:
    """Locate a place exactly, since guests will walk to it. A town's centre would not do."""
    if location.lower() == "here" and not context.chat.preferences.pin:
        raise LocationNeeded(location)
    if link := find_map_link(location):
        if not (place := Locator(context).link(link).place):
            unplaced = context.words(
                "That link does not say where the place is. Please share it as a location."
            )
            raise BadArguments("The link holds no position. Ask for a shared location.", unplaced)
    else:
        place = context.places.resolve(location)
    if place.kind in ("country", "region") or (place.kind == "city" and not may_be_a_town):
        raise UnknownPlace(location)
    return Point(place.latitude, place.longitude)


def _within_limits(context: ToolContext, plan: PlannedEntry) -> PlannedEntry:
    """Refuse an entry that would pass the limits. A removal is always allowed."""
    entries, words = context.providers[StaffEntries].current(), context.words
    kept = [plan.entry, *(each for id, each in entries.items() if id not in plan.entry.previous)]
    if _size(plan.entry) and (len(kept) > MAX_ENTRIES or sum(map(_size, kept)) > MAX_BYTES):
        full = words("There is no room for more. Remove some, or use the facts file.")
        raise BadArguments("The limit on staff's entries is reached.", full)
    return plan


def _size(entry: StaffEntry) -> int:
    if place := entry.recommendation:
        return len(f"{place.name}{place.note}{place.url}".encode())
    return len(f"{entry.topic}{entry.text}".encode()) if entry.text else 0
