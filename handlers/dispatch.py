"""Sends each event to its handler, unless staff have the chat or the sender is flooding it."""

import threading
from datetime import timedelta

from cachetools import TTLCache

from domain.clock import Clock
from domain.dialogue import ToolCall
from domain.events import EventKind
from domain.taps import decode_tap
from handlers.exchange import Exchange
from handlers.languages import in_language_of
from handlers.media import on_audio, on_image, on_unsupported
from handlers.membership import on_farewell, on_greeting
from handlers.pins import on_pin
from handlers.response import BotResponse, Handler, run_calls, say
from handlers.scheduled import on_scheduled
from handlers.taps import on_tap
from handlers.text import on_overheard, on_text, on_unsend
from views.failures import too_many_messages

# Far above what a person types. It keeps a script from spending the providers' quotas.
MAX_MESSAGES_PER_MINUTE = 120
_EMERGENCY_LASTS = timedelta(minutes=10)

_REQUESTS: dict[EventKind, Handler] = {
    "text": on_text,
    "tap": on_tap,
    "pin": on_pin,
    "audio": on_audio,
    "image": on_image,
    "unsupported": on_unsupported,
}
_OTHERS: dict[EventKind, Handler] = {
    "greeting": on_greeting,
    "farewell": on_farewell,
    "unsend": on_unsend,
    "overheard": on_overheard,
    "scheduled": on_scheduled,
}


class Dispatcher:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._counts: TTLCache[tuple[str, int], int] = TTLCache(20_000, 60)
        self._lock = threading.Lock()

    def handle(self, exchange: Exchange) -> BotResponse:
        event = exchange.event
        if event.kind in _OTHERS:
            return _OTHERS[event.kind](exchange)
        is_with_staff = bool(exchange.chat.preferences.handoff_until) and not _in_danger(exchange)
        if is_with_staff and event.kind == "tap":  # A tap is plainly meant for the bot.
            return on_tap(exchange)
        if not is_with_staff and not self._is_flooding(event.user_id or event.chat_id):
            return _REQUESTS[event.kind](exchange)
        if calls := _never_refused(exchange):
            typed = event.text if event.kind == "text" else ""
            return run_calls(in_language_of(exchange, typed), typed or "(tapped a button)", calls)
        return BotResponse() if is_with_staff else say(exchange, too_many_messages(exchange.words))

    def _is_flooding(self, sender: str) -> bool:
        key = (sender, int(self._clock().timestamp() // 60))
        with self._lock:
            count = self._counts[key] = self._counts.get(key, 0) + 1
        return count > MAX_MESSAGES_PER_MINUTE


def _in_danger(exchange: Exchange) -> bool:
    """Return whether an emergency card was just shown. Its question must get an answer."""
    since = exchange.context.now() - _EMERGENCY_LASTS
    recent = (turn for turn in exchange.chat.turns if turn.at > since)
    return any(exchange.assistant.toolbox.is_urgent(call) for turn in recent for call in turn.calls)


def _never_refused(exchange: Exchange) -> list[ToolCall]:
    """Return the event's calls that run even during a handoff or a flood."""
    event = exchange.event
    calls = [decode_tap(event.text)] if event.kind == "tap" else []
    if event.kind == "text":
        calls += exchange.assistant.recognise(event.text, exchange.chat)
    tools = exchange.assistant.toolbox.tools
    return [call for call in calls if call.name in tools and tools[call.name].is_never_refused]
