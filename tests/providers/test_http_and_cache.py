import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from pydantic import BaseModel

from domain.clock import Deadline
from domain.results import Unavailable
from providers.cache import SingleFlightCache
from providers.http import Http


class Reading(BaseModel):
    value: int


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ({"body": {}, "status": 403}, "HTTP 403; check its key"),
        ({"body": "<html>"}, "unreadable reply"),
        ({"body": {"value": "warm"}}, "unreadable reply"),
        ({"body": "x" * 2000}, "reply too large"),
        ({"body": {}, "delay": 30}, "ReadTimeout"),
    ],
)
def test_every_failure_is_unavailable_and_names_no_url(sky, reply, reason):
    sky.replies(**reply)
    deadline = Deadline.after(0.2 if "delay" in reply else 10)
    with pytest.raises(Unavailable) as raised:
        Http("test").request("sky", sky.url, deadline, max_bytes=1000).parse(Reading)
    assert raised.value.reason == reason


def test_callers_that_miss_together_share_one_fetch(clock):
    cache = SingleFlightCache("sky", clock, timedelta(minutes=1))
    fetches, arrived = [], threading.Barrier(8)

    def fetch():
        fetches.append(1)
        time.sleep(0.3)  # Long enough for every caller to miss the cache.
        return len(fetches)

    def get(_):
        arrived.wait()
        return cache.get("key", fetch, Deadline.after(10))

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(get, range(8))) == {1}
    assert len(fetches) == 1
    clock.advance(minutes=1)
    assert cache.get("key", fetch, Deadline.after(10)) == 2


def test_a_failed_refresh_leaves_the_old_value(clock):
    cache = SingleFlightCache("sky", clock, timedelta(hours=1))
    cache.get("key", lambda: "old", Deadline.after(10))
    with pytest.raises(ZeroDivisionError):
        cache.get("key", lambda: 1 / 0, Deadline.after(10), is_fresh=lambda _: False)
    assert cache.peek("key") == "old"
