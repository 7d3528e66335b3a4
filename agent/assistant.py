"""Chooses the quickest way to answer a question. The terminal chat uses it as the webhook does."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from agent.instructions import instructions
from agent.loop import run_turn
from agent.matcher.matcher import Matcher
from agent.metering import MeteredModel
from agent.models import ModelClient
from agent.situation import conversation
from config.settings import Settings
from domain.chat import Chat
from domain.clock import Clock
from domain.dialogue import Media, Model, ModelError, OnText, Prompt, ToolCall
from domain.events import pseudonym
from domain.report import TurnReport
from domain.results import Outcome
from domain.taps import EMERGENCY
from places.gazetteer import Gazetteer
from tools.context import ToolContext
from tools.toolbox import Toolbox, ToolRunner

GUESS_SECONDS = 0.4
EMERGENCY_MODEL_SECONDS = 4.0

# The matcher's other calls are commands, which work whatever the settings say.
_LOOKUPS = {"get_current_weather", "get_weather_forecast", "get_current_time", "find_places"}
# A guess that ended otherwise was probably a misreading.
_WORTH_HANDING_OVER = {"ok", "nothing_found", "unavailable", "ambiguous_place"}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Question:
    text: str
    image: Media | None = None
    asides: Sequence[str] = ()
    """More for the model to know this once, such as what a group just said."""
    on_wait: Callable[[], None] = field(default=lambda: None)
    """Called when the answer will take long enough to show that we are working."""
    on_text: OnText | None = None


@dataclass(frozen=True)
class Answer:
    report: TurnReport
    model_text: str = ""
    has_outside_text: bool = False


class Assistant:
    def __init__(
        self,
        settings: Settings,
        gazetteer: Gazetteer,
        clock: Clock,
        toolbox: Toolbox,
        model: ModelClient,
        operator_facts: str,
    ) -> None:
        self._settings = settings
        self._toolbox = toolbox
        self._model = model
        self._matcher = Matcher(gazetteer, clock, frozenset(toolbox.tools))
        self._instructions = instructions(settings, operator_facts)

    def meter(self, context: ToolContext) -> MeteredModel | None:
        """The model for one turn, if there is one."""
        if not self._settings.has_model:
            return None
        return MeteredModel(self._model, self._settings, context.store.counters, context.chat)

    def recognise(self, text: str, chat: Chat) -> Sequence[ToolCall]:
        match = self._matcher.match(text, chat)
        return match.calls if match else ()

    def run(
        self,
        calls: Sequence[ToolCall],
        context: ToolContext,
        on_wait: Callable[[], None] = lambda: None,
        *,
        is_confirmed: bool = False,
    ) -> Answer:
        """Calls that the user chose, by a tap or a keyword."""
        runner = ToolRunner(self._toolbox, context, is_confirmed=is_confirmed)
        running = runner.start(calls)
        if len(running.finished_within(GUESS_SECONDS)) < len(calls):
            on_wait()
        outcomes = tuple(running.outcomes())
        return Answer(TurnReport("direct", outcomes), "", self._toolbox.has_outside_text(outcomes))

    def ask(self, question: Question, context: ToolContext, model: MeteredModel | None) -> Answer:
        match = None if question.image else self._matcher.match(question.text, context.chat)
        calls = match.calls if match else ()
        is_free_to_choose = self._settings.tool_choice == "auto"
        may_skip_model = (self._settings.direct_answers and is_free_to_choose) or model is None
        if match and match.is_whole and (may_skip_model or calls[0].name not in _LOOKUPS):
            return self.run(calls, context, question.on_wait)
        if model is None:
            answer = self.run(calls, context, question.on_wait)
            return _fall_back(answer, ModelError("not_configured", "set OPENAI_API_KEY"))
        if not is_free_to_choose or question.asides:  # The matcher cannot see what asides add.
            calls = tuple(call for call in calls if call.name == EMERGENCY)
        question.on_wait()
        return self._ask_model(question, calls, context, model)

    def _ask_model(
        self, question: Question, guessed: Sequence[ToolCall], context: ToolContext, model: Model
    ) -> Answer:
        chat, deadline = context.chat, context.deadline
        # What a stranger wrote can linger in an earlier answer, so history counts too.
        earlier = any(turn.has_outside_text for turn in chat.turns)
        is_given = bool(question.image or question.asides)
        runner = ToolRunner(self._toolbox, context, has_outside_text=earlier or is_given)
        running = runner.start(guessed)
        prompt = Prompt(
            self._instructions,
            self._toolbox.specs,
            conversation(chat, context.now(), question.text, question.image, question.asides),
            self._settings.tool_choice,
            pseudonym(chat.user_id or chat.id),
        )
        # Where the server takes no guesses they still warm the cache, and are the fallback.
        patience = GUESS_SECONDS if self._model.accepts_guesses else 0
        guesses = _useful(running.finished_within(patience))
        runner.note_read(guesses)
        if any(call.name == EMERGENCY for call in guessed):
            deadline = deadline.within(EMERGENCY_MODEL_SECONDS)
        ended = run_turn(model, prompt, runner.run, deadline, guesses, question.on_text)
        outcomes = tuple(ended.outcomes)
        if ended.error and not outcomes:
            outcomes = tuple(running.outcomes())
        read_now = is_given or self._toolbox.has_outside_text([*guesses, *outcomes])
        report = TurnReport("guessed" if guesses else "model", outcomes, ended.usage)
        answer = Answer(report, ended.text, read_now)
        return _fall_back(answer, ended.error) if ended.error else answer


def _useful(outcomes: Sequence[Outcome]) -> list[Outcome]:
    return [outcome for outcome in outcomes if outcome.status in _WORTH_HANDING_OVER]


def _fall_back(answer: Answer, error: ModelError) -> Answer:
    log_model_error(error)
    report = replace(answer.report, route="fallback", fault=error.fault)
    return replace(answer, report=report, model_text="")


def log_model_error(error: ModelError) -> None:
    is_expected = error.fault in ("not_configured", "user_rate", "user_allowance")
    level = logging.INFO if is_expected else logging.ERROR
    log.log(level, "no answer from the model", extra={"cause": error.fault, "cure": error.cure})
