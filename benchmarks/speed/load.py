"""One process under a steady stream of sentences, then more, then far too many."""

import gc
import itertools
import math
import signal
import subprocess
import threading
import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import psutil
import psycopg
import sqlalchemy as sa

from benchmarks.speed.cases import sentences, warm_up_cases
from benchmarks.speed.report import Report, ms, percentile, routes
from benchmarks.speed.stage import TABIBOT, Bot, Stage, open_stage
from benchmarks.speed.traffic import Trial, add_reports, chat, send

# Sentences a second, and for how many seconds.
STEADY = ((60, 30), (90, 15), (120, 15))
OVERLOAD = (300, 5)
# A multiple of the six languages, so that a chat keeps its own; and enough that none reaches the
# bot's limit for one user.
CHATS = 1002
PATIENCE_SECONDS = 65
SWAMPED_SECONDS = 10


@dataclass(frozen=True)
class Step:
    name: str
    rate: int
    trials: Sequence[Trial]
    peak_mb: float
    cpu_seconds: float
    own_cpu_seconds: float

    @property
    def answered(self) -> int:
        return sum(trial.is_answered for trial in self.trials)

    def ack(self, percent: float) -> float:
        return percentile(
            (t.ack_seconds if t.status == 200 else math.inf for t in self.trials), percent
        )

    def reply(self, percent: float) -> float:
        return percentile((trial.seconds for trial in self.trials), percent)

    def row(self) -> list[str]:
        count = len(self.trials)
        return [
            self.name,
            f"{self.rate} for {count // self.rate} s",
            f"{self.answered} of {count}",
            *(ms(seconds) for seconds in (self.ack(50), self.ack(99))),
            *(ms(seconds) for seconds in (self.reply(50), self.reply(95))),
            f"{self.peak_mb:.0f} MB",
            *(f"{cpu / count * 1000:.1f} ms" for cpu in (self.cpu_seconds, self.own_cpu_seconds)),
            ms(percentile((trial.lateness for trial in self.trials), 99)),
        ]


class _Run:
    def __init__(self, stage: Stage, name: str, **settings: str) -> None:
        self._stage = stage
        self._name = name
        self._bot: Bot = stage.launch(name, **settings).wait_until_ready()
        self._asks = zip(itertools.cycle(sentences()), itertools.cycle(range(1, CHATS + 1)))
        send(stage, self._bot, [Trial(case, chat(0)) for case in warm_up_cases()])
        parent = psutil.Process(self._bot.process.pid)
        self.processes = [parent, *parent.children()]

    def step(self, rate: int, seconds: int) -> Step:
        trials = [Trial(case, chat(n)) for case, n in itertools.islice(self._asks, rate * seconds)]
        sizes, is_over = [self._megabytes()], threading.Event()

        def watch() -> None:
            while not is_over.wait(0.25):
                sizes.append(self._megabytes())

        threading.Thread(target=watch, daemon=True).start()
        gc.collect()
        gc.disable()  # A pause here would be taken for the bot's.
        cpu, own_cpu = self._cpu_seconds(), time.process_time()
        try:
            # Skip the stand-ins' costliest checks. The other parts leave them on.
            with (
                patch("simulator.standins.openai.check_request", lambda *_: None),
                patch("simulator.standins.line.find_faults", lambda _: []),
            ):
                send(self._stage, self._bot, trials, rate, PATIENCE_SECONDS)
        finally:
            is_over.set()
            gc.enable()
        cpu, own_cpu = self._cpu_seconds() - cpu, time.process_time() - own_cpu
        add_reports(self._bot, trials)
        return Step(self._name, rate, trials, max(sizes), cpu, own_cpu)

    def _megabytes(self) -> float:
        return sum(process.memory_info().rss for process in self.processes) / 1e6

    def _cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self.processes)


def run(report: Report, is_short: bool, postgres: str | None, profile: Path | None) -> None:
    shorter = 5 if is_short else 1
    with ExitStack() as stack:
        settings = {"database_url": stack.enter_context(_database(postgres))} if postgres else {}
        ours = _Run(stack.enter_context(open_stage()), TABIBOT, **settings)
        steps: list[Step] = []
        for rate, seconds in STEADY:
            with _profiling(report, ours.processes[-1], None if steps else profile):
                steps.append(ours.step(rate, seconds // shorter))
            if steps[-1].reply(95) > SWAMPED_SECONDS:
                break
        overload = ours.step(OVERLOAD[0], OVERLOAD[1] // shorter)
    with open_stage() as stage:
        baseline = _Run(stage, "OpenAI SDK").step(STEADY[-1][0], STEADY[-1][1] // shorter)
    report.say(
        f"## Load\n\nOne process on {'Postgres' if postgres else 'SQLite'}. Sentences about 72 "
        f"places, cold at first, come from {CHATS:,} chats on a fixed timetable. No limit of the "
        "bot's or of LINE's is lifted. Memory and CPU include gunicorn's master. The harness is "
        "the stand-ins and the generator, which share the machine with the bot; to spare it, "
        "they do not validate prompts and cards here. Routes in the "
        f"first step: {routes(steps[0].trials)}."
    )
    heading = "Bot,A second,Answered,200 p50,200 p99,Reply p50,Reply p95,Peak RSS,CPU a message"
    report.table(
        [*heading.split(","), "Harness CPU", "Generator late, p99"],
        [step.row() for step in (*steps, overload, baseline)],
    )
    _judge(report, steps[0], steps[-1], overload)


def _judge(report: Report, first: Step, top: Step, overload: Step) -> None:
    accepted = [trial for trial in overload.trials if trial.status == 200]
    lost = sum(not trial.messages for trial in accepted)
    holds = top.answered == len(top.trials) and top.ack(99) <= 0.2 and top.reply(95) <= 1.7
    report.targets(
        ("At 60, all answered", first.row()[2], first.answered == len(first.trials)),
        ("At 60, the 200 within 200 ms at p99", ms(first.ack(99)), first.ack(99) <= 0.2),
        ("At 60, replies within 1.7 s at p95", ms(first.reply(95)), first.reply(95) <= 1.7),
        ("At 60, under 350 MB", f"{first.peak_mb:.0f} MB", first.peak_mb < 350),
        (
            "Stretch: the same answers and times at 120",
            f"{ms(top.ack(99))} and {ms(top.reply(95))} at {top.rate}",
            holds and top.rate == STEADY[-1][0],
        ),
        ("In overload, every 200 within 2 s", ms(overload.ack(100)), overload.ack(100) <= 2),
        (
            "In overload, nothing accepted is lost",
            f"{lost} of {len(accepted)} with no reply in {PATIENCE_SECONDS} s",
            lost == 0,
        ),
    )


@contextmanager
def _database(server: str) -> Iterator[str]:
    name = f"speed_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield sa.make_url(server).set(database=name).render_as_string(hide_password=False)
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def _profiling(report: Report, worker: psutil.Process, path: Path | None) -> Iterator[None]:
    if path is None:
        yield
        return
    shape = "flamegraph" if path.suffix == ".svg" else "raw"
    options = f"record --gil --nonblocking --rate 100 --format {shape} --pid {worker.pid}"
    command = ["py-spy", *options.split(), "--output", str(path)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as spy:
        try:
            yield
        finally:
            spy.send_signal(signal.SIGINT)
            complaint = spy.communicate(timeout=30)[1].decode().strip()
    if spy.returncode:
        report.faults.append(f"py-spy kept no profile: {complaint}")
