"""A chat's to-do list and packing list."""

from dataclasses import dataclass
from typing import Literal

from domain.results import Facts, ToolError, ToolResult

ListName = Literal["todo", "packing"]
Change = Literal["added", "ticked", "unticked", "removed", "gone"]

# The fullest list still fits in one LINE carousel.
MAX_ITEMS = 50
MAX_ITEM_LENGTH = 60


@dataclass(frozen=True)
class Item:
    id: int
    list_name: ListName
    text: str
    is_done: bool


@dataclass(frozen=True)
class Checklist(ToolResult):
    """One list as it now stands, and what was just done to it."""

    name: ListName
    items: tuple[Item, ...]
    other_list_size: int
    change: Change | None = None
    """`gone` is a tap on an item that has since been removed."""
    changed: tuple[str, ...] = ()

    @property
    def other_name(self) -> ListName:
        return "packing" if self.name == "todo" else "todo"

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
            f"items_on_{self.other_name}_list": self.other_list_size,
        }


class ListFull(ToolError):
    status = "list_full"

    def __init__(self, room: int) -> None:
        super().__init__(f"Nothing was added. A list holds {MAX_ITEMS} items; {room} more fit.")
