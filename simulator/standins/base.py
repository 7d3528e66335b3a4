"""What every stand-in shares: a record of requests, and faults to switch on."""

import json
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from domain.clock import Clock


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: Mapping[str, str]
    """One value for each parameter; `query_lists` has every value of a repeated one."""
    query_lists: Mapping[str, Sequence[str]]
    headers: Mapping[str, str]
    body: bytes

    @property
    def json(self) -> Any:
        return json.loads(self.body)


@dataclass(frozen=True)
class Response:
    body: Any = None
    """Sent as it is if bytes or text, and otherwise as JSON."""
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)
    delay: float = 0.0
    trickles: bool = False
    """Send a byte of the headers now and then, and never finish."""


class StandIn:
    """A fake service, served under `/<name>`. The setting `<name>_url` points the bot at it."""

    name: ClassVar[str]
    url_suffix: ClassVar[str] = ""
    is_optional: ClassVar[bool] = False
    """Whether to leave it out of `addresses`, because setting its URL turns a feature on."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.url = ""
        self.delay = 0.0
        self.requests: deque[Request] = deque(maxlen=1000)
        self._canned: deque[Response] = deque()
        self._standing: Response | None = None

    def answer(self, request: Request) -> Response:
        """Answer as the real service would. Runs on the server's loop, so it must not block."""
        raise NotImplementedError

    def replies(
        self,
        body: Any = None,
        status: int = 200,
        *,
        times: int | None = None,
        delay: float = 0.0,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        """Give this reply instead, `times` times or until `recovers`."""
        response = Response(body, status, headers or {}, delay)
        if times is None:
            self._standing = response
        else:
            self._canned.extend([response] * times)

    def trickles(self) -> None:
        """Never finish a reply, though never going silent, until `recovers`."""
        self._standing = Response(trickles=True)

    def recovers(self) -> None:
        self._standing = None
        self._canned.clear()

    def handle(self, request: Request) -> Response:
        self.requests.append(request)
        return self._canned.popleft() if self._canned else self._standing or self.answer(request)
