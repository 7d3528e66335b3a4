"""LINE's Messaging API, with each failure sorted by what the sender may safely do next."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Literal
from urllib.parse import quote

import urllib3
from pydantic_core import to_json

from domain.clock import Deadline
from domain.dialogue import Media
from domain.events import LineMessage
from domain.language import Language
from domain.results import Unavailable
from domain.retries import backoff, retrying
from language.detection import language_of_tag
from providers.base import Provider, Providers
from providers.breaker import Breaker
from providers.connections import BodyTooLarge, pool_for, read_body, until
from providers.http import MAX_REPLY_BYTES

CALL_SECONDS = 5.0

LineFault = Literal[
    "invalid_token",  # The reply token is used or expired.
    "bad_request",
    "unauthorised",
    "not_found",
    "already_accepted",
    "quota",
    "not_sent",  # Rate limit, or no connection: worth another try.
    "unknown",  # Timeout or server error: it may have been carried out.
]


class LineError(Exception):
    def __init__(self, fault: LineFault, status: int = 0, properties: Sequence[str] = ()) -> None:
        super().__init__(f"{fault} (HTTP {status}) {' '.join(properties)}".strip())
        self.fault = fault
        self.status = status


class _NotReady(Unavailable):
    """LINE is still preparing a message's content."""


class Line(Provider):
    """Sends plain JSON. The SDK's client takes 20 MB, and its Flex models drop fields."""

    def __init__(self, providers: Providers) -> None:
        super().__init__(providers)
        self._pool = pool_for(self._url(""))
        self._breakers: defaultdict[str, Breaker] = defaultdict(lambda: Breaker(_is_outage))

    def close(self) -> None:
        self._pool.clear()

    def _url(self, path: str, host: str = "api") -> str:
        return f"{self.settings.line_api_url or f'https://{host}.line.me'}/v2/bot/{path}"

    @property
    def _authorisation(self) -> dict[str, str]:
        token = self.settings.line_channel_access_token
        return {"Authorization": f"Bearer {token.get_secret_value() if token else ''}"}

    def call(
        self,
        method: str,
        path: str,
        body: Any = None,
        *,
        headers: dict[str, str] | None = None,
        host: str = "api",
        seconds: float = CALL_SECONDS,
    ) -> dict[str, Any]:
        """Make one request, and return its JSON. Raises LineError."""
        deadline = Deadline.after(seconds)
        breaker = self._breakers[path if path.startswith("message/") else path.partition("/")[0]]
        if not breaker.admits():
            raise LineError("not_sent")
        with breaker.watching(deadline), until(deadline):
            try:
                response = self._pool.urlopen(
                    method,
                    self._url(path, host),
                    body=body if body is None or isinstance(body, bytes) else to_json(body),
                    headers={
                        "Content-Type": "application/json",
                        **self._authorisation,
                        **(headers or {}),
                    },
                    redirect=False,
                    preload_content=False,
                )
                answer = _json_object(read_body(response, MAX_REPLY_BYTES))
            except urllib3.exceptions.ConnectTimeoutError:  # A refused connection is one too.
                raise LineError("not_sent") from None
            except (urllib3.exceptions.HTTPError, BodyTooLarge):
                raise LineError("unknown") from None
            if response.status >= 300:
                raise _refusal(response.status, answer)
            return answer

    def reply(self, reply_token: str, messages: Sequence[LineMessage]) -> list[str]:
        """Reply, and return the IDs of the messages sent."""
        body = {"replyToken": reply_token, "messages": messages}
        return _sent_ids(self.call("POST", "message/reply", body))

    def push(self, chat_id: str, messages: Sequence[LineMessage], retry_key: str) -> list[str]:
        body = {"to": chat_id, "messages": messages}
        headers = {"X-Line-Retry-Key": retry_key}
        return _sent_ids(self.call("POST", "message/push", body, headers=headers))

    def show_loading(self, user_id: str) -> None:
        body = {"chatId": user_id, "loadingSeconds": 20}
        self.call("POST", "chat/loading/start", body, seconds=2)

    def profile(self, user_id: str) -> tuple[str, Language | None]:
        """Return a user's display name and language, either of which LINE may withhold."""
        try:
            profile = self.call("GET", f"profile/{quote(user_id, safe='')}", seconds=1.5)
        except LineError:
            return "", None
        return str(profile.get("displayName", "")), language_of_tag(profile.get("language"))

    def recipients(self, chat_id: str) -> int:
        """Count a chat's members, which is what one push costs of the monthly quota."""
        if not (kind := {"C": "group", "R": "room"}.get(chat_id[0])):
            return 1
        count = self.call("GET", f"{kind}/{quote(chat_id, safe='')}/members/count").get("count")
        if not isinstance(count, int):
            raise LineError("unknown")
        return count

    def download(self, message_id: str, deadline: Deadline, max_bytes: int) -> Media:
        """Download a message's content, or raise Unavailable. The SDK has no size limit."""
        url = self._url(f"message/{quote(message_id, safe='')}/content", "api-data")

        def fetch() -> Media:
            reply = self.http.request(
                "LINE", url, deadline, headers=self._authorisation, seconds=10, max_bytes=max_bytes
            )
            if reply.status == 202:
                raise _NotReady("LINE", "content not ready")
            return Media(reply.body, reply.headers.get("Content-Type", "").partition(";")[0])

        retry = retrying(lambda error: isinstance(error, _NotReady), deadline, wait=backoff(0.2, 1))
        return retry(fetch)


def _is_outage(error: BaseException) -> bool:
    return isinstance(error, LineError) and (error.status >= 500 or not error.status)


def _json_object(body: str | bytes | None) -> dict[str, Any]:
    """Parse a JSON object, or return an empty one. A proxy may answer in HTML."""
    try:
        parsed = json.loads(body or "")
    except ValueError:
        return {}
    return parsed if isinstance(parsed, dict) else {}


def _sent_ids(reply: dict[str, Any]) -> list[str]:
    return [str(message.get("id")) for message in reply.get("sentMessages") or ()]


def _refusal(status: int, body: dict[str, Any]) -> LineError:
    message = str(body.get("message", "")).lower()
    faults: dict[int, LineFault] = {
        400: "invalid_token" if "invalid reply token" in message else "bad_request",
        401: "unauthorised",
        403: "unauthorised",
        404: "not_found",
        409: "already_accepted",
        413: "bad_request",
        429: "quota" if "monthly limit" in message else "not_sent",
    }
    # Keep only the property paths, since a detail's message can quote what was sent.
    properties = [str(detail.get("property", "")) for detail in body.get("details") or ()]
    return LineError(faults.get(status, "unknown"), status, properties)
