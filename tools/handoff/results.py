"""The results of handing a chat to staff, and back."""

from dataclasses import dataclass
from datetime import timedelta

from domain.results import Facts, ToolError, ToolResult


@dataclass(frozen=True)
class StaffCalled(ToolResult):
    minutes: float

    def facts(self) -> Facts:
        return {"status": "staff were told and will answer here; you now stay quiet"}


@dataclass(frozen=True)
class StaffAlreadyCalled(ToolResult):
    wait: timedelta
    """How long until they can be called again."""

    def facts(self) -> Facts:
        return {"status": "staff were told minutes ago, and were NOT told again"}


@dataclass(frozen=True)
class HandoffEnded(ToolResult):
    def facts(self) -> Facts:
        return {"status": "the bot answers again"}


class StaffUnreachable(ToolError):
    status = "unavailable"

    def __init__(self) -> None:
        super().__init__("Staff could not be told. Say so, and give any contact details you have.")
