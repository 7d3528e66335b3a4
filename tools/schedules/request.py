"""The arguments of a call to manage_schedule."""

from dataclasses import dataclass
from typing import Literal

from tools.schedules.plans import Repeat

ScheduleAction = Literal["show", "briefing", "remind", "warnings", "stop"]


@dataclass(frozen=True)
class ScheduleRequest:
    action: ScheduleAction
    time: str
    day: str
    text: str
    location: str
    id: int | None
    repeat: Repeat | None
    wet_only: bool | None
