"""One process under a steady stream of typed messages: its CPU, its memory and its replies."""

import itertools
import math
import os
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.speed.instruments import (
    cpu_seconds,
    light_harness,
    profiling,
    scratch_database,
    watching_memory,
)
from benchmarks.speed.latency import typed_sample
from benchmarks.speed.report import Report, ms, percentile, unanswered
from benchmarks.speed.stage import AGENTS, BOTS, PLAIN, TABIBOT, open_stage
from benchmarks.speed.traffic import Trial, add_reports, chat, prepare, send

# Messages a second, and for how many seconds. CPU is taken at a rate that every bot can hold.
FULL_LOAD = (90, 60)
CPU_LOAD = (40, 15)
IDLE_SECONDS = 10
MOST_MEGABYTES = 250
# Fewer than the bot allows one user in a minute.
MESSAGES_A_CHAT = 12
PATIENCE_SECONDS = 30


@dataclass(frozen=True)
class Step:
    name: str
    trials: Sequence[Trial]
    peak_mb: float
    cpu_seconds: float
    """For each message, as is `harness_seconds`."""
    harness_seconds: float
    idle_share: float

    @property
    def answered(self) -> int:
        return sum(trial.is_answered for trial in self.trials)

    def reply(self, percent: float) -> float:
        """Return a percentile of the time to a real answer. Any other reply counts as never."""
        return percentile((t.seconds if t.is_answered else math.inf for t in self.trials), percent)

    def row(self) -> list[str]:
        return [
            self.name,
            f"{self.answered:,} of {len(self.trials):,}",
            ms(
                percentile(
                    (t.ack_seconds if t.status == 200 else math.inf for t in self.trials), 99
                )
            ),
            *(ms(self.reply(percent)) for percent in (50, 95)),
            f"{self.peak_mb:.0f} MB",
            *(f"{cpu * 1000:.1f} ms" for cpu in (self.cpu_seconds, self.harness_seconds)),
            ms(percentile((trial.lateness for trial in self.trials), 99)),
        ]


def _trials(count: int) -> list[Trial]:
    """Deal the typed messages out to chats, in turn.

    A chat keeps to one language, and either always names a place or never does. Otherwise a
    message with no place could rightly be taken to follow on from the one before.
    """
    cases = list(itertools.islice(itertools.cycle(typed_sample()), count))
    numbers = itertools.count(1)
    chats = {
        group: itertools.cycle(
            [chat(next(numbers)) for _ in range(max(20, -(-size // MESSAGES_A_CHAT)))]
        )
        for group, size in Counter((case.language, case.pin) for case in cases).items()
    }
    return [Trial(case, next(chats[case.language, case.pin])) for case in cases]


def measure(
    report: Report,
    name: str,
    rate: int,
    seconds: int,
    *,
    idle_seconds: int = 0,
    profile: Path | None = None,
    **settings: str,
) -> Step:
    trials = _trials(rate * seconds)
    with open_stage() as stage:
        bot = stage.launch(name, **settings).wait_until_ready()
        prepare(stage, bot, trials)
        parent = psutil.Process(bot.process.pid)
        processes = [parent, *parent.children()]
        cpu, own_cpu = cpu_seconds(processes), time.process_time()
        with (
            watching_memory(processes) as sizes,
            profiling(report, processes[-1], profile),
            light_harness(),
        ):
            send(stage, bot, trials, rate, PATIENCE_SECONDS)
        own_cpu = time.process_time() - own_cpu
        add_reports(bot, trials)
        cpu, busy_until = cpu_seconds(processes) - cpu, cpu_seconds(processes)
        time.sleep(idle_seconds)
        idle = (cpu_seconds(processes) - busy_until) / (idle_seconds or math.inf)
    label = name + (" on Postgres" if settings else " on SQLite") * (name == TABIBOT)
    return Step(label, trials, max(sizes), cpu / len(trials), own_cpu / len(trials), idle)


def run_cpu(report: Report, is_short: bool, profile: Path | None) -> None:
    rate, seconds = CPU_LOAD[0], CPU_LOAD[1] // (5 if is_short else 1)
    idle = 2 if is_short else IDLE_SECONDS
    steps = {
        name: measure(report, name, rate, seconds, idle_seconds=idle, profile=profile)
        if name == TABIBOT
        else measure(report, name, rate, seconds)
        for name in BOTS
    }
    _tabulate(report, "CPU", rate, seconds, list(steps.values()))
    ours, theirs = (steps[name].cpu_seconds * 1000 for name in (TABIBOT, AGENTS))
    report.headline(
        "CPU a message, with storage and cards: at most the Agents SDK baseline's",
        f"{ours:.1f} ms against {theirs:.1f} ms",
        ours <= theirs,
    )
    report.headline("Idle CPU", f"{steps[TABIBOT].idle_share:.1%} of a core")


def run_load(report: Report, is_short: bool) -> None:
    rate, seconds = FULL_LOAD[0], FULL_LOAD[1] // (12 if is_short else 1)
    ours: dict[str, Step | None] = {"SQLite": measure(report, TABIBOT, rate, seconds)}
    ours["Postgres"] = None
    if server := os.environ.get("TEST_POSTGRES_URL"):
        with scratch_database(server) as url:
            ours["Postgres"] = measure(report, TABIBOT, rate, seconds, database_url=url)
    plain = measure(report, PLAIN, rate, seconds)
    report.require_answers(f"{PLAIN} under load", plain.trials)
    measured = [step for step in ours.values() if step]
    _tabulate(report, "Load", rate, seconds, [*measured, plain])
    for database, step in ours.items():
        target = f"{rate} a second for {seconds} s on {database}"
        if not step:
            report.headline(target, "not run: TEST_POSTGRES_URL is not set")
            continue
        is_whole = step.answered == len(step.trials)
        report.headline(f"{target}: all answered", step.row()[1], is_whole)
        report.headline(
            f"{target}: p95 no worse than the plain baseline's",
            f"{ms(step.reply(95))} against {ms(plain.reply(95))}",
            step.reply(95) <= plain.reply(95) and math.isfinite(step.reply(95)),
        )
    peak = max(step.peak_mb for step in measured)
    target = f"Memory under that load: under {MOST_MEGABYTES} MB"
    report.headline(target, f"{peak:.0f} MB", peak < MOST_MEGABYTES)


def _tabulate(report: Report, title: str, rate: int, seconds: int, steps: Sequence[Step]) -> None:
    report.say(
        f"## {title}\n\nOne process. The typed messages come round and round, {rate} a second for "
        f"{seconds} s. No limit of the bot's or of LINE's is lifted. Memory and CPU include "
        "gunicorn's master, and not Postgres. The harness is the stand-ins and generator, which "
        "share the machine with the bot; to spare it, they do not validate prompts and cards here."
    )
    heading = "Bot,Really answered,200 p99,Answer p50,Answer p95,Peak RSS,CPU a message"
    report.table(
        [*heading.split(","), "Harness CPU", "Generator late, p99"], [step.row() for step in steps]
    )
    for step in steps:
        if causes := unanswered(step.trials):
            report.say(f"{step.name} gave no real answer: {causes}.")
