"""A checklist whose rows are ticked by tapping them."""

import math

from babel.lists import format_list

from domain.dialogue import ToolCall
from tools.lists.names import TITLES, list_title
from tools.lists.results import MAX_ITEM_LENGTH, MAX_ITEMS, Change, Checklist, Item, ListFull
from views import actions, flex
from views.text import clip
from views.view import View, present
from views.wording import Words, translatable

ROWS_ON_A_CARD = 13
_LABEL_LENGTH = 16
# The longest of these at which the whole list fits is how much of each item is shown.
_SHOWN_LENGTHS = (MAX_ITEM_LENGTH, 60, 40)

_CHANGES: dict[Change, str] = {
    "added": translatable("Added {items}."),
    "ticked": translatable("Ticked off {items}."),
    "unticked": translatable("Unticked {items}."),
    "removed": translatable("Removed {items}."),
}


@present.register
def _checklist(checklist: Checklist, words: Words) -> View:
    title, items = list_title(checklist.name, words), checklist.items
    buttons = [
        actions.tap(
            list_title(name, words), ToolCall.of("manage_list", action="show", list_name=name)
        )
        for name in checklist.other_lists
    ]
    change = _change(checklist, words)
    if not items:
        empty = words("{list}: empty. Tell me what to add.", list=title)
        return View(words.sentences(change, empty), buttons=buttons)
    progress = words("{done} of {total} done", done=checklist.done_count, total=len(items))
    rows_each = math.ceil(len(items) / math.ceil(len(items) / ROWS_ON_A_CARD))
    for length in _SHOWN_LENGTHS:
        bubbles = [
            flex.bubble(
                flex.column(*(_row(item, length) for item in items[start : start + rows_each])),
                flex.credit(words("Tap an item to tick or untick it.")),
                header=flex.banner(title, progress, color=flex.GREEN),
            )
            for start in range(0, len(items), rows_each)
        ]
        card = flex.carousel(bubbles) if len(bubbles) > 1 else bubbles[0]
        if flex.fits(card) and (len(bubbles) == 1 or card["contents"] == bubbles):
            break
    status = words("{list}: {progress}.", list=title, progress=progress)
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


def _row(item: Item, length: int) -> flex.Component:
    """Build an item's row, kept small because a full list nears LINE's limit on carousel size."""
    name = item.list_name if item.list_name in TITLES else None
    call = ToolCall.of("tick_item", list_name=name, id=item.id, is_done=not item.is_done)
    content = clip(item.text, length)
    if item.is_done:
        text = flex.text(f"✓  {content}", "md", flex.MUTED)
    else:
        text = flex.text(f"○  {content}", "md")
    label = clip(f"{'○' if item.is_done else '✓'} {content}", _LABEL_LENGTH)
    return flex.row(text, paddingAll="6px", action=actions.tap(label, call))
