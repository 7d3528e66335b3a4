"""A tapped button runs its tool call, with no model."""

from dataclasses import replace

from agent.answer import Answer
from agent.assistant import Question
from domain.dialogue import ToolCall
from domain.events import Outbox
from domain.taps import CANCEL, CONFIRM, MISSED, STORED, UNDO, decode_tap
from handlers.exchange import Exchange
from handlers.response import BotResponse, respond, run_calls, say
from store.reverting import Undo
from tools.schedules.following import follow_trip
from views import confirmation

_CONFIRMED = "(tapped Confirm)"


def on_tap(exchange: Exchange) -> BotResponse:
    call = decode_tap(exchange.event.text)
    if call.name == MISSED:
        return _missed_answer(exchange)
    if call.name == STORED:
        stored = exchange.context.store.short_lived.all(exchange.chat.id, "long_call")
        if (data := stored.get(str(call.values.get("key")))) is None:
            return say(exchange, confirmation.expired(exchange.words))
        call = decode_tap(data)
    if call.name == UNDO:
        return _undo(exchange, str(call.values.get("key")))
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
    context = replace(
        exchange.context,
        event_id=confirmed_id,
        message_id=held["message_id"],
        question=held.get("question", ""),
        sources=tuple(held.get("sources", ())),
    )
    calls = [ToolCall(name, arguments) for name, arguments in held["calls"]]
    may_ask = context.settings.has_model and not context.store.effects.were_made(confirmed_id)
    answer = exchange.assistant.run(calls, context, exchange.loading.show, is_confirmed=True)
    if answer.has_outside_text and may_ask:  # Such as a plugin's raw rows.
        question = Question(f"{_CONFIRMED} {context.question}", on_wait=exchange.loading.show)
        summary = exchange.assistant.ask_model(question, exchange.context, done=answer.outcomes)
        if not summary.error and set(calls) <= {each.call for each in summary.outcomes}:
            answer = summary
    return respond(replace(exchange, context=context), _CONFIRMED, answer)


def _missed_answer(exchange: Exchange) -> BotResponse:
    if (missed := exchange.chat.preferences.missed_answer) is None:
        return say(exchange, confirmation.expired(exchange.words))
    exchange.context.store.chats.remember(exchange.chat.id, None, missed_answer=None)
    return BotResponse(Outbox(missed.messages))


def _undo(exchange: Exchange, event_id: str) -> BotResponse:
    store, chat_id = exchange.context.store, exchange.chat.id
    result = store[Undo].undo(chat_id, event_id)
    follow_trip(exchange.context, store.chats.load(chat_id)[0].trip)
    # As a turn, so that the model does not go on believing that the change stands.
    view = confirmation.undone(result, exchange.words)
    return respond(exchange, "(tapped Undo)", Answer("fixed"), view)
