"""Runs one turn's tool calls for the model, each only once, and words their results for it."""

import json
from collections.abc import Sequence
from dataclasses import replace

from domain.dialogue import (
    CARD_IS_ENOUGH,
    Message,
    ModelMessage,
    ToolCall,
    ToolMessage,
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
from tools.runner import ToolRunner

MAX_RESULT_LENGTH = 8000
# A service that is down, or a change that awaits a tap, stays so whatever the model does next.
CORRECTABLE = (BadArguments, UnknownPlace, AmbiguousPlace, LocationNeeded, NothingFound)


class TurnCalls:
    def __init__(self, runner: ToolRunner, guesses: Sequence[Outcome]) -> None:
        self._runner = runner
        self._toolbox = runner.toolbox
        self._known = {identity_of(guess.call): guess for guess in guesses}
        self._ids: set[str] = set()

    def run(self, calls: Sequence[ToolCall]) -> list[Outcome]:
        """Return each call's outcome, reusing those already fetched in this turn."""
        identities = [identity_of(call) for call in calls]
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
            self._known = {k: each for k, each in known if not isinstance(each.result, CORRECTABLE)}
        return outcomes

    def with_ids(self, calls: Sequence[ToolCall]) -> tuple[ToolCall, ...]:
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


def as_messages(message: ModelMessage, outcomes: Sequence[Outcome]) -> list[Message]:
    """Return the model's calls and their results, as it will read them."""
    return [message, *map(ToolMessage, message.calls, map(_content, outcomes))]


def _content(outcome: Outcome) -> str:
    # Given `{}`, a model makes things up.
    content = compact_json(outcome.result.facts() or NothingFound().facts())
    if len(content) <= MAX_RESULT_LENGTH:
        return content
    # Half, because escaping can double it.
    return compact_json({"status": "cut_short", "start": content[: MAX_RESULT_LENGTH // 2 - 50]})


def identity_of(call: ToolCall) -> tuple[str, str]:
    """Return a key that is equal for calls that ask for the same result."""
    try:
        return call.name, json.dumps(call.parse() | {CARD_IS_ENOUGH: True}, sort_keys=True)
    except ValueError:
        return call.name, call.arguments
