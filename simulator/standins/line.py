"""LINE's Messaging API, both hosts, with a record of what a chat would have seen."""

import re
import secrets
import threading
import time
import uuid
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any, Literal

from cachetools import FIFOCache

from domain.clock import Clock
from simulator.checks import boolean, in_turn, integer, matching, record, rule, string
from simulator.standins import line_errors as errors
from simulator.standins.base import Request, Response, StandIn
from simulator.standins.line_errors import Malformed, json_body, refuse_faults
from simulator.standins.line_menus import RichMenus
from simulator.standins.line_webhook import WebhookSettings
from simulator.validation import find_faults
from simulator.webhooks import BOT_USER_ID, EventBuilder, new_message_id

REPLY_TOKEN_LIFE = timedelta(seconds=60)
REDELIVERY_WINDOW = timedelta(minutes=20)
RETRY_KEY_LIFE = timedelta(hours=24)
DEFAULT_MEMBER_COUNT = 3
MAX_RECORDS = 50_000

_RETRY_KEY = "X-Line-Retry-Key"
_uuid = matching("(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", "must be a UUID")
_SENDING = {"messages": lambda _: (), "notificationDisabled": boolean}  # See find_faults.
_reply_body = record("replyToken messages", replyToken=string(1000), **_SENDING)
_push_body = record("to messages", to=matching("[UCR][0-9a-f]{32}", "invalid ID"), **_SENDING)
_loading_body = record(
    "chatId",
    chatId=matching("U.+", "Only user id is acceptable, please confirm if there are any group ids"),
    loadingSeconds=in_turn(
        integer(5, 60), rule(lambda n: n % 5 == 0, "must be a multiple of five")
    ),
)


@dataclass(frozen=True)
class Sent:
    kind: Literal["reply", "push"]
    chat_id: str
    messages: list[dict[str, Any]]
    reply_token: str | None
    message_ids: list[str]
    at: float = field(default_factory=time.monotonic)


@dataclass(frozen=True)
class Loading:
    chat_id: str
    seconds: int
    at: float = field(default_factory=time.monotonic)


@dataclass(frozen=True)
class InvalidLineCall:
    endpoint: str
    reasons: list[str]
    request: Request = field(repr=False)


@dataclass
class _ReplyToken:
    chat_id: str
    issued: datetime
    delivered: datetime


class LineStandIn(StandIn):
    name = "line_api"

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self.access_token = "test-token"
        self.channel_secret = "test-secret"
        self.bad_content_spends_token = False
        """Whether a refused reply uses up its token. LINE does not say, so test both."""
        self.monthly_quota: int | None = 200
        self.rate_limits = {
            **dict.fromkeys(("reply", "push"), (2000, 1)),
            **dict.fromkeys(("menu_create", "menu_delete"), (100, 3600)),
            "loading": (100, 1),
            "menu_list": (10, 1),
            "webhook_test": (60, 3600),
        }
        """The limit of each endpoint, as (requests, seconds of real time)."""
        self.profiles: dict[str, dict[str, str]] = {}
        self.member_counts: dict[str, int] = {}
        self.blocked: set[str] = set()
        self.bot_info = {
            "userId": BOT_USER_ID,
            "basicId": "@tabibot",
            "displayName": "Tabibot",
            "chatMode": "bot",
            "markAsReadMode": "auto",
        }
        self.events = EventBuilder(clock, self.issue_reply_token)
        self.webhook = WebhookSettings(clock, lambda: self.channel_secret)
        self.menus = RichMenus()

        self.sent: list[Sent] = []
        self.loading: list[Loading] = []
        self.invalid: list[InvalidLineCall] = []
        self.listener: Callable[[Sent | Loading | InvalidLineCall], None] = lambda _: None

        self._changed = threading.Condition()
        self._sent_by_chat: defaultdict[str, list[Sent]] = defaultdict(list)
        self._tokens: FIFOCache[str, _ReplyToken] = FIFOCache(MAX_RECORDS)
        self._retry_keys: FIFOCache[str, tuple[datetime, Response]] = FIFOCache(MAX_RECORDS)
        self._contents: FIFOCache[str, deque[Response]] = FIFOCache(100)
        self._usage: Counter[str] = Counter()
        self._recent_calls: defaultdict[str, deque[float]] = defaultdict(deque)
        self._failures: defaultdict[str, deque[tuple[Response, bool]]] = defaultdict(deque)
        self._endpoints = self._routes()

    def issue_reply_token(self, chat_id: str) -> str:
        token = secrets.token_hex(16)
        with self._changed:
            self._tokens[token] = _ReplyToken(chat_id, self.clock(), self.clock())
        return token

    def renew_reply_token(self, token: str) -> None:
        """Give an unspent token another minute, as a redelivery does, unless it is too old."""
        with self._changed:
            if (known := self._tokens.get(token)) and self._age(known.issued) < REDELIVERY_WINDOW:
                known.delivered = self.clock()

    def add_content(
        self, message_id: str, content: bytes, mime_type: str, not_ready_times: int = 0
    ) -> None:
        ready = Response(content, headers={"Content-Type": mime_type})
        with self._changed:
            self._contents[message_id] = deque([*[Response(b"", 202)] * not_ready_times, ready])

    def unsend_content(self, message_id: str) -> None:
        with self._changed:
            self._contents[message_id] = deque([errors.error(410, "The content is gone")])

    def fail_next(
        self, endpoint: str, response: Response, times: int = 1, after_accepting: bool = False
    ) -> None:
        """Answer the next calls with `response`. With `after_accepting` they still take effect."""
        if endpoint not in self._endpoints:
            raise ValueError(f"The endpoints are: {', '.join(self._endpoints)}")
        with self._changed:
            self._failures[endpoint].extend([(response, after_accepting)] * times)

    def recovers(self) -> None:
        super().recovers()
        with self._changed:
            self._failures.clear()

    def sent_to(self, chat_id: str) -> list[Sent]:
        with self._changed:
            return list(self._sent_by_chat.get(chat_id, ()))

    def wait_for_sent(self, chat_id: str, count: int = 1, timeout: float = 10) -> list[Sent]:
        """Wait for at least `count` replies and pushes to the chat, and return them all."""
        with self._changed:
            if self._changed.wait_for(lambda: len(self.sent_to(chat_id)) >= count, timeout):
                return self.sent_to(chat_id)
            got = len(self.sent_to(chat_id))
            raise TimeoutError(f"Sent {got} of {count}. Refused as malformed: {self.invalid[-3:]}")

    @property
    def pushes_used(self) -> int:
        return self._usage[f"{self.clock():%Y-%m}"]

    def answer(self, request: Request) -> Response:
        response = errors.NOT_FOUND
        call = f"{request.method} {request.path.replace('/v2/bot/', '', 1)}"
        for endpoint, (pattern, handler) in self._endpoints.items():
            if found := re.fullmatch(pattern, call):
                with self._changed:
                    response = self._guarded(endpoint, request, handler, found.groups())
                break
        return replace(
            response, headers={"X-Line-Request-Id": str(uuid.uuid4()), **response.headers}
        )

    def _routes(self) -> dict[str, tuple[str, Callable[..., Response]]]:
        menus, webhook = self.menus, self.webhook
        return {
            "reply": ("POST message/reply", self._reply),
            "loading": ("POST chat/loading/start", self._start_loading),
            "push": ("POST message/push", self._push),
            "profile": (r"GET profile/(\w+)", self._profile),
            "member_count": (r"GET (group|room)/(\w+)/members/count", self._member_count),
            "content": (r"GET message/([\w-]+)/content", self._content),
            "validate": ("POST message/validate/(?:reply|push)", self._validate),
            "quota": ("GET message/quota", self._quota),
            "consumption": ("GET message/quota/consumption", self._consumption),
            "info": ("GET info", lambda _: Response(self.bot_info)),
            "webhook_get": ("GET channel/webhook/endpoint", webhook.show),
            "webhook_set": ("PUT channel/webhook/endpoint", webhook.change),
            "webhook_test": ("POST channel/webhook/test", webhook.test),
            "menu_validate": ("POST richmenu/validate", menus.validate),
            "menu_create": ("POST richmenu", menus.create),
            "menu_list": ("GET richmenu/list", menus.show_all),
            "menu_get": (r"GET richmenu/([\w-]+)", menus.show),
            "menu_delete": (r"DELETE richmenu/([\w-]+)", menus.delete),
            "menu_upload": (r"POST richmenu/([\w-]+)/content", menus.upload),
            "menu_default": (r"POST user/all/richmenu/([\w-]+)", menus.set_default),
            "menu_default_get": ("GET user/all/richmenu", menus.show_default),
        }

    def _guarded(
        self,
        endpoint: str,
        request: Request,
        handler: Callable[..., Response],
        ids: tuple[str, ...],
    ) -> Response:
        if request.headers.get("Authorization") != f"Bearer {self.access_token}":
            return errors.BAD_TOKEN
        if self._is_over_rate(endpoint):
            return errors.RATE_LIMITED
        failures = self._failures[endpoint]
        failure, takes_effect = failures.popleft() if failures else (None, True)
        if failure and not takes_effect:
            return failure
        try:
            if endpoint != "push" and _RETRY_KEY in request.headers:
                raise Malformed("The retry key is not supported by this endpoint")
            response = handler(request, *ids)
        except Malformed as refusal:
            self._record(self.invalid, InvalidLineCall(endpoint, refusal.reasons, request))
            response = refusal.response
        return failure or response

    def _is_over_rate(self, endpoint: str) -> bool:
        most, seconds = self.rate_limits.get(endpoint, (2000, 1))
        calls, now = self._recent_calls[endpoint], time.monotonic()
        while calls and calls[0] <= now - seconds:
            calls.popleft()
        if len(calls) >= most:
            return True
        calls.append(now)
        return False

    def _reply(self, request: Request) -> Response:
        body = json_body(request, _reply_body)
        faults = find_faults(body["messages"])
        if faults and self.bad_content_spends_token:
            self._tokens.pop(body["replyToken"], None)
        refuse_faults(faults)
        token = self._tokens.get(body["replyToken"])
        if token is None or self._age(token.delivered) > REPLY_TOKEN_LIFE:
            return errors.INVALID_REPLY_TOKEN
        del self._tokens[body["replyToken"]]
        return Response(self._send("reply", token.chat_id, body))

    def _push(self, request: Request) -> Response:
        body = json_body(request, _push_body)
        refuse_faults(find_faults(body["messages"]))
        key = request.headers.get(_RETRY_KEY)
        if key is not None and _uuid(key):
            raise Malformed(f"The value for the '{_RETRY_KEY}' parameter is invalid")
        earlier = self._retry_keys.get(key) if key else None
        if earlier and self._age(earlier[0]) < RETRY_KEY_LIFE:
            return earlier[1]
        recipients = 0 if body["to"] in self.blocked else self._members(body["to"])
        if self.monthly_quota is not None and self.pushes_used + recipients > self.monthly_quota:
            return errors.MONTHLY_LIMIT
        self._usage[f"{self.clock():%Y-%m}"] += recipients
        receipt, request_id = self._send("push", body["to"], body), str(uuid.uuid4())
        if key:
            conflict = {"message": "The retry key is already accepted", **receipt}
            accepted = {"X-Line-Accepted-Request-Id": request_id}
            self._retry_keys[key] = self.clock(), Response(conflict, 409, accepted)
        return Response(receipt, headers={"X-Line-Request-Id": request_id})

    def _send(
        self, kind: Literal["reply", "push"], chat_id: str, body: dict[str, Any]
    ) -> dict[str, Any]:
        ids = [new_message_id() for _ in body["messages"]]
        if chat_id not in self.blocked:
            if len(self.sent) >= MAX_RECORDS:
                self._sent_by_chat[self.sent[0].chat_id].pop(0)
            sent = Sent(kind, chat_id, body["messages"], body.get("replyToken"), ids)
            self._sent_by_chat[chat_id].append(sent)
            self._record(self.sent, sent)
        return {"sentMessages": [{"id": each, "quoteToken": f"quote-{each}"} for each in ids]}

    def _record(self, records: list[Any], entry: Sent | Loading | InvalidLineCall) -> None:
        records.append(entry)
        del records[:-MAX_RECORDS]
        self._changed.notify_all()
        self.listener(entry)

    def _validate(self, request: Request) -> Response:
        refuse_faults(find_faults(json_body(request, record("messages", **_SENDING))["messages"]))
        return Response({})

    def _start_loading(self, request: Request) -> Response:
        body = json_body(request, _loading_body)
        self._record(self.loading, Loading(body["chatId"], body.get("loadingSeconds", 20)))
        return Response({}, 202)

    def _quota(self, _: Request) -> Response:
        if self.monthly_quota is None:
            return Response({"type": "none"})
        return Response({"type": "limited", "value": self.monthly_quota})

    def _consumption(self, _: Request) -> Response:
        return Response({"totalUsage": self.pushes_used})

    def _profile(self, _: Request, user_id: str) -> Response:
        if user_id not in self.profiles or user_id in self.blocked:
            return errors.NOT_FOUND
        return Response({"userId": user_id, "displayName": "Traveller", **self.profiles[user_id]})

    def _member_count(self, _: Request, kind: str, chat_id: str) -> Response:
        if not chat_id.startswith("C" if kind == "group" else "R"):
            raise Malformed(f"The value for the '{kind}Id' parameter is invalid")
        return Response({"count": self._members(chat_id)})

    def _content(self, _: Request, message_id: str) -> Response:
        if not (stages := self._contents.get(message_id)):
            return errors.error(404, "not found")
        return stages.popleft() if len(stages) > 1 else stages[0]

    def _members(self, chat_id: str) -> int:
        return self.member_counts.get(chat_id, 1 if chat_id[0] == "U" else DEFAULT_MEMBER_COUNT)

    def _age(self, moment: datetime) -> timedelta:
        return self.clock() - moment
