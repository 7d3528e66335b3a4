"""What happens in each fault run."""

import random
import time
from functools import partial

from benchmarks.faults import traffic
from benchmarks.faults.ledger import EMERGENCY, QUICK
from benchmarks.faults.run import Run, paced
from benchmarks.faults.services import misbehave, outage
from domain.clock import Deadline
from simulator.standins.base import StandIn

CHATS = 300
SAME_CHAT_SHARE = 0.3
SECONDS_BETWEEN_KILLS = (15, 30)
SPELL_SECONDS = 8
GROUP_MEMBERS = 40
# A guess at LINE's round trip. A chat's replies go one at a time, so it limits a busy group.
LINE_SECONDS = 0.2


def crashes(run: Run) -> None:
    """Mixed traffic, with kills, database faults, outages, a busy group and bad replies."""
    seconds, rng, chat = 100, random.Random(run.seed), 0
    run.model.first_token_seconds = 0.5
    for name, stand_in in run.deployment.standins.by_name.items():
        misbehave(stand_in, random.Random(f"{run.seed}{name}"), run.faults)
    run.remind(50, seconds)
    run.meanwhile(_kill_at_random, run, seconds)
    run.meanwhile(_spells, run)
    run.meanwhile(_busy_group, run, 40)
    run.meanwhile(_cries, run, seconds)
    for _ in paced(20, seconds):
        chat = chat if rng.random() < SAME_CHAT_SHARE else rng.randrange(CHATS)
        run.send(traffic.anything(run.line, traffic.chat_of(chat), rng))


def hangs(run: Run) -> None:
    """The model, and then every provider, hangs and trickles under ten messages a second."""
    rng, seconds = random.Random(run.seed), 25
    run.remind(50, 4 * seconds)
    run.meanwhile(_cries, run, 4 * seconds)
    run.meanwhile(_quick_requests, run, 4 * seconds)
    for kind in ("hanging", "trickling"):
        with outage([run.model], kind):
            for number in paced(10, seconds):
                run.send(traffic.saying(run.line, traffic.person(number), traffic.OPEN_QUESTION))
        with outage(_providers(run), kind):
            for number in range(100):
                run.send(traffic.pin(run.line, traffic.person(number), rng))
            for number in paced(10, seconds):
                run.send(traffic.anything(run.line, traffic.person(number), rng))
        run.faults[f"spells of {kind}"] += 2


def burst(run: Run) -> None:
    """1,500 users answer a broadcast in 10 s, and a group asks 100 questions, of an 8 s model."""
    run.model.first_token_seconds, run.line.delay = 8, LINE_SECONDS
    run.remind(50, 30)
    run.meanwhile(_cries, run, 45)
    run.meanwhile(_quick_requests, run, 45)
    run.meanwhile(_busy_group, run, 100)
    for number in paced(150, 10):
        run.send(traffic.saying(run.line, traffic.person(number), traffic.OPEN_QUESTION))


def _providers(run: Run) -> list[StandIn]:
    everything = run.deployment.standins.by_name.values()
    return [each for each in everything if each not in (run.line, run.model)]


def _cries(run: Run, seconds: float) -> None:
    """Cry for help once a second, in chats that have other messages waiting."""
    rng = random.Random(f"{run.seed} cries")
    for number in paced(1, seconds):
        source = traffic.person(rng.randrange(100)) if number % 4 else traffic.member(1, number)
        run.send(traffic.saying(run.line, source, rng.choice(traffic.CRIES)), EMERGENCY)


def _quick_requests(run: Run, seconds: float) -> None:
    rng = random.Random(f"{run.seed} quick")
    for _ in paced(2, seconds):
        run.send(traffic.needing_nothing(run.line, run.stranger(), rng), QUICK)


def _busy_group(run: Run, questions: int) -> None:
    run.line.member_counts[traffic.member(1, 0)["groupId"]] = GROUP_MEMBERS
    for number in paced(20, questions / 20):
        source = traffic.member(1, number % GROUP_MEMBERS)
        run.send(traffic.saying(run.line, source, traffic.OPEN_QUESTION))


def _kill_at_random(run: Run, seconds: float) -> None:
    rng, end = random.Random(run.seed), Deadline.after(seconds)
    while (pause := rng.uniform(*SECONDS_BETWEEN_KILLS)) < end.remaining:
        time.sleep(pause)
        victim = rng.choice(run.deployment.servers)
        victim.kill()
        run.faults["kill"] += 1
        victim.launch()


def _spells(run: Run) -> None:
    deployment = run.deployment
    spells = [
        ("read-only spell", deployment.read_only),
        ("spell of hanging", partial(outage, [run.model], "hanging")),
        ("spell of trickling", partial(outage, _providers(run), "trickling")),
        ("spell of trickling", partial(outage, [run.line], "trickling")),
        ("read-only spell", deployment.read_only),
    ]
    for name, spell in spells:
        time.sleep(SPELL_SECONDS)
        with spell():
            time.sleep(SPELL_SECONDS)
        run.faults[name] += 1
    if deployment.is_postgres:
        time.sleep(SPELL_SECONDS)
        deployment.restart_postgres()
        run.faults["database restart"] += 1


SCENARIOS = {each.__name__: each for each in (crashes, hangs, burst)}
# Outages here outlast some reply tokens, and one late answer to the busy group costs 40 pushes.
SETTINGS = {"crashes": {"monthly_pushes": 30_000}}
