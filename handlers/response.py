"""Turns an answer into LINE messages, and into the turn that the chat will remember."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from agent.answer import Answer
from domain.dialogue import ToolCall
from domain.events import Outbox
from domain.report import TurnReport
from domain.results import NeedsTap, Outcome, ToolResult
from handlers.exchange import Exchange
from handlers.history import turn_to_remember
from store.database import retry_while_down
from tools.schedules.shown_rain import note_forecasts_shown
from tools.staff.notices import waiting_notices
from views.actions import collecting_long_calls
from views.answer import compose, present_all
from views.confirmation import undo_button
from views.failures import missed_answer
from views.view import View


@dataclass(frozen=True)
class BotResponse:
    """What a handler returns. The default sends nothing."""

    outbox: Outbox = field(default_factory=Outbox)
    report: TurnReport = field(default_factory=lambda: TurnReport("fixed"))


Handler = Callable[[Exchange], BotResponse]


def say(exchange: Exchange, view: View) -> BotResponse:
    """Respond with fixed wording, which is not kept in the chat's history."""
    messages = compose("", _for_this_chat(exchange, [view]), None, exchange.words)
    return BotResponse(Outbox(tuple(messages), new_language=exchange.new_language))


def run_calls(
    exchange: Exchange, question: str, calls: Sequence[ToolCall], *more: View
) -> BotResponse:
    """Run tool calls with no model, and respond with their cards."""
    answer = exchange.assistant.run(calls, exchange.context, exchange.loading.show)
    return respond(exchange, question, answer, *more)


def respond(
    exchange: Exchange, question: str, answer: Answer, *more: View, heading: str = ""
) -> BotResponse:
    """Respond with an answer and its cards. History keeps `question` as what the user said."""
    event, words, report = exchange.event, exchange.words, answer.report
    with collecting_long_calls() as long_calls:
        views = [*present_all(answer.outcomes, event.id, words), *more, *_extras(exchange)]
    views = _for_this_chat(exchange, views)
    if any(map(exchange.assistant.toolbox.is_undoable, answer.outcomes)):
        views.insert(0, undo_button(exchange.context.event_id, words))
    messages = tuple(compose(answer.text, views, report.fault, words, heading))
    results = [each.result for each in answer.outcomes if isinstance(each.result, ToolResult)]
    if any(result.leaves_no_trace() for result in results):
        return BotResponse(Outbox(messages, leaves_no_trace=True), report)
    retry_while_down(lambda: _hold_for_confirmation(exchange, question, answer.outcomes))
    for key, data in long_calls.items():
        short_lived = exchange.context.store.short_lived
        short_lived.add(event.chat_id, "long_call", [key], data, event.message_id)
    note_forecasts_shown(exchange.context, answer.outcomes)
    turn = turn_to_remember(exchange, question, answer, messages)
    outbox = Outbox(
        messages,
        turn,
        exchange.new_language,
        may_be_stored=all(each.may_be_stored() for each in results),
    )
    return BotResponse(outbox, report)


def _extras(exchange: Exchange) -> list[View]:
    """Return what has been waiting for the chat's next reply."""
    missed, turns = exchange.chat.preferences.missed_answer, exchange.chat.turns
    is_news = missed and not (turns and turns[-1].at > missed.at)
    return [
        *([missed_answer(exchange.words)] if is_news else []),
        *waiting_notices(exchange.context),
    ]


def _for_this_chat(exchange: Exchange, views: list[View]) -> list[View]:
    """Drop the location button in a group where nobody asked, since their pin would be ignored."""
    if exchange.chat.is_private or exchange.event.kind not in ("greeting", "scheduled"):
        return views
    return [
        replace(
            view, buttons=[each for each in view.buttons if each and each["type"] != "location"]
        )
        for view in views
    ]


def _hold_for_confirmation(exchange: Exchange, question: str, outcomes: Sequence[Outcome]) -> None:
    """Store the changes that await a tap, under the key that the Confirm button carries."""
    event = exchange.event
    if calls := [each.call for each in outcomes if isinstance(each.result, NeedsTap)]:
        held = {
            "calls": [[call.name, call.arguments] for call in calls],
            "user_id": event.user_id,
            "message_id": event.message_id,
            "question": question,
            "sources": exchange.context.sources,
        }
        short_lived = exchange.context.store.short_lived
        short_lived.add(event.chat_id, "pending_calls", [event.id], held, event.message_id)
