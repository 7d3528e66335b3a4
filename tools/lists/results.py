"""A chat's checklists."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from domain.results import Facts, ToolError, ToolResult

Change = Literal["added", "ticked", "unticked", "removed", "gone"]

# The fullest list still fits in one LINE carousel.
MAX_ITEMS = 50
MAX_ITEM_LENGTH = 200
MAX_LISTS = 8
MAX_NAME_LENGTH = 30


@dataclass(frozen=True)
class Item:
    id: int
    list_name: str
    text: str
    is_done: bool
    row_ids: tuple[int, ...] = ()
    """A row for each message that added it, so that unsending one leaves the others'."""


@dataclass(frozen=True)
class Checklist(ToolResult):
    """One list as it now stands, and what was just done to it."""

    name: str
    items: tuple[Item, ...]
    other_lists: Mapping[str, int]
    """The size of each other list, by its name."""
    change: Change | None = None
    """`gone` is a tap on an item that has since been removed."""
    changed: tuple[str, ...] = ()

    @property
    def done_count(self) -> int:
        return sum(item.is_done for item in self.items)

    def facts(self) -> Facts:
        if self.change:
            left = len(self.items) - self.done_count
            return {"list": self.name, self.change: self.changed, "open_items": left}
        return {
            "list": self.name,
            "open": [item.text for item in self.items if not item.is_done],
            "done": [item.text for item in self.items if item.is_done],
            **{f"items_on_{name}_list": size for name, size in self.other_lists.items()},
        }


class ListFull(ToolError):
    status = "list_full"

    def __init__(self, room: int) -> None:
        super().__init__(f"Nothing was added. A list holds {MAX_ITEMS} items; {room} more fit.")
