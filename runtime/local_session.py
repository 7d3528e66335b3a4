"""Runs the tools and the assistant without LINE, on a temporary database."""

import time
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from tempfile import TemporaryDirectory

from config.settings import Settings
from domain.clock import Clock, Deadline, utc_now
from domain.dialogue import ToolCall
from domain.events import Event, EventKind
from domain.results import Outcome
from handlers.exchange import Exchange, load_exchange
from handlers.history import remember
from handlers.response import BotResponse, Handler
from handlers.taps import on_tap
from handlers.text import on_text
from runtime.components import Components
from tools.runner import ToolRunner

_CHAT_ID = "terminal"


@dataclass(frozen=True)
class LocalSession:
    components: Components

    def run(self, call: ToolCall) -> Outcome:
        """Run one tool call, for `tabibot tool` and the MCP server."""
        context = self._exchange("tap", "").context
        return ToolRunner(self.components.toolbox, context, is_confirmed=True).run([call])[0]

    def say(self, text: str) -> BotResponse:
        return self._handle("text", text, on_text)

    def tap(self, data: str) -> BotResponse:
        return self._handle("tap", data, on_tap)

    def _exchange(self, kind: EventKind, text: str) -> Exchange:
        components = self.components
        event = Event(uuid.uuid4().hex, kind, _CHAT_ID, True, time.time_ns() // 10**6, text=text)
        deadline = Deadline.after(components.providers.settings.turn_seconds)
        return load_exchange(
            components.providers, components.store, components.assistant, event, deadline
        )

    def _handle(self, kind: EventKind, text: str, handler: Handler) -> BotResponse:
        exchange = self._exchange(kind, text)
        response = handler(exchange)
        remember(self.components.store, exchange.event, response.outbox)
        return response


@contextmanager
def open_local_session(settings: Settings, clock: Clock = utc_now) -> Iterator[LocalSession]:
    with TemporaryDirectory(prefix="tabibot-") as folder:
        # With no staff, since nothing here should reach LINE.
        overrides = {"database_url": f"sqlite:///{folder}/tabibot.db", "staff_user_ids": ()}
        with closing(Components(settings.model_copy(update=overrides), clock)) as components:
            yield LocalSession(components)
