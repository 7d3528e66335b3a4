"""The results of messages that no lookup answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from domain.dialogue import ToolCall
from domain.place import Place
from domain.results import Facts, ToolResult
from language.dates import DayRange

CourtesyKind = Literal["greeting", "thanks"]


@dataclass(frozen=True)
class Courtesy(ToolResult):
    kind: CourtesyKind

    def facts(self) -> Facts:
        return {"answered": self.kind}


@dataclass(frozen=True)
class BarePlace(ToolResult):
    place: Place

    def facts(self) -> Facts:
        return {"asked_what_about": self.place.title}

    def places(self) -> Sequence[Place]:
        return (self.place,)


@dataclass(frozen=True)
class NotUnderstood(ToolResult):
    unread: tuple[str, ...]
    understood: ToolCall | None
    """The lookup for the part that was read. It is offered as a button, and never run unasked."""
    lacks_day: bool
    has_model: bool
    is_about_a_place: bool = False
    """The message asks about some place, so no button may stand for another."""
    place_name: str = ""
    days: DayRange | None = None
    """The place and days of `understood`, if they are known without the network."""
    quote: str = ""
    """The section of the operator's facts that the message names."""
    for_staff: str | None = None
    """The message, if there are staff to pass it to."""
    is_from_staff: bool = False

    def facts(self) -> Facts:
        return {"not_understood": list(self.unread)}
