"""One turn: the model calls tools, reads their results, and answers."""

import json
from collections.abc import Sequence
from dataclasses import replace

from agent.answer import Answer
from agent.grounding.cleaning import without_reasoning, written_calls
from agent.grounding.evidence import describes_the_sky, only_asks
from agent.grounding.review import Catch, Reviewer
from agent.models import GuessRefused
from domain.clock import Deadline
from domain.dialogue import (
    CARD_IS_ENOUGH,
    Message,
    Model,
    ModelError,
    ModelMessage,
    Prompt,
    ToolCall,
    ToolMessage,
    Usage,
    UserMessage,
    compact_json,
)
from domain.results import (
    AmbiguousPlace,
    BadArguments,
    LocationNeeded,
    NeedsTap,
    NothingFound,
    Outcome,
    UnknownPlace,
)
from language.detection import has_other_script
from tools.runner import ToolRunner

MAX_ROUNDS = 5
MAX_RESULT_LENGTH = 8000

# A service that is down, or a change that awaits a tap, stays so whatever the model does next.
_CORRECTABLE = (BadArguments, UnknownPlace, AmbiguousPlace, LocationNeeded, NothingFound)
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
    is about live data, so an answer that rests on no tool is refused. With `is_a_business`, so is
    a price or a clock time that the model was not given.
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
        self._runner = runner
        self._toolbox = runner.toolbox
        asked = [each.text for each in prompt.messages if isinstance(each, UserMessage)]
        self._question = asked[-1].rpartition("</chat>")[2]
        self._deadline = deadline
        self._reviewer = reviewer
        self._known = {_identity(guess.call): guess for guess in guesses}
        self._rounds: list[list[Outcome]] = []
        self._ids: set[str] = set()
        calls = self._with_ids([guess.call for guess in self.handed_over])
        self._guess_messages = (
            _exchange(ModelMessage(calls=calls), self.handed_over) if calls else []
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
                if not (is_redone and isinstance(outcome.result, _CORRECTABLE)):
                    kept.append(outcome)
        return tuple({_identity(outcome.call): outcome for outcome in kept}.values())

    def _run_round(self, message: ModelMessage) -> list[Outcome]:
        message = replace(message, calls=self._with_ids(message.calls))
        outcomes = self._run(message.calls)
        self._rounds.append(outcomes)
        self._messages += _exchange(message, outcomes)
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
        messages = [*self._guess_messages, *self._messages]
        results = [each.content for each in messages if isinstance(each, ToolMessage)]
        if shown and all(each.status != "ok" for each in shown) and describes_the_sky(text):
            return "figure"
        has_looked_up = any(not self._toolbox.changes(each.call) for each in shown)
        return self._reviewer.fault_in(text, results, has_looked_up)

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

    def _run(self, calls: Sequence[ToolCall]) -> list[Outcome]:
        """Return each call's outcome, reusing those already fetched in this turn."""
        identities = [_identity(call) for call in calls]
        fresh: dict[tuple[str, str], ToolCall] = {}
        for identity, call in zip(identities, calls, strict=True):
            # What a `show` finds may have been changed since, so it runs again, after the change.
            if self._toolbox.reads_state(call):
                fresh.pop(identity, None)
            elif identity in self._known:
                continue
            fresh.setdefault(identity, call)
        if fresh:
            self._known |= zip(fresh, self._runner.run(list(fresh.values())), strict=True)
        outcomes = [self._known[identity] for identity in identities]
        if any(each.status == "ok" and self._toolbox.changes(each.call) for each in outcomes):
            # The change may be just what a refused call was lacking.
            known = self._known.items()
            self._known = {
                k: each for k, each in known if not isinstance(each.result, _CORRECTABLE)
            }
        return outcomes

    def _with_ids(self, calls: Sequence[ToolCall]) -> tuple[ToolCall, ...]:
        """Give each call a unique id. Some servers give none, or the same one every time."""
        named = []
        for call in calls:
            number = len(self._ids)
            while not call.id or call.id in self._ids:
                # Nine letters and digits, the only form that Mistral's templates accept.
                call = replace(call, id=f"call{number:05}")
                number += 1
            self._ids.add(call.id)
            named.append(call)
        return tuple(named)


def _exchange(message: ModelMessage, outcomes: Sequence[Outcome]) -> list[Message]:
    return [message, *map(ToolMessage, message.calls, map(_content, outcomes))]


def _content(outcome: Outcome) -> str:
    # Given `{}`, a model makes things up.
    content = compact_json(outcome.result.facts() or NothingFound().facts())
    if len(content) <= MAX_RESULT_LENGTH:
        return content
    # Half, because escaping can double it.
    return compact_json({"status": "cut_short", "start": content[: MAX_RESULT_LENGTH // 2 - 50]})


def _identity(call: ToolCall) -> tuple[str, str]:
    """Return a key that is equal for calls that ask for the same result."""
    try:
        return call.name, json.dumps(call.parse() | {CARD_IS_ENOUGH: True}, sort_keys=True)
    except ValueError:
        return call.name, call.arguments
