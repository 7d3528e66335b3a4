"""Turns an answer into LINE messages, and into the turn that the chat will remember."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from agent.answer import Answer
from domain.dialogue import ToolCall
from domain.events import Outbox
from domain.report import TurnReport
from domain.results import NeedsTap, Outcome, ToolResult
from handlers.exchange import Exchange
from handlers.history import turn_to_remember
from views.answer import compose, present_all
from views.confirmation import undo_button
from views.view import View


@dataclass(frozen=True)
class BotResponse:
    """What a handler returns. The default sends nothing."""

    outbox: Outbox = field(default_factory=Outbox)
    report: TurnReport = field(default_factory=lambda: TurnReport("fixed"))
    added_by_code: Sequence[str] = ()
    """Warnings and notices to show after the model's words, for an interface that streams them."""


Handler = Callable[[Exchange], BotResponse]


def say(exchange: Exchange, view: View) -> BotResponse:
    """Respond with fixed wording, which is not kept in the chat's history."""
    messages = compose("", [view], None, exchange.words)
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
    views = [*present_all(answer.outcomes, event.id, words), *more]
    if any(map(exchange.assistant.toolbox.is_undoable, answer.outcomes)):
        views.insert(0, undo_button(exchange.context.event_id, words))
    messages = tuple(compose(answer.text, views, report.fault, words, heading))
    results = [each.result for each in answer.outcomes if isinstance(each.result, ToolResult)]
    if any(result.leaves_no_trace() for result in results):
        return BotResponse(Outbox(messages, leaves_no_trace=True), report)
    _hold_for_confirmation(exchange, answer.outcomes)
    _remember_preferences(exchange, question, answer.outcomes)
    turn = turn_to_remember(exchange, question, answer, messages)
    added = (text for view in views for text in (view.is_urgent and view.summary, view.notice))
    outbox = Outbox(messages, turn, exchange.new_language)
    return BotResponse(outbox, report, [text for text in dict.fromkeys(added) if text])


def _hold_for_confirmation(exchange: Exchange, outcomes: Sequence[Outcome]) -> None:
    """Store the changes that await a tap, under the key that the Confirm button carries."""
    event = exchange.event
    if calls := [each.call for each in outcomes if isinstance(each.result, NeedsTap)]:
        held = {
            "calls": [[call.name, call.arguments] for call in calls],
            "user_id": event.user_id,
            "message_id": event.message_id,
        }
        short_lived = exchange.context.store.short_lived
        short_lived.add(event.chat_id, "pending_calls", [event.id], held, event.message_id)


def _remember_preferences(exchange: Exchange, question: str, outcomes: Sequence[Outcome]) -> None:
    chat, tools = exchange.chat, exchange.assistant.toolbox.tools
    changed = {
        name: value
        for call in (each.call for each in outcomes if each.status == "ok")
        for name, value in tools[call.name].remembers(question, call.values).items()
        if value != getattr(chat.preferences, name)
    }
    if changed:
        exchange.context.rows.set_preferences(**changed)
