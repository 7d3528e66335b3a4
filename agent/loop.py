"""One turn: the model calls tools, reads their results, and answers."""

from collections.abc import Sequence
from dataclasses import replace

from agent.answer import Answer
from agent.grounding.cleaning import without_reasoning, written_calls
from agent.grounding.evidence import describes_the_sky, only_asks
from agent.grounding.review import Catch, Reviewer
from agent.models import GuessRefused
from agent.turn_calls import CORRECTABLE, TurnCalls, as_messages, identity_of
from domain.clock import Deadline
from domain.dialogue import (
    Message,
    Model,
    ModelError,
    ModelMessage,
    Prompt,
    ToolCall,
    ToolMessage,
    Usage,
    UserMessage,
)
from domain.results import (
    NeedsTap,
    Outcome,
)
from language.detection import has_other_script
from tools.runner import ToolRunner

MAX_ROUNDS = 5

_EMPTY_CURE = (
    "If this is frequent, lower OPENAI_REASONING_EFFORT, or set OPENAI_API_STYLE=prompted "
    "for a model with no tool support."
)
_UNVERIFIED_CURE = (
    "Its text did not follow from a lookup. If this is frequent, use a stronger model."
)


def run_turn(
    model: Model,
    prompt: Prompt,
    runner: ToolRunner,
    deadline: Deadline,
    guesses: Sequence[Outcome] = (),
    needs_lookup: bool = False,
    is_a_business: bool = False,
) -> Answer:
    """Call the model and its tools until it answers. A ModelError is returned in the Answer.

    `guesses` go to the model as calls that it has already made. With `needs_lookup`, the question
    is about live data, so an answer that rests on no tool is refused. With `is_a_business`, a
    price or a clock time that the model was not given goes back to it once, and is then refused.
    """
    reviewer = Reviewer(prompt, needs_lookup and prompt.tool_choice != "none", is_a_business)
    turn = _Turn(model, prompt, runner, deadline, guesses, reviewer)
    try:
        text = turn.answer()
    except ModelError as error:
        answer = Answer("fallback", turn.outcomes(guesses), error=error)
    else:
        answer = Answer("guessed" if guesses else "model", turn.outcomes(turn.handed_over), text)
    return replace(answer, usage=turn.usage, catches=tuple(turn.catches))


class _Turn:
    def __init__(
        self,
        model: Model,
        prompt: Prompt,
        runner: ToolRunner,
        deadline: Deadline,
        guesses: Sequence[Outcome],
        reviewer: Reviewer,
    ) -> None:
        self.usage = Usage()
        self.catches: list[Catch] = []
        self.handed_over = guesses if prompt.tool_choice == "auto" else ()
        self._model = model
        self._prompt = prompt
        self._calls = TurnCalls(runner, guesses)
        self._toolbox = runner.toolbox
        asked = [each.text for each in prompt.messages if isinstance(each, UserMessage)]
        self._question = asked[-1].rpartition("</chat>")[2]
        self._deadline = deadline
        self._reviewer = reviewer
        self._rounds: list[list[Outcome]] = []
        calls = self._calls.with_ids([guess.call for guess in self.handed_over])
        self._guess_messages = (
            as_messages(ModelMessage(calls=calls), self.handed_over) if calls else []
        )
        self._messages: list[Message] = []

    def answer(self) -> str:
        """Return the model's checked text. It is empty when the cards are the whole answer."""
        choice = self._prompt.tool_choice
        while True:
            message = self._ask(choice)
            if choice == "none" and message.calls:  # Its text announces work that will not be done.
                raise ModelError("empty", _EMPTY_CURE)
            if message.calls:
                outcomes = self._run_round(message)
                if len(self._rounds) == 1 and self._are_enough(message.calls, outcomes):
                    return ""
                # A model that only repeats itself will go on doing so until it is made to answer.
                is_stuck = outcomes in self._rounds[:-1]
                choice = "none" if is_stuck or len(self._rounds) == MAX_ROUNDS - 1 else "auto"
            elif not (text := self._without_echoes(message.text)) and not self.catches:
                raise ModelError("empty", _EMPTY_CURE)
            elif not (fault := self._fault_in(text)):
                if not self._objects_to(text):
                    return text
            else:
                self.catches.append(fault)
                if fault == "false_claim":
                    return ""
                if choice != "auto" or self._rounds or fault == "figure":
                    raise ModelError("unverified", _UNVERIFIED_CURE)
                choice = "required"

    def outcomes(self, guesses: Sequence[Outcome]) -> tuple[Outcome, ...]:
        """Return the outcomes to show, without replaced guesses or failures that were retried."""
        chosen = {self._subject(outcome) for outcomes in self._rounds for outcome in outcomes}
        kept = [guess for guess in guesses if self._subject(guess) not in chosen]
        offered = {tool.name for tool in self._prompt.tools}
        for number, outcomes in enumerate(self._rounds, 1):
            later = {self._subject(each) for round in self._rounds[number:] for each in round}
            for outcome in outcomes:
                is_redone = self._subject(outcome) in later or (
                    later and outcome.call.name not in offered
                )
                if not (is_redone and isinstance(outcome.result, CORRECTABLE)):
                    kept.append(outcome)
        return tuple({identity_of(outcome.call): outcome for outcome in kept}.values())

    def _run_round(self, message: ModelMessage) -> list[Outcome]:
        message = replace(message, calls=self._calls.with_ids(message.calls))
        outcomes = self._calls.run(message.calls)
        self._rounds.append(outcomes)
        self._messages += as_messages(message, outcomes)
        return outcomes

    def _are_enough(self, calls: Sequence[ToolCall], outcomes: Sequence[Outcome]) -> bool:
        """Whether the model asked for no summary, and nothing failed or needs comparing."""
        lookups = [self._toolbox.subject(call) for call in calls if self._toolbox.is_lookup(call)]
        return (
            not has_other_script(self._question)  # Code has no wording in that language.
            and all(map(self._toolbox.ends_turn, calls))
            and all(each.status == "ok" or isinstance(each.result, NeedsTap) for each in outcomes)
            and len(lookups) == len(set(lookups))
        )

    def _without_echoes(self, text: str) -> str:
        if (cleaned := self._reviewer.without_echoes(text)) != text:
            self.catches.append("echo")
        return cleaned

    def _fault_in(self, text: str) -> Catch | None:
        shown = self.outcomes(self.handed_over)
        for outcome in shown:
            is_undone = outcome.status != "ok" and self._toolbox.changes(outcome.call)
            if is_undone and (isinstance(outcome.result, NeedsTap) or not only_asks(text)):
                return "false_claim"  # It may say "Added", so code reports the change instead.
        if not text:  # All of it was reasoning or an echo.
            return "figure" if shown else "no_lookup"
        if shown and all(each.status != "ok" for each in shown) and describes_the_sky(text):
            return "figure"
        return self._reviewer.fault_in(text, *self._evidence())

    def _objects_to(self, text: str) -> bool:
        """Send back a business's answer with figures that it was not given, but only once."""
        if not (objection := self._reviewer.objection_to(text, *self._evidence())):
            return False
        self.catches.append("figure")
        if self.catches.count("figure") > 1:
            raise ModelError("unverified", _UNVERIFIED_CURE)
        self._messages += [ModelMessage(text), UserMessage(objection)]
        return True

    def _evidence(self) -> tuple[list[str], bool]:
        """Return the results that the model has read, and whether any came from a lookup."""
        messages = [*self._guess_messages, *self._messages]
        results = [each.content for each in messages if isinstance(each, ToolMessage)]
        shown = self.outcomes(self.handed_over)
        return results, any(not self._toolbox.changes(each.call) for each in shown)

    def _subject(self, outcome: Outcome) -> str:
        return self._toolbox.subject(outcome.call)

    def _ask(self, choice: str) -> ModelMessage:
        messages = [*self._prompt.messages, *self._guess_messages, *self._messages]
        prompt = replace(self._prompt, messages=messages, tool_choice=choice)
        try:
            reply = self._model.complete(prompt, self._deadline)
        except GuessRefused as refusal:
            if not self._guess_messages:
                raise
            self._guess_messages, self.handed_over = [], ()
            message = self._ask(choice)
            refusal.confirm()
            return message
        self.usage += reply.usage
        return self._as_meant(reply.message)

    def _as_meant(self, message: ModelMessage) -> ModelMessage:
        """Return the message without its reasoning, and with calls written as text made real."""
        if message.calls:
            return message
        if (text := without_reasoning(message.text)) != message.text.strip():
            self.catches.append("reasoning")
        if calls := written_calls(text, [tool.name for tool in self._prompt.tools]):
            self.catches.append("written_call")
            return ModelMessage(calls=calls, raw={})
        return replace(message, text=text)
