"""The fault run: two instances on Postgres, with kills, duplicates, a database restart and
misbehaving services. `python -m benchmarks.faults` exits non-zero if a guarantee is broken.
"""

import contextlib
import random
import statistics
import subprocess
import sys
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import pairwise
from tempfile import TemporaryDirectory
from typing import Any

import click
import psutil
import psycopg
import requests

from benchmarks.faults_chaos import misbehave
from domain.dialogue import ToolCall
from providers.line_sender import retry_key
from scripts.support.server import ROOT, Server, free_port
from simulator.standins.line import LineStandIn, Sent
from simulator.standins.openai import OpenAIStandIn
from simulator.standins.openai_prompt import SeenPrompt
from simulator.standins.server import StandIns
from simulator.webhooks import Event, chat_id_of, group, redelivered, user

CHATS = 300
BURST_SHARE = 0.3
DUPLICATE_SHARE = 0.1
SECONDS_BETWEEN_KILLS = (8, 20)
PATIENCE_SECONDS = 120
PLACES = ("Taipei", "京都", "Osaka", "花蓮", "Bangkok", "札幌", "London", "Москва", "Seoul", "台南")
MESSAGES = (
    "{} weather",
    "{} sights",
    "{} time",
    "{} earthquake",
    "Will it rain in {} tomorrow, do I need an umbrella?",
    "tell me a story",
    "how much is that in our money",
    "what is the news",
)
MODEL_CALLS = {
    "money": ToolCall.of("convert_currency", amount=100, source="USD", target="TWD"),
    "news": ToolCall.of("search_web", query="news"),
}


@dataclass
class Ledger:
    """What LINE knows: the events that got a 200, and the answers that it carried."""

    accepted: defaultdict[str, list[Event]] = field(default_factory=lambda: defaultdict(list))
    accepted_at: dict[str, float] = field(default_factory=dict)
    answers: list[tuple[str, Sent]] = field(default_factory=list)
    event_ids: dict[str, str] = field(default_factory=dict)
    """Event IDs, by reply token and by retry key."""

    def waiting(self) -> set[str]:
        return set(self.accepted_at) - {event_id for event_id, _ in self.answers}

    def out_of_order(self) -> int:
        answered = defaultdict(list)
        for event_id, sent in self.answers:
            answered[sent.chat_id].append(event_id)
        place = {e["webhookEventId"]: n for es in self.accepted.values() for n, e in enumerate(es)}
        pairs = (pair for ids in answered.values() for pair in pairwise(ids))
        return sum(place[earlier] > place[later] for earlier, later in pairs)


class Run:
    def __init__(self, standins: StandIns, servers: list[Server], seed: int) -> None:
        self.line, self.servers = standins[LineStandIn], servers
        self.rng, self.seed = random.Random(seed), seed
        self.ledger, self.faults = Ledger(), Counter[str]()
        self.is_over = threading.Event()
        self.line.monthly_quota = None
        self.line.listener = self._note
        standins[OpenAIStandIn].plays(_play)
        standins[OpenAIStandIn].first_token_seconds = 0.5
        for name, stand_in in standins.by_name.items():
            misbehave(stand_in, random.Random(f"{seed}{name}"), self.faults)

    def _note(self, entry: Any) -> None:
        if isinstance(entry, Sent):
            key = entry.reply_token or self.line.requests[-1].headers["X-Line-Retry-Key"]
            self.ledger.answers.append((self.ledger.event_ids[key], entry))

    def send(self, count: int, rate: float) -> None:
        """Send events at `rate`. A chat's next waits for its last one's 200, to define an order."""
        lanes = [ThreadPoolExecutor(1) for _ in range(60)]
        started, sending, chat = time.monotonic(), [], 0
        for number in range(count):
            time.sleep(max(0, started + number / rate - time.monotonic()))
            if self.rng.random() > BURST_SHARE:
                chat = self.rng.randrange(CHATS)
            rng = random.Random(f"{self.seed}/{number}")
            sending.append(lanes[chat % len(lanes)].submit(self._deliver, chat, rng))
        for future in sending:
            future.result()

    def _deliver(self, chat: int, rng: random.Random) -> None:
        source = user(f"U{chat:032x}") if chat % 5 else group(f"C{chat:032x}", f"U{chat:032x}")
        event = self._event(source, rng)
        event_id, chat_id = event["webhookEventId"], chat_id_of(source)
        self.ledger.event_ids |= dict.fromkeys(
            (event["replyToken"], retry_key(event_id, chat_id)), event_id
        )
        self.ledger.accepted[chat_id].append(event)
        give_up_at = time.monotonic() + PATIENCE_SECONDS
        while not self._post(event, rng):
            assert time.monotonic() < give_up_at, "no instance takes webhooks"
            time.sleep(0.2)
            event = redelivered(event)
            self.line.renew_reply_token(event["replyToken"])
        self.ledger.accepted_at[event_id] = time.monotonic()
        if rng.random() < DUPLICATE_SHARE:
            self.faults["duplicate"] += 1
            self._post(redelivered(event), rng)

    def _event(self, source: dict[str, str], rng: random.Random) -> Event:
        events, kind = self.line.events, rng.random()
        if source["type"] == "user" and kind < 0.05:
            return events.location(source, rng.uniform(33, 37), rng.uniform(133, 139))
        if source["type"] == "user" and kind < 0.1:
            event = events.audio(source, 3000)
            self.line.add_content(event["message"]["id"], b"voice", "audio/x-m4a", 1)
            return event
        if kind < 0.2:
            return events.postback(source, 'find_places {"location":"Kyoto","category":"food"}')
        wake_word = "" if source["type"] == "user" else "Tabibot "
        return events.text(source, wake_word + rng.choice(MESSAGES).format(rng.choice(PLACES)))

    def _post(self, event: Event, rng: random.Random) -> bool:
        try:
            return bool(rng.choice(self.servers).post(event, timeout=2) == 200)
        except requests.RequestException:
            return False

    def kill_at_random(self, victims: list[Server]) -> None:
        rng = random.Random(self.seed)
        while not self.is_over.wait(rng.uniform(*SECONDS_BETWEEN_KILLS)):
            victim = rng.choice(victims)
            victim.kill()
            self.faults["kill"] += 1
            victim.launch()

    def restart_database(self, folder: str, after_seconds: float) -> None:
        if not self.is_over.wait(after_seconds):
            _postgres("restart", folder)
            self.faults["database restart"] += 1

    def watch_growth(self, database_url: str, seconds: float) -> None:
        click.echo(
            "| Events | Memory of the instance that is never killed | Database |\n|--:|--:|--:|"
        )
        while not self.is_over.wait(seconds):
            (worker,) = psutil.Process(self.servers[0].process.pid).children()
            with contextlib.suppress(psycopg.OperationalError), psycopg.connect(database_url) as db:
                ((size,),) = db.execute("SELECT pg_database_size(current_database())")
                memory, events = worker.memory_info().rss, len(self.ledger.accepted_at)
                click.echo(f"| {events:,} | {memory / 1e6:.0f} MB | {size / 1e6:.1f} MB |")

    def report(self) -> bool:
        ledger = self.ledger
        times = Counter(event_id for event_id, _ in ledger.answers)
        broken = {
            "Accepted and unanswered": len(ledger.waiting()),
            "Answered twice": sum(count > 1 for count in times.values()),
            "Answered out of order": ledger.out_of_order(),
            "Requests that LINE finds invalid": len(self.line.invalid),
        }
        waits = [sent.at - ledger.accepted_at[event_id] for event_id, sent in ledger.answers]
        cuts = statistics.quantiles(waits, n=100)
        rows = {
            "Events accepted": len(ledger.accepted_at),
            **broken,
            "Answered by push": sum(sent.kind == "push" for _, sent in ledger.answers),
            "Wait: median, p99, longest": f"{cuts[49]:.1f} s, {cuts[98]:.1f} s, {max(waits):.1f} s",
            "Faults": ", ".join(f"{count} {kind}" for kind, count in sorted(self.faults.items())),
            "Crashes logged": sum(server.log.count('"trace"') for server in self.servers),
        }
        click.echo("\n| | |\n|---|---|\n" + "\n".join(f"| {a} | {b} |" for a, b in rows.items()))
        return not any(broken.values())


def _play(prompt: SeenPrompt) -> str | ToolCall:
    wanted = (call for word, call in MODEL_CALLS.items() if prompt.user_text.endswith(word))
    return "A sample answer." if prompt.tool_results else next(wanted, "A sample story.")


def _postgres(*arguments: str) -> str:
    return subprocess.check_output([ROOT / "scripts/postgres", *arguments], text=True).strip()


@contextlib.contextmanager
def _deployment(folder: str, **extra: Any) -> Iterator[tuple[StandIns, list[Server]]]:
    with contextlib.ExitStack() as stack:
        standins = stack.enter_context(StandIns())
        line, database_url = standins[LineStandIn], _postgres("start", folder, str(free_port()))
        stack.callback(_postgres, "stop", folder)
        settings = standins.addresses | {
            "database_url": database_url,
            "line_channel_secret": line.channel_secret,
            "line_channel_access_token": line.access_token,
            "openai_base_url": standins[OpenAIStandIn].url,
            "contact": "https://example.com",
            "monthly_spend_usd": 1000,
            **extra,
        }
        servers = [Server(settings, folder).launch() for _ in range(2)]
        for server in servers:
            stack.callback(server.kill)
        yield standins, [server.wait_until_ready() for server in servers]


@click.command()
@click.option("--events", default=2000, show_default=True, type=click.IntRange(10, 40_000))
@click.option("--rate", default=20.0, show_default=True, help="Events a second.")
@click.option("--seed", default=1, show_default=True)
@click.option("--growth", is_flag=True, help="Keep history for 86 s, and watch memory and size.")
@click.option("--log", type=click.File("w"), help="Save the instances' logs here.")
def main(events: int, rate: float, seed: int, growth: bool, log: Any) -> None:
    extra = {"history_days": 0.001} if growth else {}
    with TemporaryDirectory() as folder, _deployment(folder, **extra) as (standins, servers):
        run, seconds = Run(standins, servers, seed), events / rate
        with ThreadPoolExecutor() as background:
            tasks = [
                background.submit(run.kill_at_random, servers[1:] if growth else servers),
                background.submit(run.restart_database, folder, seconds / 2),
            ]
            if growth:
                url = servers[0].settings["database_url"]
                tasks.append(background.submit(run.watch_growth, url, seconds / 10))
            try:
                run.send(events, rate)
            finally:
                run.is_over.set()
        for task in tasks:
            task.result()
        give_up_at = time.monotonic() + PATIENCE_SECONDS
        while run.ledger.waiting() and time.monotonic() < give_up_at:
            time.sleep(0.5)
        time.sleep(15)  # Long enough for a take-over to send a second answer.
        if log:
            log.writelines(server.log for server in servers)
        sys.exit(0 if run.report() else 1)


if __name__ == "__main__":
    main()
