"""HTTP connections on which a whole request ends at a deadline.

A socket's own timeout restarts with every byte, and does not cover the DNS lookup, so a server
that trickles its reply could otherwise hold a thread for good.
"""

import http.client
import io
import socket
import ssl
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

import certifi
import urllib3
from requests.utils import get_auth_from_url, get_environ_proxies, select_proxy
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import ConnectTimeoutError

from domain.clock import Deadline

POOL_SIZE = 160
# Routers drop an idle connection without telling either end.
_IDLE_SECONDS = 55
_CONNECTING_AT_ONCE = 8

_deadline: ContextVar[Deadline] = ContextVar("deadline")
_connecting: defaultdict[str, threading.Semaphore] = defaultdict(
    lambda: threading.Semaphore(_CONNECTING_AT_ONCE)
)


class BodyTooLarge(Exception):
    """A reply passed the size that its reader allows."""


@contextmanager
def until(deadline: Deadline) -> Iterator[None]:
    """Hold this thread's requests to the deadline. Every request must be made inside this."""
    token = _deadline.set(deadline)
    try:
        yield
    finally:
        _deadline.reset(token)


def _time_left() -> float:
    if not (seconds := _deadline.get().remaining):
        raise TimeoutError("the deadline has passed")
    return seconds


class _TimedReader(io.RawIOBase):
    def __init__(self, source: Any, connection: socket.socket) -> None:
        self._source = source
        self._socket = connection

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> Any:
        self._socket.settimeout(_time_left())
        return self._source.readinto(buffer)

    def close(self) -> None:
        self._source.close()
        super().close()


class _TimedResponse(http.client.HTTPResponse):
    def __init__(self, connection: socket.socket, *arguments: Any, **options: Any) -> None:
        super().__init__(connection, *arguments, **options)
        self.fp = io.BufferedReader(_TimedReader(self.fp.detach(), connection))


class _TimedConnection(HTTPConnection):
    response_class = _TimedResponse
    _last_used = 0.0

    def connect(self) -> None:
        """Connect on another thread, since nothing can interrupt a DNS lookup."""
        connect, slots, done = super().connect, _connecting[self.host], Future[None]()

        def run() -> None:
            try:
                done.set_result(connect())
            except Exception as error:  # noqa: BLE001 - raised again by `result`
                done.set_exception(error)
            finally:
                slots.release()

        try:
            if not slots.acquire(timeout=_time_left()):
                raise TimeoutError
            threading.Thread(target=run, daemon=True).start()
            done.result(_time_left())
        except TimeoutError:
            raise ConnectTimeoutError(self, "no connection by the deadline") from None
        self._last_used = time.monotonic()

    def send(self, data: Any) -> None:
        if self.sock is None:
            self.connect()
        self.sock.settimeout(_time_left())
        self._last_used = time.monotonic()
        super().send(data)

    @property
    def is_connected(self) -> bool:
        return time.monotonic() - self._last_used < _IDLE_SECONDS and super().is_connected


class _TimedSecureConnection(_TimedConnection, HTTPSConnection):
    pass


class _Pool(urllib3.HTTPConnectionPool):
    ConnectionCls = _TimedConnection


class _SecurePool(urllib3.HTTPSConnectionPool):
    ConnectionCls = _TimedSecureConnection


def keep_to_deadlines(manager: urllib3.PoolManager) -> urllib3.PoolManager:
    """Make the manager's connections obey `until`."""
    manager.pool_classes_by_scheme = {"http": _Pool, "https": _SecurePool}
    return manager


@cache
def _trusted_authorities() -> ssl.SSLContext:
    """The system's, which may include a company's own, and certifi's for a system with none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def pool_for(url: str) -> urllib3.PoolManager:
    """Return pooled connections for one service, through the environment's proxy if it has one."""
    options: dict[str, Any] = {"maxsize": POOL_SIZE, "retries": False}
    if url.startswith("https"):
        options["ssl_context"] = _trusted_authorities()
    if not (proxy := select_proxy(url, get_environ_proxies(url))):
        return keep_to_deadlines(urllib3.PoolManager(**options))
    login = ":".join(get_auth_from_url(proxy))
    headers = urllib3.make_headers(proxy_basic_auth=login) if login != ":" else None
    return keep_to_deadlines(urllib3.ProxyManager(proxy, proxy_headers=headers, **options))


def read_body(response: urllib3.BaseHTTPResponse, max_bytes: int) -> bytes:
    """Return the whole body, unpacked. Raises BodyTooLarge."""
    body = bytearray()
    try:
        for chunk in response.stream(65536, decode_content=True):
            body += chunk
            if len(body) > max_bytes:
                response.close()
                raise BodyTooLarge
    finally:
        response.release_conn()
    return bytes(body)
