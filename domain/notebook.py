"""One entry in a chat's notebook: a booking, a saved place, a day plan or a note."""

from dataclasses import dataclass
from datetime import date, time
from typing import Literal

from domain.place import Place

EntryKind = Literal["flight", "train", "hotel", "place", "work", "plan", "note"]
JOURNEYS: tuple[EntryKind, ...] = ("flight", "train")
LOCATIONS: tuple[EntryKind, ...] = ("hotel", "place", "work")


@dataclass(frozen=True)
class Moment:
    """A day and time as a ticket prints them, on the local clock."""

    day: date
    clock: time | None = None
    timezone: str = ""
    """Empty when the place is unknown."""


@dataclass(frozen=True)
class NotebookEntry:
    """Stored as JSON in the `entry` column, without its id."""

    id: int
    kind: EntryKind
    title: str
    place: Place | None = None
    """Where it is, or where a journey ends. None if `address` could not be located."""
    address: str = ""
    """The same, as it was written."""
    origin: Place | None = None
    origin_address: str = ""
    start: Moment | None = None
    """The departure, the check-in, or the day of a plan."""
    end: Moment | None = None
    reference: str = ""
    details: str = ""
    has_namesake: bool = False
    """A well-known place has the same name as `title`, so the title still means that place."""

    def is_on(self, day: date) -> bool:
        """Whether it starts or ends on that day."""
        return any(moment and moment.day == day for moment in (self.start, self.end))

    @property
    def last_day(self) -> date | None:
        moment = self.end or self.start
        return moment.day if moment else None
