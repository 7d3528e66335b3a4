"""Runs a turn's tool calls in parallel, within the deadline, making each change only once."""

import contextvars
import logging
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, field, replace
from functools import partial

from domain.clock import Deadline
from domain.dialogue import ToolCall
from domain.results import (
    BadArguments,
    NeedsTap,
    NotAllowed,
    Outcome,
    ToolError,
    ToolResult,
    Unavailable,
)
from store.database import DATABASE_FAULTS, retry_while_down
from tools.context import ToolContext
from tools.sources import sources_of
from tools.tool import Arguments, Tool
from tools.toolbox import Toolbox

TOOL_SECONDS = 9.0
MAX_CALLS_AT_ONCE = 8
# Tools stop this long before the runner gives up on them, so their own fallbacks still count.
_GRACE_SECONDS = 0.15

log = logging.getLogger(__name__)


@dataclass
class RunningCalls:
    deadline: Deadline
    futures: list[tuple[ToolCall, Future[Outcome]]] = field(default_factory=list)

    def finished_within(self, seconds: float) -> list[Outcome]:
        wait([future for _, future in self.futures], self.deadline.within(seconds).remaining)
        return [future.result() for _, future in self.futures if future.done()]

    def outcomes(self) -> list[Outcome]:
        return [self._outcome(call, future) for call, future in self.futures]

    def _outcome(self, call: ToolCall, future: Future[Outcome]) -> Outcome:
        try:
            return future.result(self.deadline.remaining)
        except TimeoutError:
            log.warning("tool timed out", extra={"tool": call.name})
            return Outcome(call, Unavailable(call.name, "too slow"), TOOL_SECONDS)


class ToolRunner:
    """Runs the tool calls of a single turn."""

    def __init__(
        self,
        toolbox: Toolbox,
        context: ToolContext,
        *,
        has_outside_text: bool = False,
        has_earlier_outside_text: bool = False,
        is_confirmed: bool = False,
    ) -> None:
        self._has_outside_text = has_outside_text
        self._has_earlier_outside_text = has_earlier_outside_text
        self.toolbox = toolbox
        self._context = context
        self._is_confirmed = is_confirmed
        self._changes: Counter[str] = Counter()

    def start(self, calls: Sequence[ToolCall], longest_wait: float = TOOL_SECONDS) -> RunningCalls:
        """Start the calls, waiting only for those that are urgent or change something.

        A call that finds no free thread runs on this one, for at most `longest_wait` seconds.
        """
        deadline = self._context.deadline.within(TOOL_SECONDS)
        running = RunningCalls(Deadline(deadline.monotonic_end + _GRACE_SECONDS))
        for call in calls:
            run: Callable[[Deadline], Outcome] = partial(
                contextvars.copy_context().run, partial(self._run, call)
            )
            future = None if self.toolbox.is_urgent(call) else self.toolbox.submit(run, deadline)
            if future is None:  # Rather than queue behind calls that may be hanging.
                future = Future()
                future.set_result(run(deadline.within(longest_wait)))
            running.futures.append((call, future))
            if self.toolbox.changes(call):
                # Changes keep the order they were asked in: "clear the list, then add hats".
                wait([future], deadline.remaining)
        return running

    def run(self, calls: Sequence[ToolCall]) -> list[Outcome]:
        """Return one outcome for each call, in order. Never raises."""
        outcomes = self.start(calls[:MAX_CALLS_AT_ONCE]).outcomes()
        too_many = BadArguments(f"At most {MAX_CALLS_AT_ONCE} calls run at once.")
        outcomes += [Outcome(call, too_many) for call in calls[MAX_CALLS_AT_ONCE:]]
        self.note_read(outcomes)
        return outcomes

    def note_read(self, outcomes: Iterable[Outcome]) -> None:
        """Record that the model will read these, so that changes after outside text need a tap."""
        self._has_outside_text |= self.toolbox.has_outside_text(outcomes)

    def _find(self, call: ToolCall) -> Tool:
        tool = self.toolbox.tools.get(call.name)
        # Only a model's calls have ids.
        if tool is None or (call.id and not tool.is_offered):
            names = ", ".join(spec.name for spec in self.toolbox.specs)
            raise BadArguments(f"There is no such tool. The tools are: {names}.")
        if tool.is_for_staff and not self._context.is_staff:
            raise NotAllowed("Only staff can do that, in a private chat.")
        return tool

    def _run(self, call: ToolCall, deadline: Deadline) -> Outcome:
        started = time.monotonic()
        result: ToolResult | ToolError
        try:
            tool = self._find(call)
            result = self._call(tool, call, deadline)
            result.facts()  # Here, so that a fault in it costs one call and not the turn.
        except Unavailable as error:
            log.warning("service failed", extra={"service": error.service, "cause": error.reason})
            result = error
        except ToolError as error:
            result = error
        except DATABASE_FAULTS as error:
            log.error("database error", extra={"tool": call.name, "cause": type(error).__name__})
            result = Unavailable("database", type(error).__name__)
        except Exception:
            log.exception("tool crashed", extra={"tool": call.name})
            result = Unavailable(call.name, "crashed")
        is_stateful = self.toolbox.changes(call) or self.toolbox.reads_state(call)
        return Outcome(call, result, time.monotonic() - started, is_stateful)

    def _call(self, tool: Tool, call: ToolCall, deadline: Deadline) -> ToolResult:
        arguments = tool.parse(call.arguments)
        context = replace(self._context, deadline=deadline)
        if not tool.changes(arguments):
            return tool.run(context, arguments)
        if self._needs_tap(tool, arguments):
            lines = tool.describe(context, arguments) if tool.describe else None
            raise NeedsTap(tool.title_for(arguments), lines)
        if not deadline.remaining:
            raise Unavailable(tool.spec.name, "no time left")
        sources = retry_while_down(lambda: sources_of(call, context), deadline.remaining)
        return self._change(tool, arguments, replace(context, sources=sources))

    def _needs_tap(self, tool: Tool, arguments: Arguments) -> bool:
        may_be_planted = self._has_outside_text or (
            self._has_earlier_outside_text and not tool.is_undoable(arguments)
        )
        return not self._is_confirmed and (may_be_planted or tool.needs_tap(arguments))

    def _change(self, tool: Tool, arguments: Arguments, context: ToolContext) -> ToolResult:
        name, store, chat = tool.spec.name, context.store, context.chat
        # Keyed by position, not arguments: after a crash the model may word the call anew.
        self._changes[name] += 1
        key = f"{name}:{self._changes[name]}"
        if earlier := retry_while_down(
            lambda: store.effects.claim(context.event_id, key), context.deadline.remaining
        ):
            return earlier
        try:
            result = tool.run(context, arguments)
        except (ToolError, *DATABASE_FAULTS):
            self._changes[name] -= 1
            retry_while_down(lambda: store.effects.release(context.event_id, key))
            raise
        if result.is_certain():
            retry_while_down(lambda: store.effects.finish(context.event_id, key))
        # The turn's next call may build on this one: a trip, then its briefing.
        preferences, _turns = retry_while_down(lambda: store.chats.load(chat.id))
        self._context = replace(self._context, chat=replace(chat, preferences=preferences))
        return result
