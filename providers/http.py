"""Pooled HTTP for every provider, bounded in time and size. Errors hold no URL or key."""

import re
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from http.cookiejar import DefaultCookiePolicy
from typing import Any, TypeVar

import requests
import urllib3
from cachetools import LRUCache
from pydantic import BaseModel, ValidationError
from requests.adapters import HTTPAdapter

from domain.clock import Deadline
from domain.results import Unavailable
from providers.breaker import Breaker
from providers.connections import BodyTooLarge, keep_to_deadlines, read_body, until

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


class _Adapter(HTTPAdapter):
    def init_poolmanager(self, *arguments: Any, **options: Any) -> None:
        super().init_poolmanager(*arguments, **options)
        keep_to_deadlines(self.poolmanager)

    def proxy_manager_for(self, proxy: str, **options: Any) -> Any:
        return keep_to_deadlines(super().proxy_manager_for(proxy, **options))


class Http:
    def __init__(self, user_agent: str) -> None:
        self._session = requests.Session()
        self._session.headers["User-Agent"] = user_agent.encode("ascii", "ignore").decode()
        self._session.cookies.set_policy(DefaultCookiePolicy(allowed_domains=[]))
        self._breakers: LRUCache[str, Breaker] = LRUCache(500)
        self._lock = threading.Lock()
        adapter = _Adapter(pool_connections=32, pool_maxsize=64)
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
        follows_redirects: bool = True,
        ca_file: str | None = None,
    ) -> Reply:
        """GET, or POST when there is a JSON `body`. Raises Unavailable on any failure.

        With `headers_only`, no redirect is followed and no body is read. `ca_file` replaces the
        usual certificate authorities.
        """
        deadline = deadline.within(seconds)
        if not (timeout := deadline.remaining):
            raise Unavailable(service, "no time left")
        breaker = self._breaker(url)
        if not breaker.admits():
            raise Unavailable(service, "left alone after repeated failures")
        with breaker.watching(deadline), until(deadline), _as_unavailable(service):
            with self._session.request(
                "GET" if body is None else "POST",
                url,
                params=params,
                headers=headers,
                json=body,
                timeout=timeout,
                stream=True,
                allow_redirects=follows_redirects and not headers_only,
                verify=ca_file or True,
            ) as response:
                content = b"" if headers_only else read_body(response.raw, max_bytes)
            reply = Reply(service, response.status_code, response.headers, content)
            if reply.status >= 400:
                raise HttpError(reply)
            return reply

    def _breaker(self, url: str) -> Breaker:
        """Each path has its own, so that one broken feed does not shut out the agency's others."""
        with self._lock:
            return self._breakers.setdefault(
                re.sub(r"\?.*|(?<!:)\b\d+|\d{6,}", "", url), Breaker(_is_outage)
            )


@contextmanager
def _as_unavailable(service: str) -> Iterator[None]:
    try:
        yield
    except BodyTooLarge:
        raise TooLarge(service) from None
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        # Only the type: the text holds the URL, and with it keys and the user's words.
        raise Unavailable(service, type(error).__name__) from None


def _is_outage(error: BaseException) -> bool:
    if isinstance(error, HttpError):
        return error.reply.status >= 500
    return isinstance(error, Unavailable) and not isinstance(error, TooLarge)
