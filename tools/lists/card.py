"""A checklist whose rows are ticked by tapping them."""

import math

from babel.lists import format_list

from domain.dialogue import ToolCall
from tools.lists.results import (
    MAX_ITEM_LENGTH,
    MAX_ITEMS,
    Change,
    Checklist,
    Item,
    ListFull,
    ListName,
)
from views import actions, flex
from views.text import clip
from views.view import View, present
from views.wording import Words, translatable

ROWS_ON_A_CARD = 13
_LABEL_LENGTH = 16

_TITLES: dict[ListName, str] = {
    "todo": translatable("To-do list"),
    "packing": translatable("Packing list"),
}
_CHANGES: dict[Change, str] = {
    "added": translatable("Added {items}."),
    "ticked": translatable("Ticked off {items}."),
    "unticked": translatable("Unticked {items}."),
    "removed": translatable("Removed {items}."),
}


@present.register
def _checklist(checklist: Checklist, words: Words) -> View:
    title, items = words(_TITLES[checklist.name]), checklist.items
    show_other = ToolCall.of("manage_list", action="show", list_name=checklist.other_name)
    other = actions.tap(words(_TITLES[checklist.other_name]), show_other)
    buttons = [other] if checklist.other_list_size else []
    change = _change(checklist, words)
    if not items:
        empty = words("{list}: empty. Tell me what to add.", list=title)
        return View(words.sentences(change, empty), buttons=buttons)
    progress = words("{done} of {total} done", done=checklist.done_count, total=len(items))
    rows_each = math.ceil(len(items) / math.ceil(len(items) / ROWS_ON_A_CARD))
    bubbles = [
        flex.bubble(
            flex.column(*(_row(item) for item in items[start : start + rows_each])),
            flex.credit(words("Tap an item to tick or untick it.")),
            header=flex.banner(title, progress, color=flex.GREEN),
        )
        for start in range(0, len(items), rows_each)
    ]
    status = words("{list}: {progress}.", list=title, progress=progress)
    card = flex.carousel(bubbles) if len(bubbles) > 1 else bubbles[0]
    return View(words.sentences(change, status), card, buttons)


@present.register
def _full(_error: ListFull, words: Words) -> View:
    return View(words("Nothing was added: a list holds up to {limit} items.", limit=MAX_ITEMS))


def _change(checklist: Checklist, words: Words) -> str:
    if checklist.change == "gone":
        return words("That item is no longer on the list.")
    if not checklist.change or not checklist.changed:
        return ""
    named = format_list(checklist.changed, locale=words.locale)
    return words(_CHANGES[checklist.change], items=clip(named, 200))


def _row(item: Item) -> flex.Component:
    """Build an item's row, kept small because a full list nears LINE's limit on carousel size."""
    call = ToolCall.of("tick_item", list_name=item.list_name, id=item.id, is_done=not item.is_done)
    content = clip(item.text, MAX_ITEM_LENGTH)
    if item.is_done:
        text = flex.text(f"✓  {content}", "md", flex.MUTED)
    else:
        text = flex.text(f"○  {content}", "md")
    label = clip(f"{'○' if item.is_done else '✓'} {content}", _LABEL_LENGTH)
    return flex.row(text, paddingAll="6px", action=actions.tap(label, call))
