"""Webhook to reply and model cost for each kind of message, beside the baselines."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean, median

from benchmarks.speed.cases import KINDS, cases, warm_up_cases
from benchmarks.speed.report import Report, ms, routes
from benchmarks.speed.stage import BASELINES, TABIBOT, open_stage
from benchmarks.speed.traffic import Trial, add_reports, chat, send

PER_SECOND = 6
NAMES = {
    "keyword": "Keyword message",
    "tap": "Tap",
    "pin": "Pin",
    "sentence": "Sentence that names a place",
    "unread": "The model must choose the tool",
    "another_place": "Follow-up, another place",
    "another_day": "Follow-up, another day",
}
# An assumption, fixed before anything was measured. A kind's share is half cold and half warm.
MIX = dict(zip(KINDS, (0.20, 0.15, 0.05, 0.25, 0.15, 0.10, 0.10), strict=True))
SPEED_UPS = {
    **{kind: {"cold": 5, "warm": 12} for kind in ("keyword", "tap", "pin")},
    "sentence": {"cold": 1.65, "warm": 1.6},
    "unread": {"cold": 1.08, "warm": 0.95},
}
USUAL_BASELINE_SECONDS = {"cold": 2.14, "warm": 1.63}
_FOLLOWS = {"another_place": "sentence", "another_day": "keyword"}

Row = tuple[str, str]
# Another day at the same place is never cold.
ROWS = [
    (k, cache) for k in KINDS for cache in ("cold", "warm") if (k, cache) != (KINDS[-1], "cold")
]


@dataclass(frozen=True)
class Batch:
    trials: Sequence[Trial]
    usd: float

    @property
    def counted(self) -> Sequence[Trial]:
        """The trials that count, leaving out `unread` messages that the matcher did read."""
        is_unread = self.trials[0].case.kind == "unread"
        unaided = [trial for trial in self.trials if trial.route in ("model", "overridden")]
        return unaided if is_unread and unaided else self.trials

    @property
    def median(self) -> float:
        return median(trial.seconds for trial in self.counted)

    @property
    def mean(self) -> float:
        return fmean(trial.seconds for trial in self.counted)

    @property
    def usd_each(self) -> float:
        if len(self.counted) < len(self.trials):
            return fmean(trial.report.get("usd", 0) for trial in self.counted)
        return self.usd / len(self.trials)


def measure(name: str, count: int, *, has_delays: bool = True) -> dict[Row, Batch]:
    """Time `count` messages of each kind against one bot, cold and then warm.

    Warm is the same place from another chat, reworded so that the model's cache does not hold
    the whole prompt. A follow-up joins an earlier chat.
    """
    batches = {}
    with open_stage(has_delays=has_delays) as stage:
        bot = stage.launch(name).wait_until_ready()
        # Loads the code and writes the prefix to the model's cache, and warms no measured place.
        send(stage, bot, [Trial(case, chat(0)) for case in warm_up_cases()])
        for kind, cache in ROWS:
            first_chat = 100 * (1 + ROWS.index((_FOLLOWS.get(kind, kind), cache)))
            asks = cases(kind, is_reworded=cache == "warm")[:count]
            trials = [Trial(case, chat(number)) for number, case in enumerate(asks, first_chat)]
            before = stage.spent_usd
            send(stage, bot, trials, PER_SECOND)
            batches[kind, cache] = Batch(trials, stage.spent_usd - before)
        add_reports(bot, [trial for batch in batches.values() for trial in batch.trials])
    return batches


def run(report: Report, is_short: bool) -> None:
    count = 3 if is_short else 12
    results = {name: measure(name, count) for name in (TABIBOT, *BASELINES)}
    for name, batches in results.items():
        report.require_answers(name, (t for batch in batches.values() for t in batch.trials))
    report.say(
        f"## Webhook to reply\n\nMedians of {count} messages a row, {PER_SECOND} a second, until "
        "LINE has accepted the reply. Cold is a place that the bot has not fetched. The baselines "
        "have Tabibot's instructions, tool schemas and prefix caching, reply in plain text, and "
        "give taps and pins to the model, with coordinates. The route is from Tabibot's log: "
        "`direct` has no model call, `guessed` one, and `model` and `overridden` two. Where the "
        "model must choose, only the last two count."
    )
    report.table(
        ["Kind", "Cache", *results, "Speed-up", "Target", "Route"],
        [_time_row(report, results, row) for row in ROWS],
    )
    report.say("### Model cost\n\nUS dollars for 1,000 messages, from the tokens billed.")
    report.table(
        ["Kind", "Cache", "Share of the mix", *results],
        [
            [NAMES[row[0]], row[1], f"{_share(row):.1%}"]
            + [f"{batches[row].usd_each * 1000:.4f}" for batches in results.values()]
            for row in ROWS
        ],
    )
    report.say("### The mix\n\nThe rows above, weighted by their shares, which are an assumption.")
    report.targets(
        _mix_target("time", "faster", results, lambda batch: batch.mean, ms),
        _mix_target("cost", "cheaper", results, lambda b: b.usd_each * 1000, "${:.4f}".format),
        *(_baseline_check(results, cache) for cache in USUAL_BASELINE_SECONDS),
    )


Results = dict[str, dict[Row, Batch]]


def _best_baseline(results: Results, row: Row) -> float:
    return min(results[name][row].median for name in BASELINES)


def _time_row(report: Report, results: Results, row: Row) -> list[str]:
    (kind, cache), ours = row, results[TABIBOT][row]
    speed_up, target = _best_baseline(results, row) / ours.median, "none"
    if wanted := SPEED_UPS.get(kind, {}).get(cache):
        target = f"{wanted}x {report.verdict(f'{NAMES[kind]}, {cache}', speed_up >= wanted)}"
    times = [ms(batches[row].median) for batches in results.values()]
    return [NAMES[kind], cache, *times, f"{speed_up:.2f}x", target, routes(ours.trials)]


def _share(row: Row) -> float:
    return MIX[row[0]] / sum(kind == row[0] for kind, _ in ROWS)


def _mix_target(
    what: str,
    better: str,
    results: Results,
    figure: Callable[[Batch], float],
    written: Callable[[float], str],
) -> tuple[str, str, bool]:
    ours, *theirs = (
        sum(_share(row) * figure(batches[row]) for row in ROWS) for batches in results.values()
    )
    ratio = ours / min(theirs)
    measured = f"{ratio:.1%}: {written(ours)} against {written(min(theirs))}"
    return f"Mean {what} at most half the {better} baseline's", measured, ratio <= 0.5


def _baseline_check(results: Results, cache: str) -> tuple[str, str, bool]:
    """Check that the faster baseline has its usual speed, as a slow one would flatter the bot."""
    seconds, usual = _best_baseline(results, ("sentence", cache)), USUAL_BASELINE_SECONDS[cache]
    target = f"The faster baseline takes at most 2% over {usual} s for a {cache} sentence"
    return target, ms(seconds), seconds <= usual * 1.02
