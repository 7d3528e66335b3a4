"""The webhook settings of the stand-in LINE, and their test call."""

import threading
from collections.abc import Callable
from typing import Any

import requests

from domain.clock import Clock
from simulator.action_rules import https_url
from simulator.checks import record, string
from simulator.standins.base import Request, Response
from simulator.standins.line_errors import NOT_FOUND, Malformed, json_body
from simulator.webhooks import WEBHOOK_DEADLINE_SECONDS, deliver, is_loopback

_endpoint = string(2000)


class WebhookSettings:
    def __init__(self, clock: Clock, channel_secret: Callable[[], str]) -> None:
        self.endpoint: str | None = None
        self.is_active = True
        self.tunnels: dict[str, str] = {}
        """The loopback address behind each public endpoint. Only loopback is ever called."""
        self._clock = clock
        self._channel_secret = channel_secret

    def show(self, _: Request) -> Response:
        if self.endpoint is None:
            return NOT_FOUND
        return Response({"endpoint": self.endpoint, "active": self.is_active})

    def change(self, request: Request) -> Response:
        body = json_body(request, record("endpoint", endpoint=_endpoint))
        self.endpoint = _checked_endpoint(body["endpoint"])
        return Response({})

    def test(self, request: Request) -> Response:
        body = json_body(request, record(endpoint=_endpoint)) if request.body else {}
        if not (endpoint := body.get("endpoint", self.endpoint)):
            return NOT_FOUND
        url = self.tunnels.get(_checked_endpoint(endpoint), endpoint)
        verdict = {"timestamp": self._clock().isoformat()} | _verdict("REQUEST_TIMEOUT")
        # The server's loop cannot wait for the bot, so the body is filled in during the delay.
        threading.Thread(target=lambda: verdict.update(self._call(url)), daemon=True).start()
        return Response(verdict, delay=WEBHOOK_DEADLINE_SECONDS)

    def _call(self, url: str) -> dict[str, Any]:
        try:
            status = deliver(url, [], self._channel_secret())
        except requests.Timeout:
            return _verdict("REQUEST_TIMEOUT")
        except requests.RequestException:
            return _verdict("COULD_NOT_CONNECT")
        return _verdict("OK" if 200 <= status < 300 else "ERROR_STATUS_CODE", status)


def _verdict(reason: str, status: int = 0) -> dict[str, Any]:
    detail = str(status) if status else reason.replace("_", " ").capitalize()
    return {"success": reason == "OK", "statusCode": status, "reason": reason, "detail": detail}


def _checked_endpoint(endpoint: str) -> str:
    """Return the endpoint if LINE would take it, or if it is plain HTTP on loopback."""
    looks_local = endpoint.startswith(("http://127.0.0.1", "http://localhost"))
    is_local = looks_local and is_loopback(endpoint)
    if len(endpoint) > 500 or (https_url(endpoint) and not is_local):
        raise Malformed("Invalid webhook endpoint URL")
    return endpoint
