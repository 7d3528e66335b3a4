"""Builds and saves the turns of a chat's history."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from sqlalchemy import Connection

from agent.answer import Answer
from domain.chat import Turn
from domain.dialogue import ToolCall
from domain.events import Event, LineMessage, Outbox
from domain.results import AmbiguousPlace, LocationNeeded, Outcome, ToolResult
from handlers.exchange import Exchange
from store.store import Store
from tools.toolbox import Toolbox
from views.text import clip

_MAX_UNITS = 2500
_NOT_STORED = "(Answered from data that may not be stored. Look it up again if needed.)"


def turn_to_remember(
    exchange: Exchange, question: str, answer: Answer, messages: Sequence[LineMessage]
) -> Turn:
    """Build the history entry for an answer."""
    event, toolbox = exchange.event, exchange.assistant.toolbox
    message_ids = (event.message_id, event.quoted_message_id, *exchange.also_read)
    outcomes = [each for each in answer.outcomes if each.status != "bad_arguments"]
    results = [each.result for each in outcomes if isinstance(each.result, ToolResult)]
    unclear = [each.result for each in outcomes if isinstance(each.result, AmbiguousPlace)]
    said = "\n".join(message["text"] for message in messages if message["type"] == "text")
    may_be_stored = all(result.may_be_stored() for result in results)
    return Turn(
        clip(question, _MAX_UNITS),
        clip(said, _MAX_UNITS) if may_be_stored else _NOT_STORED,
        exchange.context.now(),
        tuple(filter(None, message_ids)),
        calls=tuple(replace(each.call, id="") for each in outcomes),
        calls_awaiting_pin=tuple(filter(None, (_at_the_pin(each, toolbox) for each in outcomes))),
        places=tuple(dict.fromkeys(place for result in results for place in result.places())),
        offered_places=unclear[0].candidates if unclear else (),
        unclear_name=unclear[0].name if unclear else "",
        shown=next((tuple(result.shown()) for result in results if result.shown()), ()),
        has_outside_text=answer.has_outside_text,
    )


def _at_the_pin(outcome: Outcome, toolbox: Toolbox) -> ToolCall | None:
    """Return the call to run when a location is shared, if this one needs a location."""
    call, result = outcome.call, outcome.result
    if isinstance(result, LocationNeeded) and result.name and result.name in call.arguments:
        return call.replacing(result.name, "here")
    if not (isinstance(result, LocationNeeded) or toolbox.is_urgent(call)):
        return None
    takes_a_place = "location" in toolbox.tools[call.name].spec.parameters["properties"]
    is_elsewhere = not toolbox.is_urgent(call) and call.values.get("location", "there") not in (
        "there",
        "",
    )
    return (
        call.with_values(location="here")
        if takes_a_place and not is_elsewhere
        else call.with_values()
    )


def remember(
    store: Store, event: Event, outbox: Outbox, also: Callable[[Connection], None] = lambda _: None
) -> None:
    """Save the turn and any change of language. `also` runs in the same transaction."""
    with store.engine.begin() as connection:
        also(connection)
        if language := outbox.new_language:
            store.chats.add_notes(connection, event.chat_id, None, {"written_language": language})
        if outbox.turn:
            store.chats.add_turn(connection, event.chat_id, event.message_id, outbox.turn)
