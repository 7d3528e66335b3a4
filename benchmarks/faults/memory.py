"""Finds what grows in a long run. `python -m benchmarks.faults.memory` feeds a bot in this process.

The stand-ins run in a process of their own, so every object counted here is the bot's.
"""

import gc
import logging
import multiprocessing
import random
import sys
import threading
import time
from collections import Counter, deque
from multiprocessing.connection import Connection
from tempfile import TemporaryDirectory
from types import FunctionType, ModuleType
from typing import Any

import cachetools
import click
import psutil

from benchmarks.faults import traffic
from benchmarks.faults.deployment import settings_for
from config.settings import Settings
from runtime.factory import start_bot
from simulator.standins.line import LineStandIn
from simulator.standins.openai import OpenAIStandIn
from simulator.standins.server import StandIns
from simulator.webhooks import signed

BATCH = 20
ROUNDS = 10
# Pins fill the largest caches, so many are sent, to reach those bounds sooner.
PIN_SHARE = 0.5
_CONTAINERS = (cachetools.Cache, dict, list, set, deque)


def _serve_traffic(pipe: Connection, database_url: str) -> None:
    """Send the bot's settings, and then a signed batch from new users whenever asked."""
    rng = random.Random(1)
    with StandIns() as standins:
        line = standins[LineStandIn]
        standins[OpenAIStandIn].plays(traffic.play)
        pipe.send(settings_for(standins, database_url))
        while (first := pipe.recv()) is not None:
            events = [
                (traffic.pin if rng.random() < PIN_SHARE else traffic.anything)(
                    line, traffic.person(number), rng
                )
                for number in range(first, first + BATCH)
            ]
            pipe.send(signed(events, line.channel_secret))


def _size(root: object) -> int:
    """Return the bytes of a container and of all that it holds."""
    seen, waiting, total = set(), [root], 0
    while waiting:
        each = waiting.pop()
        if id(each) not in seen and not isinstance(each, type | ModuleType | FunctionType):
            seen.add(id(each))
            total += sys.getsizeof(each)
            waiting += gc.get_referents(each)
    return total


def _containers(objects: list[Any]) -> dict[str, Any]:
    """Return the caches and collections that objects hold, by owner and attribute."""
    found: dict[str, Any] = {}
    for owner in objects:
        kind = type(owner)
        if kind.__name__ == "_lru_cache_wrapper":
            found[f"{owner.__module__}.{getattr(owner, '__name__', '')}()"] = owner
        elif kind.__dictoffset__ and not issubclass(kind, type | cachetools.Cache):
            for name, value in list(getattr(owner, "__dict__", {}).items()):
                if name != "__builtins__" and issubclass(type(value), _CONTAINERS):
                    title = vars(owner).get("_service") or vars(owner).get("__name__") or ""
                    label = f"{kind.__name__}({title}).{name}"
                    if _length(value) >= _length(found.get(label, ())):
                        found[label] = value
    return found


def _length(container: Any) -> int:
    return container.cache_info().currsize if callable(container) else len(container)


def _bound(container: Any) -> str:
    holder = container.cache_info() if callable(container) else container
    most = getattr(holder, "maxsize", None) or getattr(holder, "maxlen", None)
    return f"{most or 'none of its own'}" + (
        f", {holder.ttl:.0f} s" if hasattr(holder, "ttl") else ""
    )


def _census() -> tuple[Counter[str], dict[str, tuple[int, Any]]]:
    gc.unfreeze()  # The bot freezes what it built at start, which hides it from `get_objects`.
    gc.collect()
    objects = gc.get_objects()
    held = {name: (_length(each), each) for name, each in _containers(objects).items()}
    return Counter(type(each).__name__ for each in objects), held


@click.command()
@click.option("--events", default=16_000, show_default=True, type=click.IntRange(200, 50_000))
def main(events: int) -> None:
    """Answer events from ever new users and places, and list what has grown."""
    logging.disable(logging.WARNING)
    with TemporaryDirectory() as folder:
        pipe, theirs = multiprocessing.Pipe()
        arguments = theirs, f"sqlite:///{folder}/tabibot.db"
        multiprocessing.Process(target=_serve_traffic, args=arguments, daemon=True).start()
        answered = threading.Semaphore(0)
        bot = start_bot(Settings(**pipe.recv()), observer=lambda *_: answered.release())
        client, step, censuses = bot.app.test_client(), events // ROUNDS // BATCH * BATCH, []
        click.echo("| Events | Memory | Python's blocks | Threads |\n|--:|--:|--:|--:|")
        for first in range(0, step * ROUNDS, BATCH):
            pipe.send(first)
            body, headers = pipe.recv()
            client.post("/callback", data=body, headers=headers)
            assert all(answered.acquire(timeout=60) for _ in range(BATCH))
            if (done := first + BATCH) % step == 0:
                time.sleep(0.5)
                gc.collect()
                memory, blocks = psutil.Process().memory_info().rss / 1e6, sys.getallocatedblocks()
                threads = threading.active_count()
                click.echo(f"| {done:,} | {memory:.1f} MB | {blocks:,} | {threads} |")
                if done // step in (1, ROUNDS // 2, ROUNDS):
                    censuses.append(_census())
        _report(censuses)
        bot.stop()
        pipe.send(None)


def _report(censuses: list[tuple[Counter[str], dict[str, tuple[int, Any]]]]) -> None:
    (_, early), (middle_types, middle), (last_types, last) = censuses
    click.echo("\n| What grew | Entries: early, half-way, end | Bound | Size |\n|---|---|---|--:|")
    for name, (length, container) in sorted(last.items(), key=lambda item: -item[1][0]):
        before = [each.get(name, (0,))[0] for each in (early, middle)]
        if length >= before[0] + 30:
            size = _size(container) / 1e6
            click.echo(f"| {name} | {[*before, length]} | {_bound(container)} | {size:.1f} MB |")
    grown = (last_types - middle_types).most_common(8)
    click.echo("\nObjects gained in the second half: " + ", ".join(f"{n:,} {k}" for k, n in grown))


if __name__ == "__main__":
    main()
