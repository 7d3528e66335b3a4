import os
import sys
import threading

import pytest

from runtime.affinity import CoreAffinity

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs Linux and two cores"
)


@pytest.fixture
def worker():
    is_over = threading.Event()
    thread = threading.Thread(target=is_over.wait)
    thread.start()
    yield thread.native_id
    is_over.set()


@pytest.fixture
def spends():
    """Lets a second pass in which the process uses this much CPU."""
    totals = {"cpu": 0.0, "now": 0.0}
    affinity = CoreAffinity(lambda: totals["cpu"], lambda: totals["now"])

    def spends(seconds):
        totals.update(cpu=totals["cpu"] + seconds, now=totals["now"] + 1)
        affinity.adjust()

    yield spends
    spends(0)


def test_ordinary_traffic_leaves_threads_free(worker, spends):
    spends(0.1)
    assert len(os.sched_getaffinity(worker)) > 1


def test_a_rush_keeps_threads_on_one_core_until_it_is_over(worker, spends):
    allowed = os.sched_getaffinity(0)
    spends(0.9)
    assert len(os.sched_getaffinity(worker)) == 1
    assert os.sched_getaffinity(worker) < allowed
    assert os.sched_getaffinity(0) == allowed
    spends(0.05)
    assert os.sched_getaffinity(worker) == allowed
