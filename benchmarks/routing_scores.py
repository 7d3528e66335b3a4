"""The routing cases, what counts as right, and the table of results."""

import csv
import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from domain.language import Language
from domain.place import Point
from domain.report import TurnReport
from domain.results import ToolResult

CASES = Path(__file__).with_name("routing_cases.csv")
# Wide enough for any point in a large city, and too narrow to take Osaka for Nara or Kyoto.
SAME_PLACE_KM = 20
_COLUMNS = ["Language", "Right tool", "Right place", "Answered", "Median s", "p95 s"]
_COLUMNS += ["Model calls", "US$ per 1,000"]


@dataclass(frozen=True)
class Case:
    language: Language
    text: str
    tool: str
    """The expected tool, or blank if none should be called."""
    point: Point | None


@dataclass(frozen=True)
class Trial:
    case: Case
    turn: TurnReport
    answer: str
    seconds: float

    @property
    def has_right_tool(self) -> bool:
        """Whether the first tool called was the expected one. Trying every tool earns nothing."""
        if not self.turn.outcomes:
            return not self.case.tool and not self.turn.fault
        return self.turn.outcomes[0].call.name == self.case.tool

    @property
    def has_right_place(self) -> bool:
        """Whether the first tool, whichever it was, resolved a place near the expected one."""
        first = self.turn.outcomes[0].result if self.turn.outcomes else None
        places = first.places() if isinstance(first, ToolResult) else ()
        point = self.case.point
        return any(point and point.distance_km(place) <= SAME_PLACE_KM for place in places)

    @property
    def is_miss(self) -> bool:
        is_lost = self.case.point and not self.has_right_place
        return bool(is_lost or self.turn.fault or not self.has_right_tool)

    def __str__(self) -> str:
        calls = [f"{o.call.name}{o.call.arguments} {o.status}" for o in self.turn.outcomes]
        ending = self.turn.fault or repr(self.answer[:200])
        wanted = self.case.tool or "no tool"
        got = "; ".join(calls) or "no tool"
        return f"{self.case.text} ({self.seconds:.1f} s)\n    wanted {wanted}, got {got}: {ending}"


def load_cases() -> list[Case]:
    with CASES.open(encoding="utf-8-sig", newline="") as file:
        return [
            Case(
                cast(Language, row["language"]),
                row["text"],
                row["tool"],
                Point(float(row["latitude"]), float(row["longitude"])) if row["latitude"] else None,
            )
            for row in csv.DictReader(file)
        ]


def report(trials: Sequence[Trial]) -> str:
    groups: dict[str, list[Trial]] = {}
    for trial in trials:
        groups.setdefault(trial.case.language, []).append(trial)
    if len(groups) > 1:
        groups["all"] = list(trials)
    rows = [_COLUMNS, ["---"] * len(_COLUMNS), *(_row(*group) for group in groups.items())]
    misses = [f"- {trial}" for trial in trials if trial.is_miss]
    table = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([*table, "", f"Misses: {len(misses)}", *misses])


def _row(name: str, trials: Sequence[Trial]) -> list[str]:
    seconds = sorted(trial.seconds for trial in trials)
    return [
        name,
        _share([trial.has_right_tool for trial in trials]),
        _share([trial.has_right_place for trial in trials if trial.case.point]),
        _share([not trial.turn.fault for trial in trials]),
        f"{statistics.median(seconds):.2f}",
        f"{seconds[math.ceil(len(seconds) * 0.95) - 1]:.2f}",
        f"{statistics.mean(trial.turn.usage.calls for trial in trials):.2f}",
        f"{statistics.mean(trial.turn.usage.cost_usd for trial in trials) * 1000:.3f}",
    ]


def _share(verdicts: Sequence[bool]) -> str:
    return f"{sum(verdicts)}/{len(verdicts)}"
