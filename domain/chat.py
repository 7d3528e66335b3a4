"""What the bot knows about a chat when a message arrives."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from domain.dialogue import ToolCall
from domain.language import Language
from domain.notebook import NotebookEntry
from domain.place import Place, Point
from domain.trip import Trip

Units = Literal["celsius", "fahrenheit"]


@dataclass(frozen=True)
class ShownSpot:
    """One card of a carousel, remembered so that "the second one" can be resolved."""

    name: str
    point: Point | None = None
    google_id: str = ""
    """Google's terms let only the ID be stored; name and point are then empty."""


@dataclass(frozen=True)
class Turn:
    """A question and its answer in a chat's history, with the calls and places involved."""

    question: str
    answer: str
    at: datetime
    message_ids: tuple[str, ...] = ()
    """The question's message ID, then those of any quoted or overheard messages."""
    calls: tuple[ToolCall, ...] = ()
    calls_awaiting_pin: tuple[ToolCall, ...] = ()
    places: tuple[Place, ...] = ()
    offered_places: tuple[Place, ...] = ()
    unclear_name: str = ""
    """The argument, exactly as a call had it, for which `offered_places` were offered."""
    shown: tuple[ShownSpot, ...] = ()
    has_outside_text: bool = False


@dataclass(frozen=True)
class MissedAnswer:
    """An answer that LINE did not take, kept to be offered with the chat's next reply."""

    messages: tuple[dict[str, Any], ...]
    at: datetime


@dataclass(frozen=True)
class Preferences:
    """A chat's saved settings and state. Each field is a row of the `notes` table."""

    written_language: Language | None = None
    chosen_language: Language | None = None
    units: Units = "celsius"
    home: Place | None = None
    trip: Trip | None = None
    pin: Place | None = None
    listening_until: datetime | None = None
    handoff_until: datetime | None = None
    missed_answer: MissedAnswer | None = None
    notebook: tuple[NotebookEntry, ...] = ()
    """Oldest first. These have a table of their own."""
    empty_tables: tuple[str, ...] = field(default=(), compare=False)
    """Tables known to hold nothing of this chat's, which saves asking them. Never stored."""

    @property
    def language(self) -> Language | None:
        return self.chosen_language or self.written_language


@dataclass(frozen=True)
class Chat:
    id: str
    language: Language
    is_private: bool = True
    user_id: str | None = None
    """Who is asking. LINE leaves it out of some group events."""
    preferences: Preferences = Preferences()
    turns: tuple[Turn, ...] = ()
    """Oldest first."""
    default_place: Place | None = None
    """The operator's own place, which counts below anything that the chat has told us."""
    replies_to_unseen: bool = False
    """The question replies to a message that we cannot see, so "here" and "there" are unknown."""

    @property
    def recent_places(self) -> tuple[Place, ...]:
        """The places talked about, newest first."""
        return tuple(dict.fromkeys(place for turn in self.turns[::-1] for place in turn.places))

    @property
    def shown(self) -> tuple[ShownSpot, ...]:
        return next((turn.shown for turn in self.turns[::-1] if turn.shown), ())
