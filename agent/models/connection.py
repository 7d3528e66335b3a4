"""The openai SDK, held to a deadline. Importing the SDK takes 0.7 s, so import this late."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

import httpx2
import openai

from agent.models.errors import NoUsableReply, RequestFailed, failure
from domain.clock import Deadline

CONNECT_SECONDS = 3.0
MAX_REPLY_BYTES = 8_000_000
# Kept open for longer than the SDK's 5 s, so that a follow-up needs no new TLS handshake.
_POOL = httpx2.Limits(max_connections=256, max_keepalive_connections=64, keepalive_expiry=55)


class _Client(openai.OpenAI):
    @property
    def default_headers(self) -> dict[str, Any]:
        """Omit the organisation, project and extra headers that the SDK finds by itself."""
        json = "application/json"
        return {"Accept": json, "Content-Type": json, "User-Agent": self.user_agent}


class Connection:
    def __init__(self, url: str, key: str) -> None:
        self._client = _Client(
            base_url=url,
            api_key=key,
            admin_api_key="",
            max_retries=0,
            http_client=httpx2.Client(limits=_POOL),
        )

    def close(self) -> None:
        self._client.close()

    def exchange(self, path: str, deadline: Deadline, **request: Any) -> Iterator[bytes]:
        """Send a GET, or a POST if there is a `request`, and yield the reply's bytes."""
        if not deadline.remaining:
            raise failure("timeout")
        try:
            yield from self._chunks(path, deadline, request)
        except (openai.OpenAIError, httpx2.HTTPError, RequestFailed) as error:
            raise (_as_refusal(error) if deadline.remaining else failure("timeout")) from None

    def _chunks(self, path: str, deadline: Deadline, request: dict[str, Any]) -> Iterator[bytes]:
        seconds = deadline.remaining
        options: Any = {
            "timeout": httpx2.Timeout(seconds, connect=min(seconds, CONNECT_SECONDS)),
            "headers": {"Content-Type": "multipart/form-data"} if "files" in request else {},
        }
        # The SDK's typed methods walk every tool schema on every call, which these do not.
        send: Any = self._client.post if request else self._client.get
        response = send(path, cast_to=httpx2.Response, options=options, stream=True, **request)
        with closing(response):
            # A socket's timeout restarts with every byte, so the body gets only what is left.
            response.request.extensions["timeout"]["read"] = deadline.remaining or 0.001
            size = 0
            for chunk in response.iter_bytes():
                size += len(chunk)
                if size > MAX_REPLY_BYTES or not deadline.remaining:
                    raise NoUsableReply("The reply was too long.")
                yield chunk


def _as_refusal(error: Exception) -> RequestFailed:
    if isinstance(error, openai.APIStatusError):
        wait = error.response.headers.get("Retry-After", "")
        retry_after = float(wait) if wait.isdecimal() else 0.0
        return RequestFailed(error.status_code, error.body, retry_after)
    if isinstance(error, RequestFailed):
        return error
    # Only the type, since the text can hold the address or the key.
    cause = type(error.__cause__ or error).__name__
    return NoUsableReply(f"The server could not be reached ({cause}).")
