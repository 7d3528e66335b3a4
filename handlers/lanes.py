"""Picks out the events that must not wait behind any other."""

import threading

from cachetools import TTLCache

from agent.matcher.emergency import match_emergency
from agent.matcher.reading import tidy
from domain.chat import Chat
from domain.clock import Clock
from domain.dialogue import ToolCall
from domain.events import Event
from domain.taps import decode_tap
from places.gazetteer import Gazetteer
from tools.toolbox import Toolbox

_EMERGENCY_LASTS_SECONDS = 600


class Triage:
    """Runs in the webhook, so it reads nothing stored."""

    def __init__(self, toolbox: Toolbox, gazetteer: Gazetteer, clock: Clock) -> None:
        self._toolbox = toolbox
        self._gazetteer = gazetteer
        self._clock = clock
        self._in_danger: TTLCache[str, bool] = TTLCache(10_000, _EMERGENCY_LASTS_SECONDS)
        self._lock = threading.Lock()

    def is_urgent(self, event: Event) -> bool:
        """Whether this is a cry for help, or the pin that follows one."""
        is_cry = any(map(self._toolbox.is_urgent, self._calls_in(event)))
        with self._lock:
            if is_cry:
                self._in_danger[event.chat_id] = True
            return is_cry or (event.kind == "pin" and self._in_danger.pop(event.chat_id, False))

    def _calls_in(self, event: Event) -> tuple[ToolCall, ...]:
        if event.kind != "text":
            return (decode_tap(event.text),) if event.kind == "tap" else ()
        match = match_emergency(tidy(event.text), Chat("", "en"), self._gazetteer, self._clock())
        return match.calls if match else ()
