"""Markdown for the terminal and the docs, and the figures that go in it."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from benchmarks.speed.traffic import Trial


@dataclass
class Report:
    headlines: list[list[str]] = field(default_factory=list)
    """The main targets, which the summary repeats."""
    missed: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """What makes the figures unfit to quote, as against a target that was missed."""

    def say(self, text: str) -> None:
        print(f"{text}\n", flush=True)

    def table(self, heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        lines = [heading, ["---"] * len(heading), *rows]
        self.say("\n".join(f"| {' | '.join(map(str, line))} |" for line in lines))

    def verdict(self, target: str, is_met: bool) -> str:
        if not is_met:
            self.missed.append(target)
        return "met" if is_met else "**missed**"

    def targets(self, *rows: tuple[str, str, bool]) -> None:
        self.table(
            ["Target", "Measured", "Result"],
            [[target, measured, self.verdict(target, is_met)] for target, measured, is_met in rows],
        )

    def headline(self, target: str, measured: str, is_met: bool | None = None) -> None:
        """Keep a row for the summary. With no `is_met`, it is a figure that has no target."""
        result = "" if is_met is None else self.verdict(target, is_met)
        self.headlines.append([target, measured, result])

    def require_answers(self, who: str, trials: Iterable[Trial]) -> None:
        if causes := unanswered(trials):
            self.faults.append(f"{who}: no real answer: {causes}.")


def unanswered(trials: Iterable[Trial]) -> str:
    """List the commonest reasons why messages got no real answer. Blank if all did."""
    causes = Counter(trial.cause for trial in trials if not trial.is_answered)
    return ", ".join(f"{count} {cause}" for cause, count in causes.most_common(8))


def percentile(values: Iterable[float], percent: float) -> float:
    """Return a percentile by nearest rank."""
    ranked = sorted(values)
    return ranked[math.ceil(len(ranked) * percent / 100) - 1]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms" if math.isfinite(seconds) else "never"


def routes(trials: Iterable[Trial]) -> str:
    counts = Counter(trial.route for trial in trials if trial.messages)
    return ", ".join(f"{count} {route}" for route, count in counts.most_common())
