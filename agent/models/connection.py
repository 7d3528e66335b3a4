"""The openai SDK, held to a deadline. Importing the SDK takes 0.7 s, so import this late."""

from typing import Any

import httpx2
import openai
import urllib3

from agent.models.errors import NoUsableReply, RequestFailed, failure
from domain.clock import Deadline
from providers.connections import BodyTooLarge, pool_for, read_body, until

CONNECT_SECONDS = 3.0
MAX_REPLY_BYTES = 8_000_000


class _Client(openai.OpenAI):
    @property
    def default_headers(self) -> dict[str, Any]:
        """Leave out the organisation, project and extra headers that the SDK finds by itself."""
        json = "application/json"
        return {"Accept": json, "Content-Type": json, "User-Agent": self.user_agent}


class _Transport(httpx2.BaseTransport):
    """Carries the SDK's requests over the connections that keep to a deadline."""

    def __init__(self, url: str) -> None:
        self._pool = pool_for(url)

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        response = self._pool.urlopen(
            request.method,
            str(request.url),
            body=request.read(),
            headers={**request.headers, "accept-encoding": "gzip"},
            timeout=urllib3.Timeout(connect=CONNECT_SECONDS, read=None),
            redirect=False,
            preload_content=False,
        )
        body = read_body(response, MAX_REPLY_BYTES)
        kept = {name: response.headers.get(name, "") for name in ("Content-Type", "Retry-After")}
        return httpx2.Response(response.status, headers=kept, content=body)

    def close(self) -> None:
        self._pool.clear()


class Connection:
    def __init__(self, url: str, key: str) -> None:
        self._client = _Client(
            base_url=url,
            api_key=key,
            admin_api_key="",
            max_retries=0,
            http_client=httpx2.Client(transport=_Transport(url), trust_env=False),
        )

    def close(self) -> None:
        self._client.close()

    def exchange(self, path: str, deadline: Deadline, **request: Any) -> bytes:
        """Return the reply's body. GET, or POST if there is a `request`."""
        if not deadline.remaining:
            raise failure("timeout")
        options: Any = {
            "headers": {"Content-Type": "multipart/form-data"} if "files" in request else {}
        }
        # The SDK's typed methods walk every tool schema on every call, which these do not.
        send: Any = self._client.post if request else self._client.get
        try:
            with until(deadline):
                body: bytes = send(
                    path, cast_to=httpx2.Response, options=options, **request
                ).content
        except (openai.OpenAIError, urllib3.exceptions.HTTPError, BodyTooLarge) as error:
            raise (_as_failure(error) if deadline.remaining else failure("timeout")) from None
        return body


def _as_failure(error: Exception) -> RequestFailed:
    if isinstance(error, openai.APIStatusError):
        wait = error.response.headers.get("Retry-After", "")
        return RequestFailed(
            error.status_code, error.body, float(wait) if wait.isdecimal() else 0.0
        )
    if isinstance(cause := error.__cause__ or error, BodyTooLarge):
        return NoUsableReply("The reply was too long.")
    # Only the type, since the text can hold the address or the key.
    return NoUsableReply(f"The server could not be reached ({type(cause).__name__}).")
