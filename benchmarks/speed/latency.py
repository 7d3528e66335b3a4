"""Webhook to reply, model calls and model cost, beside the baselines."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from benchmarks.speed.cases import Case, tap_cases
from benchmarks.speed.conversations import Conversation, conversations
from benchmarks.speed.massive import LANGUAGES, typed_cases
from benchmarks.speed.report import Report, ms, routes
from benchmarks.speed.stage import BOTS, PLAIN, TABIBOT, open_stage
from benchmarks.speed.traffic import Trial, add_reports, chat, converse, prepare, send

ROWS_A_LANGUAGE = 100
MESSAGES_A_SECOND = 15
CONVERSATIONS_A_SECOND = 4
TYPED_SPEED_UP = 2
CONVERSATION_SPEED_UP = 1.6
MOST_MODEL_CALLS = 1.2

Filter = Callable[[Case], bool]


@dataclass(frozen=True)
class Run:
    """What one bot did with the measured messages."""

    trials: Sequence[Trial]
    model_calls: Mapping[Case, int]
    usd: float


class Comparison:
    """Every bot's run of the same messages. Times are of those that every bot really answered."""

    def __init__(
        self, report: Report, part: str, chats: Sequence[Conversation], rate: float
    ) -> None:
        self.runs = {name: measure(name, chats, rate) for name in BOTS}
        self.cases = [case for each in chats for case in each.turns]
        for name, run in self.runs.items():
            report.require_answers(f"{name}, {part}", run.trials)
        self._report = report

    def seconds(self, name: str, keep: Filter = lambda _: True) -> float:
        rows = zip(
            self.cases, self.runs[name].trials, *(r.trials for r in self.runs.values()), strict=True
        )
        times = [
            own.seconds
            for case, own, *every in rows
            if keep(case) and all(t.is_answered for t in every)
        ]
        return fmean(times) if times else float("inf")

    def calls(self, name: str, keep: Filter) -> float:
        kept = list(filter(keep, self.cases))
        return sum(self.runs[name].model_calls[case] for case in set(kept)) / len(kept)

    def speed_up(self, keep: Filter = lambda _: True) -> float:
        return self.seconds(PLAIN, keep) / self.seconds(TABIBOT, keep)

    def headline(self, target: str, least: float | None = None) -> None:
        ours, theirs, ratio = self.seconds(TABIBOT), self.seconds(PLAIN), self.speed_up()
        measured = f"{ratio:.2f}x: {ms(ours)} against {ms(theirs)}"
        if least is None:
            self._report.headline(target, measured)
        else:
            self._report.headline(
                f"{target}: {least}x the plain baseline", measured, ratio >= least
            )

    def tabulate(self, groups: Mapping[str, Filter]) -> None:
        self._report.table(
            ["Mean time (model calls)", "Messages", *BOTS, "Speed-up"],
            [
                [label, count]
                + [f"{ms(self.seconds(bot, keep))} ({self.calls(bot, keep):.2f})" for bot in BOTS]
                + [f"{self.speed_up(keep):.2f}x"]
                for label, keep in {"All": lambda _: True, **groups}.items()
                if (count := sum(map(keep, self.cases)))
            ],
        )
        runs, count = self.runs.values(), len(self.cases)
        self._report.table(
            ["", *BOTS],
            [
                ["Really answered", *(sum(t.is_answered for t in run.trials) for run in runs)],
                ["US dollars for 1,000", *(f"{run.usd / count * 1000:.4f}" for run in runs)],
            ],
        )
        self._report.say(f"Tabibot's routes (model calls): {routes(self.runs[TABIBOT].trials)}.")


def measure(
    name: str, chats: Sequence[Conversation], rate: float, *, has_delays: bool = True
) -> Run:
    """Hold each conversation with a freshly started bot, in a chat of its own."""
    numbered = list(enumerate(chats, 1))
    threads = [[Trial(case, chat(n)) for case in each.turns] for n, each in numbered]
    trials = [trial for thread in threads for trial in thread]
    with open_stage(has_delays=has_delays) as stage:
        bot = stage.launch(name).wait_until_ready()
        prepare(stage, bot, trials)
        send(stage, bot, [Trial(case, chat(n)) for n, each in numbered for case in each.before])
        stage.player.calls.clear()
        before = stage.spent_usd
        converse(stage, bot, threads, rate)
        add_reports(bot, trials)
        return Run(trials, stage.player.calls, stage.spent_usd - before)


def typed_sample() -> list[Case]:
    return typed_cases(ROWS_A_LANGUAGE)


def singly(cases: Sequence[Case]) -> list[Conversation]:
    return [Conversation([], [case]) for case in cases]


def run_typed(report: Report, is_short: bool) -> None:
    cases = typed_sample()[: 50 if is_short else None]
    results = Comparison(report, "typed", singly(cases), MESSAGES_A_SECOND)
    report.say(
        f"## Typed messages\n\n{len(cases)} of MASSIVE's dev rows, each from a new chat, "
        f"{MESSAGES_A_SECOND} a second, until LINE has accepted the reply. A chat whose message "
        "names no place has shared its location, so that forecast is cached by every bot."
    )
    results.tabulate(
        {kind.title(): lambda c, kind=kind: c.kind == kind for kind in ("weather", "time", "place")}
        | {name: lambda c, name=name: c.language == name for name in LANGUAGES}
        | {
            "Names a place": lambda case: not case.pin,
            "One line or the card is enough": lambda case: not case.needs_summary,
            "Needs a summary": lambda case: case.needs_summary,
        }
    )
    results.headline("Mean time, typed weather, time and place requests", TYPED_SPEED_UP)
    share = results.runs[TABIBOT].usd / results.runs[PLAIN].usd
    target = "Model cost, typed messages: at most half the plain baseline's"
    report.headline(target, f"{share:.0%}", share <= 0.5)


def run_taps(report: Report, is_short: bool) -> None:
    cases = tap_cases()[: 6 if is_short else None]
    results = Comparison(report, "taps", singly(cases), MESSAGES_A_SECOND)
    report.say(
        "## Taps\n\nWeather buttons, each for a place not fetched before. The baselines give a "
        "tap to the model, with its coordinates, and write one short line."
    )
    results.tabulate({})
    results.headline("Mean time, taps")


def run_conversations(report: Report, is_short: bool) -> None:
    chats = conversations()[:: 4 if is_short else 1]
    results = Comparison(report, "conversations", chats, CONVERSATIONS_A_SECOND)
    report.say(
        f"## Whole conversations\n\n{len(chats)} conversations, each in a private chat. Typed "
        "messages and pins are sent; photos, stickers and a group's own talk are not."
    )
    results.tabulate({"Typed": lambda case: case.is_typed, "Pins": lambda case: not case.is_typed})
    results.headline("Mean time, whole conversations", CONVERSATION_SPEED_UP)
    calls = results.calls(TABIBOT, lambda case: case.is_typed)
    target = f"Model calls a typed message, whole conversations: at most {MOST_MODEL_CALLS}"
    report.headline(target, f"{calls:.2f}", calls <= MOST_MODEL_CALLS)
