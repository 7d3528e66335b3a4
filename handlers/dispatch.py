"""Sends each event to its handler, unless staff have the chat or the sender is flooding it."""

import threading
from dataclasses import replace

from cachetools import TTLCache

from agent.matcher.match import Match
from domain.clock import Clock
from domain.events import EventKind
from domain.taps import decode_tap
from handlers.exchange import Exchange
from handlers.languages import in_language_of
from handlers.media import on_audio, on_image, on_unsupported
from handlers.membership import on_farewell, on_greeting
from handlers.pins import calls_awaiting_pin, on_pin
from handlers.response import BotResponse, Handler, run_calls, say
from handlers.scheduled import on_scheduled
from handlers.taps import on_tap
from handlers.text import on_overheard, on_text, on_unsend
from views.failures import too_many_messages

# Far above what a person types. It keeps a script from spending the providers' quotas.
MAX_MESSAGES_PER_MINUTE = 120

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
        if self._is_flooding(event.user_id or event.chat_id):
            return _without_model(exchange, only_essentials=True) or say(
                exchange, too_many_messages(exchange.words)
            )
        is_a_button = event.kind == "tap" or event.text in exchange.context.settings.bot_suggestions
        if not exchange.chat.preferences.handoff_until or is_a_button:
            return _REQUESTS[event.kind](exchange)
        # Staff have the chat, so the bot answers only what is plainly meant for it.
        if event.kind == "pin" and calls_awaiting_pin(exchange):
            return on_pin(exchange)
        return _without_model(exchange, only_essentials=False) or BotResponse()

    def _is_flooding(self, sender: str) -> bool:
        key = (sender, int(self._clock().timestamp() // 60))
        with self._lock:
            count = self._counts[key] = self._counts.get(key, 0) + 1
        return count > MAX_MESSAGES_PER_MINUTE


def emergency_only(exchange: Exchange) -> BotResponse | None:
    """Answer the event if it is a typed cry for help."""
    event, assistant = exchange.event, exchange.assistant
    calls = assistant.recognise(event.text, exchange.chat).calls if event.kind == "text" else ()
    is_cry = any(map(assistant.toolbox.is_urgent, calls))
    return _without_model(exchange, only_essentials=True) if is_cry else None


def _without_model(exchange: Exchange, only_essentials: bool) -> BotResponse | None:
    """Answer an emergency or an erasure and, unless `only_essentials`, any plain request."""
    event, chat, assistant = exchange.event, exchange.chat, exchange.assistant
    typed = event.text if event.kind == "text" else ""
    tools = assistant.toolbox.tools
    match = assistant.recognise(typed, chat) if typed else Match()
    # What might be a cry for help counts too, since no model will get to judge it.
    read = [*match.calls, *filter(assistant.toolbox.is_urgent, match.without_model)]
    read = [decode_tap(event.text)] if event.kind == "tap" else list(dict.fromkeys(read))
    calls = [call for call in read if call.name in tools and tools[call.name].is_never_refused]
    if typed and not calls and not only_essentials:
        # With no history, so that a bare "tomorrow" meant for staff is not taken as a follow-up.
        is_plain = assistant.recognise(typed, replace(chat, turns=())).is_whole
        calls = read if is_plain else []
    if not calls:
        return None
    exchange = in_language_of(exchange, typed)
    exchange = replace(exchange, context=replace(exchange.context, question=typed))
    return run_calls(exchange, typed or "(tapped a button)", calls)
