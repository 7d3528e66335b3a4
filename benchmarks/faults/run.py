"""One fault run: it posts events as LINE would, watches the instances, and reports."""

import contextlib
import itertools
import os
import random
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import timedelta
from typing import Any

import psutil
import requests

from benchmarks.faults import traffic
from benchmarks.faults.deployment import Deployment
from benchmarks.faults.ledger import ORDINARY, REMINDER, Ledger
from config.settings import Settings
from domain.chat import Chat
from domain.clock import Deadline, utc_now
from domain.dialogue import ToolCall
from providers.base import Providers
from simulator.standins.line import LineStandIn
from simulator.standins.openai import OpenAIStandIn
from simulator.webhooks import Event, chat_id_of, redelivered
from store.store import Store
from tools.context import ToolContext
from tools.schedules.tool import manage_schedule

DUPLICATE_SHARE = 0.1
PATIENCE_SECONDS = 90
MOST_THREADS = 256


class Run:
    def __init__(self, deployment: Deployment, seed: int) -> None:
        self.deployment, self.seed = deployment, seed
        self.line, self.model = deployment.standins[LineStandIn], deployment.standins[OpenAIStandIn]
        self.ledger, self.faults = Ledger(self.line), Counter[str]()
        self.line.monthly_quota = None
        self.model.plays(traffic.play)
        self._lanes: dict[str, Future[None]] = {}
        self._posting, self._background = ThreadPoolExecutor(200), ThreadPoolExecutor(20)
        self._tasks: list[Future[Any]] = []
        self._lock = threading.Lock()
        self._strangers = itertools.count(1_000_000)
        self._most_threads, self._most_memory, self._most_load = 0, 0, 0.0
        self._cpu_seconds: dict[int, float] = {}
        threading.Thread(target=self._watch, daemon=True).start()

    def stranger(self) -> dict[str, str]:
        return traffic.person(next(self._strangers))

    def meanwhile(self, task: Callable[..., object], *arguments: Any) -> None:
        self._tasks.append(self._background.submit(task, *arguments))

    def send(self, event: Event, kind: str = ORDINARY) -> None:
        """Post in the background, after the chat's last event got its 200, to define an order."""
        chat_id = chat_id_of(event["source"])
        with self._lock:
            last = self._lanes.get(chat_id)
            self._lanes[chat_id] = self._posting.submit(self._deliver, event, kind, last)

    def remind(self, count: int, within_seconds: float) -> None:
        """Set reminders for the first chats, as if asked for earlier, to fall due one by one."""
        settings, asked_at = Settings(**self.deployment.servers[0].settings), utc_now()
        store = Store(settings, utc_now)
        providers = Providers(settings, lambda: asked_at, store)
        for number in range(1, count + 1):
            asked_at = utc_now() + timedelta(minutes=-5, seconds=within_seconds * number / count)
            text, chat = REMINDER.format(number), Chat(chat_id_of(traffic.person(number)), "en")
            self.ledger.reminders[text] = 0
            context = ToolContext(providers, store, chat, Deadline.after(10), text)
            call = ToolCall.of("manage_schedule", action="remind", time="+5", text=text)
            manage_schedule.run(context, manage_schedule.parse(call.arguments))
        providers.close()
        store.close()

    def _deliver(self, event: Event, kind: str, last: Future[None] | None) -> None:
        if last:
            last.result()
        rng, patience = random.Random(event["webhookEventId"]), Deadline.after(PATIENCE_SECONDS)
        self.line.renew_reply_token(event["replyToken"])
        self.ledger.add(event, kind)
        while not self._post(event, rng):
            assert patience.remaining, "no instance takes webhooks"
            self.faults["webhook redelivered"] += 1
            time.sleep(0.5)
            event = redelivered(event)
            self.line.renew_reply_token(event["replyToken"])
        if rng.random() < DUPLICATE_SHARE:
            self.faults["duplicate"] += 1
            self._post(redelivered(event), rng)

    def _post(self, event: Event, rng: random.Random) -> bool:
        try:
            return bool(rng.choice(self.deployment.servers).post(event, timeout=2) == 200)
        except requests.RequestException:
            return False

    def _watch(self) -> None:
        while True:
            with contextlib.suppress(psutil.Error):
                for worker in self.deployment.workers():
                    self._most_threads = max(self._most_threads, worker.num_threads())
                    self._cpu_seconds[worker.pid] = sum(worker.cpu_times()[:2])
                    self._most_memory = max(self._most_memory, worker.memory_info().rss)
            self._most_load = max(self._most_load, os.getloadavg()[0])
            time.sleep(0.25)

    def settle(self) -> None:
        """Wait for every answer, and then long enough for a take-over to send a second one."""
        for task in self._tasks:
            task.result()
        for posting in self._lanes.values():
            posting.result()
        patience = Deadline.after(PATIENCE_SECONDS)
        while not self.ledger.is_settled() and patience.remaining:
            time.sleep(0.5)
        time.sleep(15 if self.faults["kill"] else 3)

    def has_passed(self) -> bool:
        return not any(self.ledger.broken().values()) and self._most_threads <= MOST_THREADS

    def report(self) -> str:
        faults, suspects = sorted((+self.faults).items()), self.ledger.ids_to_look_up()
        log = "".join(each.log for each in self.deployment.servers)
        unconfirmed = "".join(line for line in log.splitlines() if '"unconfirmed"' in line)
        rows = {
            "Events accepted": len(self.ledger.entries),
            "Reminders due": len(self.ledger.reminders),
            **self.ledger.broken(),
            **self.ledger.figures(),
            "Faults": ", ".join(f"{count} {kind}" for kind, count in faults),
            "Crashes logged": log.count('"trace"'),
            "Events to look up in the log": " ".join(suspects[:10]) or "none",
            "Of those, replies that LINE never confirmed or refused": sum(
                each in unconfirmed for each in suspects
            ),
            "Most threads in a process": self._most_threads,
            "Most memory in a process": f"{self._most_memory / 1e6:.0f} MB",
            "CPU time of the instances": f"{sum(self._cpu_seconds.values()):.0f} s",
            "Highest load average": f"{self._most_load:.1f} on {os.cpu_count()} cores",
        }
        return "| | |\n|---|---|\n" + "\n".join(f"| {a} | {b} |" for a, b in rows.items())


def paced(rate: float, seconds: float) -> Iterator[int]:
    """Yield 0, 1, 2 and so on, `rate` times a second."""
    started = time.monotonic()
    for number in range(round(rate * seconds)):
        time.sleep(max(0, started + number / rate - time.monotonic()))
        yield number
