"""One turn: the model calls tools, reads their results, and answers."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from agent.answer import Answer
from agent.models import GuessRefused
from domain.clock import Deadline
from domain.dialogue import (
    Message,
    Model,
    ModelError,
    ModelMessage,
    OnText,
    Prompt,
    ToolCall,
    ToolMessage,
    Usage,
    compact_json,
)
from domain.results import (
    AmbiguousPlace,
    BadArguments,
    LocationNeeded,
    NothingFound,
    Outcome,
    UnknownPlace,
)

MAX_ROUNDS = 5
MAX_RESULT_LENGTH = 8000

# A service that is down, or a change that awaits a tap, stays so whatever the model does next.
_CORRECTABLE = (BadArguments, UnknownPlace, AmbiguousPlace, LocationNeeded, NothingFound)
_EMPTY_CURE = (
    "If this is frequent, lower OPENAI_REASONING_EFFORT, or set OPENAI_API_STYLE=prompted "
    "for a model with no tool support."
)


class Runner(Protocol):
    """What the loop needs of `tools.runner.ToolRunner`."""

    def run(self, calls: Sequence[ToolCall]) -> list[Outcome]: ...

    def subject(self, call: ToolCall) -> str: ...

    def reads_state(self, call: ToolCall) -> bool: ...


def run_turn(
    model: Model,
    prompt: Prompt,
    runner: Runner,
    deadline: Deadline,
    guesses: Sequence[Outcome] = (),
    on_text: OnText | None = None,
) -> Answer:
    """Call the model and its tools until it answers. A ModelError is returned in the Answer.

    `guesses` go to the model as calls that it has already made.
    """
    turn = _Turn(model, prompt, runner, deadline, guesses, on_text)
    try:
        text = turn.answer()
    except ModelError as error:
        return Answer("fallback", turn.outcomes(guesses), "", turn.usage, error)
    outcomes = turn.outcomes(turn.handed_over)
    return Answer("guessed" if guesses else "model", outcomes, text, turn.usage)


class _Turn:
    def __init__(
        self,
        model: Model,
        prompt: Prompt,
        runner: Runner,
        deadline: Deadline,
        guesses: Sequence[Outcome],
        on_text: OnText | None,
    ) -> None:
        self.usage = Usage()
        self.handed_over = guesses if prompt.tool_choice == "auto" else ()
        self._model = model
        self._prompt = prompt
        self._runner = runner
        self._deadline = deadline
        self._on_text = on_text
        self._known = {_identity(guess.call): guess for guess in guesses}
        self._rounds: list[list[Outcome]] = []
        self._ids: set[str] = set()
        calls = self._with_ids([guess.call for guess in self.handed_over])
        self._guess_messages = (
            _exchange(ModelMessage(calls=calls), self.handed_over) if calls else []
        )
        self._messages: list[Message] = []

    def answer(self) -> str:
        choice = self._prompt.tool_choice
        while True:
            message = self._ask(choice)
            if choice == "none" or not message.calls:
                break
            message = replace(message, calls=self._with_ids(message.calls))
            outcomes = self._run(message.calls)
            # A model that only repeats itself will go on doing so until it is made to answer.
            is_stuck = outcomes in self._rounds
            self._rounds.append(outcomes)
            self._messages += _exchange(message, outcomes)
            choice = "none" if is_stuck or len(self._rounds) == MAX_ROUNDS - 1 else "auto"
        # Text beside a call announces work that will now not be done.
        if message.calls or not message.text.strip():
            raise ModelError("empty", _EMPTY_CURE)
        return message.text.strip()

    def outcomes(self, guesses: Sequence[Outcome]) -> tuple[Outcome, ...]:
        """Return the outcomes to show, without replaced guesses or failures corrected later."""
        chosen = {self._subject(outcome) for outcomes in self._rounds for outcome in outcomes}
        kept = [guess for guess in guesses if self._subject(guess) not in chosen]
        offered = {tool.name for tool in self._prompt.tools}
        for number, outcomes in enumerate(self._rounds, 1):
            later = {self._subject(o) for r in self._rounds[number:] for o in r if o.status == "ok"}
            for outcome in outcomes:
                is_redone = self._subject(outcome) in later or (
                    later and outcome.call.name not in offered
                )
                if not (is_redone and isinstance(outcome.result, _CORRECTABLE)):
                    kept.append(outcome)
        return tuple({_identity(outcome.call): outcome for outcome in kept}.values())

    def _subject(self, outcome: Outcome) -> str:
        return self._runner.subject(outcome.call)

    def _ask(self, choice: str) -> ModelMessage:
        messages = [*self._prompt.messages, *self._guess_messages, *self._messages]
        prompt = replace(self._prompt, messages=messages, tool_choice=choice)
        try:
            reply = self._model.complete(prompt, self._deadline, self._on_text)
        except GuessRefused as refusal:
            if not self._guess_messages:
                raise
            self._guess_messages, self.handed_over = [], ()
            message = self._ask(choice)
            refusal.confirm()
            return message
        self.usage += reply.usage
        return reply.message

    def _run(self, calls: Sequence[ToolCall]) -> list[Outcome]:
        """Return each call's outcome, reusing those already fetched in this turn."""
        identities = [_identity(call) for call in calls]
        fresh: dict[tuple[str, str], ToolCall] = {}
        for identity, call in zip(identities, calls, strict=True):
            # What a `show` finds may have been changed since, so it runs again, after the change.
            if self._runner.reads_state(call):
                fresh.pop(identity, None)
            elif identity in self._known:
                continue
            fresh.setdefault(identity, call)
        if fresh:
            self._known |= zip(fresh, self._runner.run(list(fresh.values())), strict=True)
        return [self._known[identity] for identity in identities]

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
    """Return a key that is equal for calls that differ only in order, spacing or nulls."""
    try:
        return call.name, json.dumps(call.parse(), sort_keys=True)
    except ValueError:
        return call.name, call.arguments
