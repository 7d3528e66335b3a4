"""A tapped button runs its tool call, with no model."""

from dataclasses import replace

from domain.dialogue import ToolCall
from domain.taps import CANCEL, CONFIRM, decode_tap
from handlers.exchange import Exchange
from handlers.response import BotResponse, respond, run_calls, say
from views import confirmation


def on_tap(exchange: Exchange) -> BotResponse:
    call = decode_tap(exchange.event.text)
    if call.name in (CONFIRM, CANCEL):
        return _confirm_or_cancel(exchange, call)
    return run_calls(exchange, f"(tapped a button: {call.name})", [call])


def _confirm_or_cancel(exchange: Exchange, tap: ToolCall) -> BotResponse:
    """Run or cancel the calls that were held for confirmation."""
    chat, words, short_lived = exchange.chat, exchange.words, exchange.context.store.short_lived
    key = str(tap.values.get("key"))
    if not (held := short_lived.all(chat.id, "pending_calls").get(key)):
        return say(exchange, confirmation.expired(words))
    # LINE may not say who tapped in a group; anyone there may then confirm.
    if chat.user_id and held["user_id"] not in (None, chat.user_id):
        return say(exchange, confirmation.not_yours(words))
    # From the asking event's id, so that a second tap finds the change already made.
    confirmed_id = f"{key}/confirmed"
    if tap.name == CANCEL:
        if exchange.context.store.effects.were_made(confirmed_id):
            return say(exchange, confirmation.too_late(words))
        short_lived.drop(chat.id, "pending_calls", key)
        return say(exchange, confirmation.cancelled(words))
    context = replace(exchange.context, event_id=confirmed_id, message_id=held["message_id"])
    calls = [ToolCall(name, arguments) for name, arguments in held["calls"]]
    answer = exchange.assistant.run(calls, context, exchange.loading.show, is_confirmed=True)
    return respond(exchange, "(tapped Confirm)", answer)
