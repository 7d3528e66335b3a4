"""A chat's checklists: to-do, packing, shopping and any that it names."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from domain.dialogue import compact_json
from domain.results import BadArguments
from language.folding import fold
from store.tables import list_items
from tools.context import ToolContext
from tools.lists.names import list_key, list_title
from tools.lists.results import (
    MAX_ITEM_LENGTH,
    MAX_ITEMS,
    MAX_LISTS,
    MAX_NAME_LENGTH,
    Change,
    Checklist,
    Item,
    ListFull,
)
from tools.lists.store import Lists
from tools.notebook.text import check_length, one_line
from tools.tool import Arguments, tool
from views.wording import translatable

# Past this many rows, adding an item once more only unticks it.
_MOST_COPIES = 5


def _describe(context: ToolContext, call: Arguments) -> list[str]:
    saved = _saved(context)
    name = _name(context, saved, call["list_name"])
    if call["action"] == "add":
        texts = list(_clean_items(context, call["items"]).values())
    else:
        chosen = _chosen(context, saved, call["action"], name, call["items"])
        name, texts = name or chosen[0].list_name, [item.text for item in chosen]
    return [*(f"📝 {text}" for text in texts), f"📋 {list_title(name or 'todo', context.words)}"]


def _index(context: ToolContext) -> Iterator[str]:
    if list_items.name in context.chat.preferences.empty_tables:
        return
    still_open = Counter[str]()
    for item in _saved(context):
        still_open[item.list_name] += not item.is_done
    if still_open:
        yield f"Lists: {'; '.join(f'{name} ({count} open)' for name, count in still_open.items())}."


@tool(
    changes=lambda call: call["action"] != "show",
    needs_tap=lambda call: call["action"] == "clear",
    is_undoable=lambda call: call["action"] in ("add", "done"),
    needs_chat=True,
    may_end_turn=True,
    describe=_describe,
    tells_model=_index,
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
    list_name: str | None = None,
    items: Sequence[str] = (),
) -> Checklist:
    """Checklists: todo, packing, shopping or another."""
    saved = _saved(context)
    name = _name(context, saved, list_name)
    if action == "show":
        newest = max(saved, key=lambda item: item.row_ids[-1], default=None)
        return _checklist(saved, name or (newest.list_name if newest else "todo"))
    if action == "add":
        return _add(context, saved, name or "todo", _clean_items(context, items))
    chosen = _chosen(context, saved, action, name, items)
    if action == "done":
        context.rows.update(list_items, _row_ids(chosen), is_done=True)
    else:
        context.rows.delete(list_items, _row_ids(chosen))
    change: Change = "ticked" if action == "done" else "removed"
    return _checklist(_saved(context), name or chosen[0].list_name, change, chosen)


@tool(changes=True, is_undoable=True, needs_chat=True, is_offered=False)
def tick_item(context: ToolContext, id: int, is_done: bool, list_name: str = "todo") -> Checklist:
    """A tap on a card. It names the row and the state wanted, so repeating it changes nothing."""
    saved = _saved(context)
    if not (chosen := [item for item in saved if id in item.row_ids]):
        return _checklist(saved, list_name, "gone")
    context.rows.update(list_items, _row_ids(chosen), is_done=is_done)
    change: Change = "ticked" if is_done else "unticked"
    return _checklist(_saved(context), chosen[0].list_name, change, chosen)


def _saved(context: ToolContext) -> list[Item]:
    return context.store[Lists].items(context.chat.id)


def _name(context: ToolContext, saved: list[Item], written: str | None) -> str:
    """Return the stored name of the list that is meant, or "" if none was named."""
    name = one_line(written or "")
    check_length(context, "list_name", name, MAX_NAME_LENGTH)
    return name and list_key(name, (item.list_name for item in saved))


def _clean_items(context: ToolContext, items: Sequence[str]) -> dict[str, str]:
    """Clean and check the items, and return each distinct text keyed by its folded form."""
    words = context.words
    wanted: dict[str, str] = {}
    for text in filter(None, map(one_line, items)):
        check_length(context, "items", text, MAX_ITEM_LENGTH)
        wanted.setdefault(fold(text), text)
    if not wanted:
        raise BadArguments("items: name at least one.", words("Which one do you mean?"))
    return wanted


def _add(context: ToolContext, saved: list[Item], name: str, wanted: dict[str, str]) -> Checklist:
    words = context.words
    if len({name, *(item.list_name for item in saved)}) > MAX_LISTS:
        cause = words("A chat can have {limit} lists. Empty one first.", limit=MAX_LISTS)
        raise BadArguments(f"Nothing was added. A chat has at most {MAX_LISTS} lists.", cause)
    present = {fold(item.text): item for item in _items_on(saved, name)}
    if len(present.keys() | wanted.keys()) > MAX_ITEMS:
        raise ListFull(MAX_ITEMS - len(present))
    full = {k: v for k, v in present.items() if k in wanted and len(v.row_ids) >= _MOST_COPIES}
    texts = (text for key, text in wanted.items() if key not in full)
    rows = ({"list_name": name, "text": text, "is_done": False} for text in texts)
    context.rows.insert(list_items, *rows)
    if full:
        context.rows.update(list_items, _row_ids(full.values()), is_done=False)
    now = _saved(context)
    added = [item for item in _items_on(now, name) if fold(item.text) in wanted]
    return _checklist(now, name, "added", added)


def _chosen(
    context: ToolContext, saved: list[Item], action: str, name: str, items: Sequence[str]
) -> list[Item]:
    """Return the saved items that match exactly, since a near match could be the wrong one."""
    words = context.words
    which_list = words("Which list do you mean?")
    if action == "clear" and not items:
        if not name:
            raise BadArguments("list_name: say which list to clear.", which_list)
        return _items_on(saved, name)
    wanted = _clean_items(context, items)
    candidates = _items_on(saved, name) if name else saved
    found = [item for item in candidates if fold(item.text) in wanted]
    keys = [fold(item.text) for item in found]
    if missing := [text for key, text in wanted.items() if key not in keys]:
        names = dict.fromkeys(item.list_name for item in saved)
        texts = {each: [item.text for item in _items_on(saved, each)] for each in names}
        raise BadArguments(
            f"Nothing changed. Use items exactly as listed: {compact_json(texts)[:4000]}",
            words("“{item}” is not on the list, so nothing changed.", item=missing[0]),
        )
    if len(keys) > len(wanted):
        raise BadArguments("Nothing changed. That is on two lists, so give list_name.", which_list)
    return found


def _row_ids(items: Iterable[Item]) -> list[int]:
    return [row_id for item in items for row_id in item.row_ids]


def _items_on(saved: list[Item], name: str) -> list[Item]:
    return [item for item in saved if item.list_name == name]


def _checklist(
    saved: list[Item], name: str, change: Change | None = None, changed: Iterable[Item] = ()
) -> Checklist:
    others = Counter(item.list_name for item in saved if item.list_name != name)
    texts = tuple(item.text for item in changed)
    return Checklist(name, tuple(_items_on(saved, name)), others, change, texts)
