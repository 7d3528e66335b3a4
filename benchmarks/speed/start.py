"""From launching gunicorn, on an empty database, to serving and to answering."""

import time
from statistics import median

from benchmarks.speed.cases import warm_up_cases
from benchmarks.speed.report import Report, ms
from benchmarks.speed.stage import open_stage
from benchmarks.speed.traffic import Trial, add_reports, chat, send

READY_SECONDS = 3
KINDS = ("keyword", "sentence")


def _launch(report: Report, kind: str) -> tuple[float, float]:
    with open_stage() as stage:
        launched = time.monotonic()
        bot = stage.launch().wait_until_ready()
        ready = time.monotonic() - launched
        [first] = send(stage, bot, [Trial(warm_up_cases()[KINDS.index(kind)], chat(1))])
        add_reports(bot, [first])
    report.require_answers("The first message", [first])
    return ready, first.sent_at + first.seconds - launched


def run(report: Report, is_short: bool) -> None:
    count = 1 if is_short else 2
    launches = [(kind, *_launch(report, kind)) for kind in KINDS for _ in range(count)]
    report.say(
        "## Start\n\nFrom launch, on an empty database. The first message is sent as soon as "
        "`/healthz` is healthy, and its reply includes the simulated delays."
    )
    report.table(
        ["First message", "Healthy", "First reply"],
        [[kind, ms(ready), ms(replied)] for kind, ready, replied in launches],
    )
    ready = median(ready for _, ready, _ in launches)
    report.targets((f"Ready within {READY_SECONDS} s, median", ms(ready), ready <= READY_SECONDS))
