"""A shared location becomes "here" for a few hours, and answers the request that needed it."""

from dataclasses import replace
from datetime import timedelta

from agent.assistant import Question
from domain.dialogue import ToolCall
from domain.place import Place
from handlers.exchange import Exchange, with_chat
from handlers.response import BotResponse, respond, run_calls
from store.database import retry_while_down
from views.menu import nearby_buttons
from views.view import View

PIN_LIFETIME = timedelta(hours=4)
_ASKED_WITHIN = timedelta(minutes=30)
_EMERGENCY_LASTS = timedelta(minutes=10)
# Emergency numbers wait no longer than this for the list of hospitals.
_URGENT_SECONDS = 0.8
_QUESTION = "(shared a location)"


def on_pin(exchange: Exchange) -> BotResponse:
    event, context, chat = exchange.event, exchange.context, exchange.chat
    assert event.point is not None
    pin = context.places.at(event.point, event.text[:60])
    chats, toolbox = context.store.chats, exchange.assistant.toolbox
    retry_while_down(
        lambda: chats.remember(chat.id, event.message_id, lifetime=PIN_LIFETIME, pin=pin)
    )
    if not chat.is_private:
        context.store.short_lived.drop(chat.id, "pin_wanted")
    exchange = with_pin(exchange, pin)
    waiting = [call for call in calls_awaiting_pin(exchange) if call.name in toolbox.tools]
    calls = waiting or [toolbox.default_call("pin").with_values(location="here")]
    calls += [more for call in waiting for more in toolbox.tools[call.name].after_pin(call.values)]
    calls = list(dict.fromkeys(calls))
    if waiting and chat.turns[-1].message_ids:  # What the calls save belongs to the request.
        asked_in = chat.turns[-1].message_ids[0]
        exchange = replace(exchange, context=replace(exchange.context, message_id=asked_in))
    if any(map(toolbox.is_urgent, calls)):
        deadline = context.deadline.within(_URGENT_SECONDS)
        exchange = replace(exchange, context=replace(exchange.context, deadline=deadline))
    elif any(map(toolbox.is_a_step, waiting)) and context.settings.has_model:
        return _carry_on(exchange, calls)
    return run_calls(exchange, _QUESTION, calls, View(buttons=nearby_buttons(exchange.words)))


def with_pin(exchange: Exchange, pin: Place) -> Exchange:
    chat = exchange.chat
    return with_chat(exchange, replace(chat, preferences=replace(chat.preferences, pin=pin)))


def calls_awaiting_pin(exchange: Exchange) -> tuple[ToolCall, ...]:
    """Return the calls that need a location: the last turn's, and a recent emergency's."""
    turns = exchange.chat.turns
    if not turns or exchange.context.now() - turns[-1].at >= _ASKED_WITHIN:
        return ()
    last, is_urgent = turns[-1].calls_awaiting_pin, exchange.assistant.toolbox.is_urgent
    # An emergency overtakes its chat's other messages, so their turns can come after it.
    for turn in reversed(turns):
        if turn.question == _QUESTION or exchange.context.now() - turn.at >= _EMERGENCY_LASTS:
            break
        if urgent := tuple(filter(is_urgent, turn.calls_awaiting_pin)):
            return tuple(dict.fromkeys(urgent + last))
    return last


def _carry_on(exchange: Exchange, calls: list[ToolCall]) -> BotResponse:
    """Let the model finish a request of which the waiting calls were only one step."""
    assistant, request = exchange.assistant, exchange.chat.turns[-1]
    context = replace(exchange.context, question=request.question)
    done = assistant.run(calls, context)
    question = Question(f"{_QUESTION} {request.question}", on_wait=exchange.loading.show)
    answer = assistant.ask_model(question, context, done=done.outcomes)
    return respond(exchange, _QUESTION, replace(answer, outcomes=answer.outcomes or done.outcomes))
