"""A shared location becomes "here" for a few hours."""

from dataclasses import replace
from datetime import timedelta

from domain.dialogue import ToolCall
from handlers.exchange import Exchange, with_chat
from handlers.response import BotResponse, run_calls
from views.menu import nearby_buttons
from views.view import View

PIN_LIFETIME = timedelta(hours=4)
_ASKED_WITHIN = timedelta(minutes=30)


def on_pin(exchange: Exchange) -> BotResponse:
    event, context, chat = exchange.event, exchange.context, exchange.chat
    assert event.point is not None
    pin = context.places.at(event.point, event.text[:60])
    context.store.chats.remember(chat.id, event.message_id, lifetime=PIN_LIFETIME, pin=pin)
    if not chat.is_private:
        context.store.short_lived.drop(chat.id, "pin_wanted")
    exchange = with_chat(exchange, replace(chat, preferences=replace(chat.preferences, pin=pin)))
    was_asked_for = chat.turns and context.now() - chat.turns[-1].at < _ASKED_WITHIN
    waiting = chat.turns[-1].calls_awaiting_pin if was_asked_for else ()
    calls = [_here(call) for call in waiting or [exchange.assistant.toolbox.default_call("pin")]]
    if waiting and chat.turns[-1].message_ids:  # What the calls save belongs to the request.
        asked_in = chat.turns[-1].message_ids[0]
        exchange = replace(exchange, context=replace(exchange.context, message_id=asked_in))
    nearby = View(buttons=nearby_buttons(exchange.words))
    return run_calls(exchange, "(shared a location)", calls, nearby)


def _here(call: ToolCall) -> ToolCall:
    takes_a_place = "location" in call.values or not call.values
    return call.with_values(location="here") if takes_a_place else call
