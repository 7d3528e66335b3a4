"""What a tool call ends in: a typed result, or an error sorted by who can act on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from domain.chat import ShownSpot
from domain.dialogue import ToolCall
from domain.place import Place

Facts = Mapping[str, Any]


def given(**facts: object) -> Facts:
    """Return the facts that are not blank, since blank ones only cost tokens."""
    return {name: value for name, value in facts.items() if value not in (None, "", [], {})}


class ToolResult:
    """The base of every tool's result. It gives the model facts and holds the card's data."""

    def facts(self) -> Facts:
        """Return JSON for the model: a few hundred tokens at most, with every sum done."""
        raise NotImplementedError

    def places(self) -> Sequence[Place]:
        """Return the places that this is about, which follow-up questions fall back on."""
        return ()

    def shown(self) -> Sequence[ShownSpot]:
        """Return the carousel's cards, in order."""
        return ()

    def may_be_stored(self) -> bool:
        """Return False if the source's terms forbid keeping this, even as part of an answer."""
        return True

    def is_certain(self) -> bool:
        """False for a change that was sent, but may or may not have been made."""
        return True

    def leaves_no_trace(self) -> bool:
        """Return True if the chat was erased, so that this turn is not stored either."""
        return False


@dataclass(frozen=True)
class PlainResult(ToolResult):
    """The result of a tool that has no card."""

    values: Facts

    def facts(self) -> Facts:
        return self.values


@dataclass(frozen=True)
class AlreadyMade(ToolResult):
    """The result of a change that an earlier attempt or tap already began, so is not repeated."""

    is_finished: bool

    def facts(self) -> Facts:
        return {"status": "done" if self.is_finished else "interrupted; ask the user to check"}


class ToolError(Exception):
    """A failed tool call. Its message is written for the model, and never shown in a chat."""

    status = "error"

    def facts(self) -> Facts:
        return {"status": self.status, "detail": str(self)}


class BadArguments(ToolError):
    """The arguments are invalid. The model can fix them and try again."""

    status = "bad_arguments"

    def __init__(self, detail: str, for_user: str = "") -> None:
        super().__init__(detail)
        self.for_user = for_user
        """The cause in the user's language, shown if the model does not mend the call."""


class NothingFound(ToolError):
    status = "nothing_found"

    def __init__(self, link: str = "") -> None:
        super().__init__("Nothing was found. Say so, and do not fill in from memory.")
        self.link = link


class Unavailable(ToolError):
    """A service failed. `reason` is for the operator's log: no URL, key or message text."""

    status = "unavailable"

    def __init__(self, service: str, reason: str, link: str = "") -> None:
        super().__init__("Live data is unavailable. Say so; give no figures and do not guess.")
        self.service = service
        self.reason = reason
        self.link = link


class UnknownPlace(ToolError):
    status = "unknown_place"

    def __init__(self, name: str) -> None:
        advice = "Retry once, respelt or as its town or nearest station; else ask."
        super().__init__(f"No place was found for {name[:80]!r}. {advice}")
        self.name = name


class AmbiguousPlace(ToolError):
    status = "ambiguous_place"

    def __init__(self, name: str, candidates: Sequence[Place]) -> None:
        titles = "; ".join(place.title for place in candidates)
        super().__init__(f"Ask which is meant; the user gets a button for each: {titles}")
        self.name = name
        """The name exactly as the tool got it, so that buttons can repeat the call."""
        self.candidates = tuple(candidates)


class LocationNeeded(ToolError):
    status = "location_needed"

    def __init__(self, name: str = "here") -> None:
        super().__init__("Ask the user to name a place or share their location.")
        self.name = name
        """The word that lacked a place, exactly as the tool got it. A pin fills that argument."""


class NotAllowed(ToolError):
    status = "not_allowed"


class NeedsTap(ToolError):
    status = "not_done_yet"

    def __init__(self, title: str = "", lines: Sequence[str] | None = None) -> None:
        super().__init__("Nothing has changed. Ask the user to tap Confirm if they want this.")
        self.title = title
        """The Confirm card's heading, in English. Empty for a tool that has none."""
        self.lines = lines
        """What will change, in the user's language. None shows the call's own arguments."""


@dataclass(frozen=True)
class Outcome:
    call: ToolCall
    result: ToolResult | ToolError
    seconds: float = 0.0
    is_stateful: bool = False
    """Its tool can change what it shows, so a later result supersedes it."""

    @property
    def status(self) -> str:
        return self.result.status if isinstance(self.result, ToolError) else "ok"
