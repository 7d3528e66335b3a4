"""The to-do and packing lists."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from domain.dialogue import compact_json
from domain.results import BadArguments
from language.folding import fold
from tools.context import ToolContext
from tools.lists.results import (
    MAX_ITEM_LENGTH,
    MAX_ITEMS,
    Change,
    Checklist,
    Item,
    ListFull,
    ListName,
)
from tools.lists.store import Lists
from tools.tool import tool
from views.wording import translatable

_SPACES_AND_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f]+")


@tool(
    changes=lambda arguments: arguments["action"] != "show",
    needs_tap=lambda arguments: arguments["action"] == "clear",
    needs_chat=True,
    describe=lambda _context, arguments: [f"📝 {item}" for item in arguments["items"]],
    confirm_title={
        "add": translatable("Add to the list"),
        "done": translatable("Tick off on the list"),
        "remove": translatable("Remove from the list"),
        "clear": translatable("Empty the list"),
    },
)
def manage_list(
    context: ToolContext,
    action: Literal["add", "show", "done", "remove", "clear"] = "show",
    list_name: ListName | None = None,
    items: Sequence[str] = (),
) -> Checklist:
    """This chat's to-do and packing lists."""
    lists, chat_id = context.store[Lists], context.chat.id
    saved = lists.items(chat_id)
    if action == "show":
        last_used: ListName = saved[-1].list_name if saved else "todo"
        return _checklist(saved, list_name or last_used)
    if action == "add":
        return _add(context, saved, list_name or "todo", _clean_items(items))
    if action == "clear" and not items:
        if list_name is None:
            raise BadArguments("list_name: say which list to clear.")
        chosen = _items_on(saved, list_name)
    else:
        chosen = _find(saved, list_name, _clean_items(items))
    if action == "done":
        lists.set_done(chat_id, chosen, True)
    else:
        lists.remove(chat_id, chosen)
    return _checklist(
        lists.items(chat_id),
        list_name or chosen[0].list_name,
        "ticked" if action == "done" else "removed",
        (item.text for item in chosen),
    )


@tool(changes=True, needs_chat=True, is_offered=False)
def tick_item(context: ToolContext, list_name: ListName, id: int, is_done: bool) -> Checklist:
    """A tap on a card. It names the row and the state wanted, so repeating it changes nothing."""
    lists, chat_id = context.store[Lists], context.chat.id
    chosen = [item for item in lists.items(chat_id) if item.id == id]
    lists.set_done(chat_id, chosen, is_done)
    change: Change = "gone" if not chosen else "ticked" if is_done else "unticked"
    return _checklist(lists.items(chat_id), list_name, change, (item.text for item in chosen))


def _clean_items(items: Sequence[str]) -> dict[str, str]:
    """Clean and check the items, and return each distinct text keyed by its folded form."""
    wanted: dict[str, str] = {}
    for item in items:
        text = _SPACES_AND_CONTROLS.sub(" ", item).strip()
        if len(text) > MAX_ITEM_LENGTH:
            raise BadArguments(f"items: each may have at most {MAX_ITEM_LENGTH} characters.")
        if text:
            wanted.setdefault(fold(text), text)
    if not wanted:
        raise BadArguments("items: name at least one.")
    return wanted


def _add(
    context: ToolContext, saved: list[Item], name: ListName, wanted: dict[str, str]
) -> Checklist:
    lists, chat_id = context.store[Lists], context.chat.id
    present = {fold(item.text): item for item in _items_on(saved, name)}
    new = [text for key, text in wanted.items() if key not in present]
    if len(present) + len(new) > MAX_ITEMS:
        raise ListFull(MAX_ITEMS - len(present))
    lists.add(chat_id, name, new, context.message_id)
    if needed_again := [present[key] for key in wanted if key in present]:
        lists.set_done(chat_id, needed_again, False)
    return _checklist(lists.items(chat_id), name, "added", wanted.values())


def _find(saved: list[Item], name: ListName | None, wanted: dict[str, str]) -> list[Item]:
    """Return the saved items that match exactly, since a near match could be the wrong one."""
    candidates = _items_on(saved, name) if name else saved
    found = [item for item in candidates if fold(item.text) in wanted]
    keys = [fold(item.text) for item in found]
    if len(set(keys)) < len(wanted):
        texts = {
            each: [item.text for item in _items_on(saved, each)] for each in ("todo", "packing")
        }
        raise BadArguments(f"Nothing changed. Use items exactly as listed: {compact_json(texts)}")
    if len(keys) > len(wanted):
        raise BadArguments("Nothing changed. That is on both lists, so give list_name.")
    return found


def _items_on(saved: list[Item], name: str) -> list[Item]:
    return [item for item in saved if item.list_name == name]


def _checklist(
    saved: list[Item], name: ListName, change: Change | None = None, changed: Iterable[str] = ()
) -> Checklist:
    items = tuple(_items_on(saved, name))
    return Checklist(name, items, len(saved) - len(items), change, tuple(changed))
