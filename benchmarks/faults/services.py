"""Misbehaviour for the stand-ins: slow, endless, failing and garbled replies."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from simulator.standins import line_errors
from simulator.standins.base import Request, Response, StandIn
from simulator.standins.line import LineStandIn

SHARE = 0.09
ENDLESS = {"hanging": Response({}, 504, delay=3600), "trickling": Response(trickles=True)}
_GARBLED = (b"", b"<html>Bad gateway</html>", b'{"choices": [', b"null", b"[1]", b"\xff\xfe\x00")


def misbehave(stand_in: StandIn, rng: random.Random, tally: Counter[str]) -> None:
    """Spoil a share of the stand-in's replies from now on."""
    behave = stand_in.handle
    is_line = isinstance(stand_in, LineStandIn)

    def handle(request: Request) -> Response:
        if rng.random() >= SHARE:
            return behave(request)
        kind = rng.choice(("slow", "failing", "garbled", rng.choice(list(ENDLESS))))
        tally[kind] += 1
        if kind in ENDLESS:
            return ENDLESS[kind]
        if kind == "slow":  # The longer delays pass the bot's timeouts.
            return replace(behave(request), delay=rng.uniform(1, 7))
        if kind == "garbled":
            response = behave(request)
            # With a refusal's text gone, nobody could tell an expired token from a bad card.
            is_kept = is_line and response.status == 400
            return response if is_kept else replace(response, body=rng.choice(_GARBLED))
        if is_line and rng.random() < 0.5:
            behave(request)  # Carried out, though the bot is told otherwise.
            return Response(b"<html>Bad gateway</html>", 502)
        return rng.choice((Response({}, 500), Response({}, 503), line_errors.RATE_LIMITED))

    stand_in.handle = handle  # type: ignore[method-assign]


@contextmanager
def outage(stand_ins: Iterable[StandIn], kind: str) -> Iterator[None]:
    """Make every reply of these stand-ins hang or trickle."""
    usual = {each: each.handle for each in stand_ins}
    for each in usual:
        each.handle = lambda request: ENDLESS[kind]  # type: ignore[method-assign]
    try:
        yield
    finally:
        for each, handle in usual.items():
            each.handle = handle  # type: ignore[method-assign]
