"""Chooses the quickest way to answer a question: by code alone, with a guess, or by the model."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from agent.answer import Answer
from agent.instructions import instructions
from agent.loop import run_turn
from agent.matcher.matcher import Matcher
from agent.metering import MeteredModel
from agent.models import ModelClient
from agent.situation import conversation
from config.settings import Settings
from domain.chat import Chat
from domain.dialogue import Media, ModelError, OnText, Prompt, ToolCall
from domain.events import pseudonym
from tools.context import ToolContext
from tools.runner import ToolRunner
from tools.toolbox import Toolbox

GUESS_SECONDS = 0.4
URGENT_MODEL_SECONDS = 4.0

# A guess with any other status was probably a misreading.
_USEFUL_STATUSES = {"ok", "nothing_found", "unavailable", "ambiguous_place"}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Question:
    text: str
    image: Media | None = None
    asides: Sequence[str] = ()
    """Extra context for this turn only, such as what a group just said."""
    on_wait: Callable[[], None] = lambda: None
    """Called when the answer will take long enough to show that we are working."""
    on_text: OnText | None = None
    was_spoken: bool = False
    """True for a voice note, whose transcription has already counted as the user's turn."""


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

    @property
    def instructions(self) -> str:
        """The fixed part of the prompt. It changes only when staff change the facts."""
        return instructions(self._settings, self._operator_facts())

    def recognise(self, text: str, chat: Chat) -> Sequence[ToolCall]:
        """Return the calls that the matcher reads in a message, without running them."""
        match = self._matcher.match(text, chat)
        return match.calls if match else ()

    def transcribe(self, audio: Media, seconds: float, context: ToolContext) -> str:
        """Return what a voice note says. Raises ModelError."""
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
        running = ToolRunner(self.toolbox, context, is_confirmed=is_confirmed).start(calls)
        if len(running.finished_within(GUESS_SECONDS)) < len(calls):
            on_wait()
        outcomes = tuple(running.outcomes())
        return Answer("direct", outcomes, has_outside_text=self.toolbox.has_outside_text(outcomes))

    def ask(self, question: Question, context: ToolContext) -> Answer:
        """Answer a typed or spoken question. A failure of the model is reported in the Answer."""
        settings = self._settings
        context = replace(context, question=question.text)
        if not question.image and (claimed := self.toolbox.recognise(question.text)):
            return self.run([claimed], context, question.on_wait)
        match = None if question.image else self._matcher.match(question.text, context.chat)
        calls = match.calls if match else ()
        is_free_to_choose = settings.tool_choice == "auto"
        may_skip_model = (settings.direct_answers and is_free_to_choose) or not settings.has_model
        is_command = calls and not self.toolbox.tools[calls[0].name].is_lookup
        if match and match.is_whole and (may_skip_model or is_command):
            return self.run(calls, context, question.on_wait)
        if not settings.has_model:
            return failed(
                no_model(),
                self.run(match.without_model if match else (), context, question.on_wait),
            )
        if not is_free_to_choose or question.asides:  # The matcher cannot see what asides add.
            calls = tuple(filter(self.toolbox.is_urgent, calls))
        question.on_wait()
        answer = self.ask_model(question, context, calls)
        if answer.error and match:  # A guess is never the answer.
            chosen = tuple(each for each in answer.outcomes if each.call.id)
            outcomes = chosen or self.run(match.without_model, context).outcomes
            return replace(answer, outcomes=outcomes)
        return answer

    def ask_model(
        self, question: Question, context: ToolContext, guessed: Sequence[ToolCall] = ()
    ) -> Answer:
        """Ask the model, handing it the results of the `guessed` calls that finish quickly."""
        chat, deadline = context.chat, context.deadline
        # What a stranger wrote can linger in an earlier answer, so history counts too.
        earlier = any(turn.has_outside_text for turn in chat.turns)
        is_given = bool(question.image or question.asides)
        runner = ToolRunner(
            self.toolbox, context, has_outside_text=is_given, has_earlier_outside_text=earlier
        )
        running = runner.start(guessed)
        told = [line for tool in self.toolbox.tools.values() for line in tool.tells_model(context)]
        prompt = Prompt(
            self.instructions,
            self.toolbox.specs_for(context.is_staff),
            conversation(
                chat, context.now(), question.text, question.image, [*told, *question.asides]
            ),
            self._settings.tool_choice,
            pseudonym(chat.user_id or chat.id),
        )
        # Where the server takes no guesses they still warm the cache, and are the fallback.
        patience = GUESS_SECONDS if self._model.accepts_guesses else 0
        guesses = [o for o in running.finished_within(patience) if o.status in _USEFUL_STATUSES]
        runner.note_read(guesses)
        if any(map(self.toolbox.is_urgent, guessed)):
            deadline = deadline.within(URGENT_MODEL_SECONDS)
        model = self._metered(context, is_counted=question.was_spoken)
        answer = run_turn(model, prompt, runner, deadline, guesses, question.on_text)
        read_now = is_given or self.toolbox.has_outside_text([*guesses, *answer.outcomes])
        answer = replace(answer, has_outside_text=read_now)
        return failed(answer.error, answer) if answer.error else answer

    def _metered(self, context: ToolContext, is_counted: bool = False) -> MeteredModel:
        counters = context.store.counters
        return MeteredModel(self._model, self._settings, counters, context.chat, is_counted)


def no_model() -> ModelError:
    return ModelError("not_configured", "set OPENAI_API_KEY")


def failed(error: ModelError, answer: Answer | None = None) -> Answer:
    """Log the model's failure, and return an answer that keeps the results fetched so far."""
    is_expected = error.fault in ("not_configured", "user_rate", "user_allowance")
    level = logging.INFO if is_expected else logging.ERROR
    log.log(level, "no answer from the model", extra={"cause": error.fault, "cure": error.cure})
    return replace(answer or Answer("fallback"), route="fallback", text="", error=error)
