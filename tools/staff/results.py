"""The results of the staff's tools, and of offering staff to a guest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from domain.results import Facts, NeedsTap, ToolResult, given
from store.reverting import UndoResult
from tools.staff.activity import Activity
from tools.staff.questions import OpenQuestion


@dataclass(frozen=True)
class StaffOffered(ToolResult):
    question: str
    is_complaint: bool

    def facts(self) -> Facts:
        return {"status": "a button to call staff is shown; they have not been told yet"}


@dataclass(frozen=True)
class EntrySaved(ToolResult):
    entry_id: int
    lines: Sequence[str]
    """Before and after, as the Confirm card showed them."""
    map_url: str = ""

    def facts(self) -> Facts:
        return {"status": "saved"}


@dataclass(frozen=True)
class EntryUndone(ToolResult):
    result: UndoResult
    lines: Sequence[str] = ()
    """What guests were told before the Undo, and are told now."""

    def facts(self) -> Facts:
        return {"status": self.result}


class PlaceToCheck(NeedsTap):
    """A recommendation that awaits Confirm, with a link for checking its position first."""

    def __init__(self, title: str, lines: Sequence[str], map_url: str) -> None:
        super().__init__(title, lines)
        self.map_url = map_url


@dataclass(frozen=True)
class EntryList(ToolResult):
    texts: Mapping[int, str]
    """One page of the entries by id, newest first."""
    start: int
    total: int

    def facts(self) -> Facts:
        return {"total": self.total, "on_card": [text[:100] for text in self.texts.values()]}


@dataclass(frozen=True)
class WeekReport(ToolResult):
    activity: Activity
    questions: Sequence[OpenQuestion]

    def facts(self) -> Facts:
        # Guests' words stay on the card. The model would copy them into the staff's history,
        # where unsending could not reach them.
        spend, pushes = self.activity.spend, self.activity.pushes
        return given(
            timezone=str(self.activity.zone),
            messages_by_day={str(day): n for day, n in self.activity.messages.items()},
            messages=sum(self.activity.messages.values()),
            month_spend_usd=f"{spend.used:.2f} of {spend.limit:.2f}",
            month_pushes=f"{pushes.used:.0f} of {pushes.limit:.0f}",
            unanswered_questions_on_card=len(self.questions),
        )


@dataclass(frozen=True)
class AnswerWanted(ToolResult):
    question: OpenQuestion | None
    """None once it has been answered, has expired or was unsent."""

    def facts(self) -> Facts:
        return {"status": "waiting for the answer" if self.question else "gone"}
