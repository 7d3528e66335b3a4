"""One event being answered: its chat, its deadline, and the making of its reply."""

import json
import re
from collections.abc import Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta

from agent.assistant import Answer, Assistant
from domain.chat import Chat
from domain.clock import Deadline
from domain.dialogue import ToolCall
from domain.events import Event, Outbox
from domain.language import Language
from domain.report import TurnReport
from domain.results import NeedsTap, Outcome
from handlers.history import turn_to_remember
from handlers.languages import language_of
from language.folding import fold
from places.gazetteer import Gazetteer
from providers.base import Providers
from providers.line import Line, LineError
from store.store import Store
from tools.chat_settings.results import Erased
from tools.context import ToolContext
from views.answer import compose, present_all
from views.view import View
from views.wording import Words

# Older turns stay stored, but their "tomorrow" and "there" would mislead.
RECENT = timedelta(hours=48)
_LOADING_SECONDS = 0.3
_NAMES_A_UNIT = re.compile(
    r"(?<![a-z])[cf](?![a-z])|fahren|celsius|centigrade|华氏|摄氏|ฟาเรน|เซลเซียส|фаренгейт|цельси"
)
_TAKE_A_UNIT = ("get_current_weather", "get_weather_forecast")


@dataclass(frozen=True)
class Response:
    outbox: Outbox = field(default_factory=Outbox)
    report: TurnReport = field(default_factory=lambda: TurnReport("fixed"))
    added_by_code: Sequence[str] = ()
    """What must be said besides the model's words, for an interface that streams those."""


@dataclass(frozen=True)
class Exchange:
    event: Event
    context: ToolContext
    assistant: Assistant
    new_language: Language | None = None
    also_read: tuple[str, ...] = ()
    """Other messages that the answer draws on."""
    loading: list[Future[None]] = field(default_factory=list)

    @classmethod
    def begin(
        cls,
        event: Event,
        providers: Providers,
        store: Store,
        assistant: Assistant,
        deadline: Deadline,
    ) -> "Exchange":
        preferences, turns = store.chats.load(event.chat_id)
        now = providers.clock()
        chat = Chat(
            event.chat_id,
            preferences.language or providers.settings.default_language,
            event.is_private,
            event.user_id,
            preferences,
            tuple(turn for turn in turns if now - turn.at < RECENT),
        )
        context = ToolContext(providers, store, chat, deadline, event.id, event.message_id)
        return cls(event, context, assistant)

    @property
    def chat(self) -> Chat:
        return self.context.chat

    @property
    def words(self) -> Words:
        return Words(self.chat.language, self.context.now(), self.chat.preferences.units)

    def with_chat(self, chat: Chat) -> "Exchange":
        return replace(self, context=replace(self.context, chat=chat))

    def speaking(self, language: Language | None) -> "Exchange":
        """Follow the user's language, unless the chat has chosen one."""
        preferences = self.chat.preferences
        if language is None or language == preferences.written_language:
            return self
        chat = replace(self.chat, language=preferences.chosen_language or language)
        return replace(self.with_chat(chat), new_language=language)

    def in_language_of(self, text: str) -> "Exchange":
        known = self.chat.preferences.written_language
        return self.speaking(language_of(text, known, self.context.providers[Gazetteer]))

    def show_loading(self) -> None:
        line = self.context.providers[Line]

        def show() -> None:
            with suppress(LineError):  # It is only an animation.
                line.show_loading(self.event.chat_id)

        if self.event.is_private and self.event.reply_token:
            self.loading.append(self.context.providers.start(show))

    def settle_loading(self) -> None:
        """An animation that reached LINE after the reply would stay on under it."""
        wait([future for future in self.loading if not future.cancel()], _LOADING_SECONDS)

    def say(self, view: View) -> Response:
        """Fixed wording, which the chat's history does not need."""
        messages = compose("", [view], None, self.words)
        return Response(Outbox(tuple(messages), new_language=self.new_language))

    def run(self, question: str, calls: Sequence[ToolCall], *more: View) -> Response:
        answer = self.assistant.run(calls, self.context, self.show_loading)
        return self.respond(question, answer, *more)

    def respond(self, question: str, answer: Answer, *more: View, heading: str = "") -> Response:
        report = answer.report
        views = [*present_all(report.outcomes, self.event.id, self.words), *more]
        messages = tuple(compose(answer.model_text, views, report.fault, self.words, heading))
        if any(isinstance(outcome.result, Erased) for outcome in report.outcomes):
            return Response(Outbox(messages, leaves_no_trace=True), report)
        self._hold_for_confirmation(report.outcomes)
        if _NAMES_A_UNIT.search(fold(question)):
            self._remember_units(report.outcomes)
        read = (self.event.message_id, self.event.quoted_message_id, *self.also_read)
        turn = turn_to_remember(question, answer, messages, self.context.now(), read)
        added = (text for view in views for text in (view.is_urgent and view.summary, view.notice))
        outbox = Outbox(messages, turn, self.new_language)
        return Response(outbox, report, [text for text in dict.fromkeys(added) if text])

    def _hold_for_confirmation(self, outcomes: Sequence[Outcome]) -> None:
        event = self.event
        if calls := [each.call for each in outcomes if isinstance(each.result, NeedsTap)]:
            held = {
                "calls": [[call.name, call.arguments] for call in calls],
                "user_id": event.user_id,
                "message_id": event.message_id,
            }
            mementos = self.context.store.mementos
            mementos.add(event.chat_id, "pending_calls", [event.id], held, event.message_id)

    def _remember_units(self, outcomes: Sequence[Outcome]) -> None:
        for outcome in outcomes:
            if outcome.status == "ok" and outcome.call.name in _TAKE_A_UNIT:
                unit = json.loads(outcome.call.arguments).get("unit")
                if unit and unit != self.chat.preferences.units:
                    self.context.store.chats.remember(
                        self.chat.id, self.event.message_id, units=unit
                    )
