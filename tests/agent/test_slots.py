import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from agent import slots
from agent.slots import Slots


def has_one(pool, may_wait):
    with pool.take(may_wait) as has_slot:
        return has_slot


def test_a_slot_comes_back_after_an_error():
    pool = Slots(1)
    with pytest.raises(KeyError), pool.take(may_wait=False):
        assert not has_one(pool, may_wait=False)
        raise KeyError
    assert has_one(pool, may_wait=False)


def test_nobody_waits_for_turns_that_have_stalled(monkeypatch):
    monkeypatch.setattr(slots, "_BRISK_SECONDS", 0.05)
    pool = Slots(1)
    with pool.take(may_wait=False):
        assert not has_one(pool, may_wait=True)


def test_brisk_turns_all_get_a_slot_and_never_share_one(monkeypatch):
    monkeypatch.setattr(slots, "_BRISK_SECONDS", 60)
    pool, inside, rng = Slots(3), [], random.Random(1)

    def turn(seconds):
        with pool.take(may_wait=True) as has_slot:
            assert has_slot
            inside.append(seconds)
            time.sleep(seconds)
            assert len(inside) <= 3
            inside.remove(seconds)

    with ThreadPoolExecutor(12) as threads:
        list(threads.map(turn, [rng.uniform(0, 0.004) for _ in range(100)]))
