"""Pooled HTTP for every provider, bounded in time and size. Errors hold no URL or key."""

from collections.abc import Mapping
from dataclasses import dataclass
from http.cookiejar import DefaultCookiePolicy
from typing import Any, TypeVar

import requests
import urllib3
from pydantic import BaseModel, ValidationError
from requests.adapters import HTTPAdapter

from domain.clock import Deadline
from domain.results import Unavailable

CALL_SECONDS = 4.0
MAX_REPLY_BYTES = 5_000_000

Shape = TypeVar("Shape", bound=BaseModel)


@dataclass(frozen=True)
class Reply:
    service: str
    status: int
    headers: Mapping[str, str]
    body: bytes

    def parse(self, shape: type[Shape]) -> Shape:
        """Validate the JSON body as `shape` (a RootModel for a list), or raise Unavailable."""
        try:
            return shape.model_validate_json(self.body)
        except ValidationError:
            raise Unavailable(self.service, "unreadable reply") from None


class HttpError(Unavailable):
    """The service answered with an error status."""

    def __init__(self, reply: Reply) -> None:
        cure = "; check its key" if reply.status in (401, 403) else ""
        super().__init__(reply.service, f"HTTP {reply.status}{cure}")
        self.reply = reply


class TooLarge(Unavailable):
    def __init__(self, service: str) -> None:
        super().__init__(service, "reply too large")


class Http:
    def __init__(self, user_agent: str) -> None:
        self._session = requests.Session()
        self._session.headers["User-Agent"] = user_agent.encode("ascii", "ignore").decode()
        self._session.cookies.set_policy(DefaultCookiePolicy(allowed_domains=[]))
        adapter = HTTPAdapter(pool_connections=32, pool_maxsize=64)
        self._session.mount("https://", adapter)
        self._session.mount("http://", adapter)

    def request(
        self,
        service: str,
        url: str,
        deadline: Deadline,
        *,
        params: Mapping[str, Any] | None = None,
        headers: Mapping[str, str] | None = None,
        body: Any = None,
        seconds: float = CALL_SECONDS,
        max_bytes: int = MAX_REPLY_BYTES,
        headers_only: bool = False,
        ca_file: str | None = None,
    ) -> Reply:
        """GET, or POST when there is a JSON `body`. Raises Unavailable on any failure.

        With `headers_only`, no redirect is followed and no body is read. `ca_file` replaces the
        usual certificate authorities.
        """
        deadline = deadline.within(seconds)
        if not (timeout := deadline.remaining):
            raise Unavailable(service, "no time left")
        try:
            with self._session.request(
                "GET" if body is None else "POST",
                url,
                params=params,
                headers=headers,
                json=body,
                timeout=timeout,
                stream=True,
                allow_redirects=not headers_only,
                verify=ca_file or True,
            ) as response:
                content = b"" if headers_only else _read(service, response, deadline, max_bytes)
        except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
            # Only the type: the text holds the URL, and with it keys and the user's words.
            raise Unavailable(service, type(error).__name__) from None
        reply = Reply(service, response.status_code, response.headers, content)
        if reply.status >= 400:
            raise HttpError(reply)
        return reply


def _read(service: str, response: requests.Response, deadline: Deadline, max_bytes: int) -> bytes:
    content = bytearray()
    # read1 returns what has arrived, so a reply that trickles cannot outlast the deadline.
    while chunk := response.raw.read1(65536, decode_content=True):
        content += chunk
        if len(content) > max_bytes:
            raise TooLarge(service)
        if not deadline.remaining:
            raise Unavailable(service, "too slow")
    return bytes(content)
