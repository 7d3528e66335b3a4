"""A chat's shared notebook. Anyone in the chat may change it."""

from collections.abc import Iterator
from dataclasses import fields, replace
from datetime import date
from typing import Literal

from domain.notebook import EntryKind, NotebookEntry
from domain.results import BadArguments
from language.folding import fold
from places.whereabouts import likely_zone
from tools.context import DayPhrase, ToolContext
from tools.notebook import wording as say
from tools.notebook.drafts import Draft, blank
from tools.notebook.locating import Locator
from tools.notebook.map_links import find_map_link
from tools.notebook.pasted import shared_link
from tools.notebook.results import (
    MAP_CENTRE,
    MAX_INDEX_LENGTH,
    NO_TRIP,
    LinkedPlace,
    NotebookPage,
    entry_line,
    in_order,
    within,
)
from tools.notebook.sameness import is_same
from tools.notebook.store import remove_entry, save_again, save_entry
from tools.tool import Arguments, tool
from views.wording import translatable


def _index(context: ToolContext) -> Iterator[str]:
    if entries := context.chat.preferences.notebook:
        yield 'Notebook (show has more; "hotel", "work" or a title is a location):'
        yield from within(map(entry_line, in_order(entries, _today(context))), MAX_INDEX_LENGTH)
        if any(_lacks_trip(context, each) for each in entries):
            yield NO_TRIP


def _lacks_trip(context: ToolContext, entry: NotebookEntry) -> bool:
    is_coming = entry.last_day is not None and entry.last_day >= _today(context)
    return entry.kind in ("flight", "hotel") and is_coming and not context.chat.preferences.trip


def _describe(context: ToolContext, call: Arguments) -> list[str]:
    if call["action"] == "remove":
        entry = _one(context, call["id"], call["kind"], call["title"])
    else:
        draft = Draft(**{field.name: call[field.name] for field in fields(Draft)})
        entry = _drafted(context, call["id"], call["kind"], draft)[0]
    return [say.heading(entry), *say.lines(entry, context.words)]


@tool(
    needs_chat=True,
    changes=lambda call: call["action"] != "show",
    needs_tap=lambda call: call["action"] == "remove",
    is_undoable=lambda call: call["action"] == "save",
    may_end_turn=True,
    tells_model=_index,
    describe=_describe,
    confirm_title={
        "save": translatable("Save to the notebook"),
        "remove": translatable("Remove from the notebook"),
    },
)
def manage_notebook(
    context: ToolContext,
    action: Literal["show", "save", "remove"] = "show",
    id: int | None = None,
    kind: EntryKind | None = None,
    title: str = "",
    location: str = "",
    to_location: str = "",
    start: DayPhrase = "",
    end: DayPhrase = "",
    reference: str = "",
    details: str = "",
) -> NotebookPage:
    """A call an entry; a ticket is a plan. location: full address, map link or origin. start,
    end: local day and time. id edits."""
    if action == "show":
        found = _matching(context, id, kind, title)
        return NotebookPage(in_order(found, _today(context)), "gone" if id and not found else None)
    if action == "remove":
        remove_entry(context, entry := _one(context, id, kind, title))
        return NotebookPage((entry,), "removed")
    draft = Draft(title, location, to_location, start, end, reference, details)
    entry, is_repeat = _drafted(context, id, kind, draft)
    if is_repeat:
        return NotebookPage((save_again(context, entry),), "unchanged")
    old = next((each for each in context.chat.preferences.notebook if each.id == entry.id), entry)
    return NotebookPage(
        (save_entry(context, entry),),
        "updated" if entry.id else "saved",
        lost_arrival=None if entry.end else old.end,
        lacks_trip=_lacks_trip(context, entry),
        is_at_map_centre=Locator(context).is_map_centre(entry.place, location or to_location),
    )


def _link_in_question(context: ToolContext) -> Iterator[str]:
    """Give the model a link's place in a form that every tool takes."""
    if url := find_map_link(context.question):
        link = Locator(context).link(url)
        yield f"The map link as a location: {link.place.reference if link.place else 'unknown'}"
        if link.is_map_centre:
            yield MAP_CENTRE


@tool(
    needs_chat=True,
    is_offered=False,
    has_outside_text=True,
    recognises=shared_link,
    tells_model=_link_in_question,
)
def read_map_link(context: ToolContext, url: str, name: str = "", address: str = "") -> LinkedPlace:
    """The place that a pasted map link points to."""
    return Locator(context).link(url, name, address)


def _drafted(
    context: ToolContext, id: int | None, kind: EntryKind | None, draft: Draft
) -> tuple[NotebookEntry, bool]:
    """Return the entry as it would be saved, and whether that repeats one in every detail."""
    if id:
        old = _one(context, id, None, "")
        return draft.applied_to(replace(old, kind=kind or old.kind), context), False
    new = draft.applied_to(blank(kind or ("place" if draft.location else "note")), context)
    same = next((each for each in context.chat.preferences.notebook if is_same(each, new)), None)
    if not same:
        return new, False
    if same == (new := replace(new, id=same.id)):
        return new, True
    if new.kind == "work" and draft.location:
        return new, False
    merged = draft.applied_to(same, context)
    # The same booking with a vaguer address must not lose the position that it had.
    is_vaguer = same.place and not merged.place and same.kind in ("hotel", "place")
    return replace(merged, place=same.place) if is_vaguer else merged, False


def _matching(
    context: ToolContext, id: int | None, kind: EntryKind | None, title: str
) -> list[NotebookEntry]:
    entries = context.chat.preferences.notebook
    if id:
        return [each for each in entries if each.id == id]
    of_kind = [each for each in entries if kind in (None, each.kind)]
    exact = [each for each in of_kind if fold(each.title) == fold(title)]
    return exact or [each for each in of_kind if fold(title) in fold(entry_line(each, True))]


def _one(context: ToolContext, id: int | None, kind: EntryKind | None, title: str) -> NotebookEntry:
    words = context.words
    found = _matching(context, id, kind, title)
    if not found:
        cause = words("That is not in the notebook.")
        raise BadArguments("No such entry. Give an `id` from the notebook.", cause)
    if len(found) > 1:
        ids = ", ".join(str(each.id) for each in found)
        cause = words("Which one do you mean?")
        raise BadArguments(f"Several entries fit. Give one `id` of {ids}.", cause)
    return found[0]


def _today(context: ToolContext) -> date:
    return context.now().astimezone(likely_zone(context.chat, context.now())).date()
