"""One entry in a chat's notebook: a booking, a saved place, a day plan or a note."""

from dataclasses import dataclass

from domain.place import Place


@dataclass(frozen=True)
class NotebookEntry:
    """Stored as JSON in the `entry` column, without its id."""

    id: int
    kind: str
    title: str
    place: Place | None = None
