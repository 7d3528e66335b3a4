"""Chooses the quickest way to answer a question: by code alone, with a guess, or by the model."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from agent.answer import Answer
from agent.instructions import instructions
from agent.loop import run_turn
from agent.matcher.match import Match
from agent.matcher.matcher import Matcher
from agent.metering import MeteredModel
from agent.models import ModelClient
from agent.situation import conversation
from agent.slots import Slots
from config.settings import Settings
from domain.chat import Chat
from domain.clock import Deadline
from domain.dialogue import Media, ModelError, Prompt, ToolCall
from domain.events import pseudonym
from domain.results import Outcome
from tools.context import ToolContext, is_staff
from tools.runner import ToolRunner
from tools.toolbox import Toolbox

GUESS_SECONDS = 0.6
LOADING_AFTER_SECONDS = 0.4
# An emergency is answered within a second, whatever else it asked for.
URGENT_SECONDS = 0.7
# The queue runs a few more jobs than this, so there is always a thread for a quick answer.
SLOW_TURNS_AT_ONCE = 120
_WITHOUT_A_SLOT_SECONDS = 0.5

# A guess that ended otherwise was probably a misreading.
_WORTH_HANDING_OVER = {"ok", "nothing_found", "unavailable", "ambiguous_place"}
_EXPECTED_FAULTS = ("not_configured", "user_rate", "user_allowance", "chat_share", "unverified")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Question:
    text: str
    image: Media | None = None
    asides: Sequence[str] = ()
    """More for the model to know this once, such as what a group just said."""
    on_wait: Callable[[], None] = field(default=lambda: None)
    """Called when the answer will take long enough to show that we are working."""
    was_spoken: bool = False
    """Its transcription has already been counted against the user's allowance."""


class Assistant:
    def __init__(
        self,
        settings: Settings,
        toolbox: Toolbox,
        matcher: Matcher,
        model: ModelClient,
        operator_facts: Callable[[], str],
    ) -> None:
        self.toolbox = toolbox
        self._operator_facts = operator_facts
        self._settings = settings
        self._matcher = matcher
        self._model = model
        self._slots = Slots(SLOW_TURNS_AT_ONCE)

    @property
    def instructions(self) -> str:
        """The fixed part of the prompt. It changes only when staff change the facts."""
        return instructions(self._settings, self._operator_facts())

    def recognise(self, text: str, chat: Chat) -> Match:
        """Return what code can read in a message, without running anything."""
        match = self._matcher.match(text, chat) or Match()
        if self._is_urgent(match.calls):
            return match
        claimed = self.toolbox.recognise(text, is_staff(chat, self._settings))
        return Match((claimed,), is_whole=True) if claimed else match

    def transcribe(self, audio: Media, seconds: float, context: ToolContext) -> str:
        """Return what a voice note says. Raises ModelError."""
        with self._slots.take(may_wait=not context.is_hurried) as has_slot:
            if context.is_hurried or not has_slot:
                raise _busy()
            model = self._metered(context)
            return model.transcribe(audio, seconds, context.chat.language, context.deadline)

    def run(
        self,
        calls: Sequence[ToolCall],
        context: ToolContext,
        on_wait: Callable[[], None] = lambda: None,
        *,
        is_confirmed: bool = False,
    ) -> Answer:
        """Run calls that the user chose, by a tap or a keyword, with no model."""
        with self._slots.take(may_wait=False) as has_slot:
            if not has_slot:
                context = _within(context, _WITHOUT_A_SLOT_SECONDS)
            running = ToolRunner(self.toolbox, context, is_confirmed=is_confirmed).start(calls)
            if len(running.finished_within(LOADING_AFTER_SECONDS)) < len(calls):
                on_wait()
            outcomes = tuple(running.outcomes())
        return Answer("direct", outcomes, has_outside_text=self.toolbox.has_outside_text(outcomes))

    def ask(self, question: Question, context: ToolContext) -> Answer:
        """Answer a typed or spoken question. A failure of the model is reported in the Answer."""
        settings, context = self._settings, replace(context, question=question.text)
        match = Match() if question.image else self.recognise(question.text, context.chat)
        calls = match.calls
        if self._is_urgent(calls):
            context = _within(context, URGENT_SECONDS)
        is_free_to_choose = settings.tool_choice == "auto"
        may_skip_model = (settings.direct_answers and is_free_to_choose) or not settings.has_model
        if match.is_whole and (may_skip_model or not self.toolbox.is_lookup(calls[0])):
            return self.run(calls, context, question.on_wait)
        if not is_free_to_choose or question.asides:  # The matcher cannot see what asides add.
            calls = tuple(filter(self.toolbox.is_urgent, calls))
        answer = self.ask_model(question, context, calls, match.asks_for_live_data)
        return self._fall_back(answer, match, question, context) if answer.error else answer

    def ask_model(
        self,
        question: Question,
        context: ToolContext,
        guessed: Sequence[ToolCall] = (),
        needs_lookup: bool = False,
        done: Sequence[Outcome] = (),
    ) -> Answer:
        """Ask the model, handing it what is `done` and the `guessed` calls that finish quickly."""
        if not self._settings.has_model:
            return failed(no_model())
        is_urgent = self._is_urgent(guessed)
        with self._slots.take(may_wait=not (context.is_hurried or is_urgent)) as has_slot:
            if context.is_hurried or not has_slot:
                return failed(_busy())
            if not is_urgent:
                question.on_wait()
            answer = self._run_turn(question, context, guessed, needs_lookup, done)
        return failed(answer.error, answer) if answer.error else answer

    def _run_turn(
        self,
        question: Question,
        context: ToolContext,
        guessed: Sequence[ToolCall],
        needs_lookup: bool,
        done: Sequence[Outcome],
    ) -> Answer:
        chat, toolbox = context.chat, self.toolbox
        # What a stranger wrote can linger in an earlier answer, so history counts too.
        earlier = any(turn.has_outside_text for turn in chat.turns)
        is_given = bool(question.image or question.asides)
        runner = ToolRunner(
            toolbox, context, has_outside_text=is_given, has_earlier_outside_text=earlier
        )
        running = runner.start(guessed, GUESS_SECONDS)
        told = [line for tool in toolbox.tools.values() for line in tool.tells_model(context)]
        specs = toolbox.specs_for(context.is_staff)
        prompt = Prompt(
            self.instructions,
            specs,
            conversation(
                chat,
                context.now(),
                question.text,
                question.image,
                [*told, *question.asides],
                {spec.name for spec in specs},
            ),
            self._settings.tool_choice,
            pseudonym(chat.user_id or chat.id),
        )
        # Where the server takes no guesses they still warm the cache.
        patience = GUESS_SECONDS if self._model.accepts_guesses else 0
        finished = running.finished_within(patience)
        guesses = [*done, *(each for each in finished if each.status in _WORTH_HANDING_OVER)]
        runner.note_read(guesses)
        model = self._metered(context, is_counted=question.was_spoken)
        is_a_business = bool(self._settings.facts_file or self._settings.staff_user_ids)
        answer = run_turn(
            model, prompt, runner, context.deadline, guesses, needs_lookup, is_a_business
        )
        read_now = is_given or toolbox.has_outside_text([*guesses, *answer.outcomes])
        return replace(answer, has_outside_text=read_now)

    def _fall_back(
        self, answer: Answer, match: Match, question: Question, context: ToolContext
    ) -> Answer:
        """Keep what the model chose to fetch, and replace guesses with what code is sure of."""
        chosen = [each for each in answer.outcomes if each.call.id]
        is_covered = any(self.toolbox.is_urgent(each.call) for each in chosen)
        calls = [
            call
            for call in match.without_model
            if not chosen or (self.toolbox.is_urgent(call) and not is_covered)
        ]
        known = {each.call: each for each in answer.outcomes}
        # The model may have used up the turn, and these are nearly always cached or local.
        deadline = max(context.deadline, Deadline.after(0.1 if self._is_urgent(calls) else 1))
        fresh = [call for call in calls if call not in known]
        ran = self.run(fresh, replace(context, deadline=deadline), question.on_wait)
        known |= zip(fresh, ran.outcomes, strict=True)
        outcomes = (*(known[call] for call in calls), *chosen)
        return replace(
            answer,
            outcomes=outcomes,
            has_outside_text=answer.has_outside_text or ran.has_outside_text,
        )

    def _is_urgent(self, calls: Sequence[ToolCall]) -> bool:
        return any(map(self.toolbox.is_urgent, calls))

    def _metered(self, context: ToolContext, is_counted: bool = False) -> MeteredModel:
        counters = context.store.counters
        return MeteredModel(self._model, self._settings, counters, context.chat, is_counted)


def _within(context: ToolContext, seconds: float) -> ToolContext:
    return replace(context, deadline=context.deadline.within(seconds))


def _busy() -> ModelError:
    return ModelError("busy", "if this lasts, check the model's speed or run another instance")


def no_model() -> ModelError:
    return ModelError("not_configured", "set OPENAI_API_KEY")


def failed(error: ModelError, answer: Answer | None = None) -> Answer:
    """Log the model's failure, and return an answer that keeps the results fetched so far."""
    level = logging.INFO if error.fault in _EXPECTED_FAULTS else logging.ERROR
    log.log(level, "no answer from the model", extra={"cause": error.fault, "cure": error.cure})
    return replace(answer or Answer("fallback"), route="fallback", text="", error=error)
