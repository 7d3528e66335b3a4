"""The tools that this process offers, and the threads that run them."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

from domain.clock import Deadline
from domain.dialogue import CARD_IS_ENOUGH, ToolCall, ToolSpec
from domain.results import BadArguments, Outcome
from tools.tool import Occasion, Tool, never

TOOL_THREADS = 24


class Toolbox:
    def __init__(self, tools: Iterable[Tool], lets_calls_end_turns: bool = True) -> None:
        self._lets_calls_end_turns = lets_calls_end_turns
        self.tools: Mapping[str, Tool] = {}
        self.pool = ThreadPoolExecutor(TOOL_THREADS, "tool")
        self._free_threads = threading.Semaphore(TOOL_THREADS)
        self._lock = threading.Lock()
        self.add(tools)

    def add(self, tools: Iterable[Tool]) -> None:
        """Add tools. Safe while turns are under way, since a slow plugin's tools join late."""
        with self._lock:
            self.tools = {**self.tools, **{tool.spec.name: tool for tool in tools}}
            self._offered = [(t, self._spec(t)) for t in self.tools.values() if t.is_offered]

    def submit(
        self, run: Callable[[Deadline], Outcome], deadline: Deadline
    ) -> Future[Outcome] | None:
        """Start a call on a thread of its own. Return None if none is free."""
        if not self._free_threads.acquire(blocking=False):
            return None
        future = self.pool.submit(run, deadline)
        future.add_done_callback(lambda _: self._free_threads.release())
        return future

    @property
    def specs(self) -> Sequence[ToolSpec]:
        """The tools that the model is offered."""
        return self.specs_for(is_staff=False)

    def specs_for(self, is_staff: bool) -> Sequence[ToolSpec]:
        return [spec for tool, spec in self._offered if is_staff or not tool.is_for_staff]

    def _spec(self, tool: Tool) -> ToolSpec:
        if tool.may_end_turn is never or not self._lets_calls_end_turns:
            return tool.spec
        schema = tool.spec.parameters
        properties = {**schema["properties"], CARD_IS_ENOUGH: {"type": "boolean"}}
        return replace(tool.spec, parameters={**schema, "properties": properties})

    def recognise(self, message: str, is_from_staff: bool) -> ToolCall | None:
        """Return the call of a tool that answers this whole message by itself."""
        for name, tool in self.tools.items():
            if (arguments := tool.recognises(message, is_from_staff)) is not None:
                return ToolCall.of(name, **arguments)
        return None

    def default_call(self, occasion: Occasion) -> ToolCall:
        """Return the call that answers a pin or a mention with no question."""
        return next(
            ToolCall(name) for name, tool in self.tools.items() if tool.default_for == occasion
        )

    def is_urgent(self, call: ToolCall) -> bool:
        return call.name in self.tools and self.tools[call.name].is_urgent

    def subject(self, call: ToolCall) -> str:
        """Return the name shared by calls that answer the same question."""
        tool = self.tools.get(call.name)
        return (tool and tool.subject) or call.name

    def reads_state(self, call: ToolCall) -> bool:
        """Whether the call only reads something that its own tool can change."""
        tool = self.tools.get(call.name)
        return bool(tool and tool.changes is not never and not self.changes(call))

    def is_lookup(self, call: ToolCall) -> bool:
        return call.name in self.tools and self.tools[call.name].is_lookup

    def is_a_step(self, call: ToolCall) -> bool:
        """Whether this is a lookup whose card is not an answer by itself."""
        return self.is_lookup(call) and self.tools[call.name].may_end_turn is never

    def ends_turn(self, call: ToolCall) -> bool:
        """Whether the model has said, and may say, that this call's card is the whole answer."""
        tool = self.tools.get(call.name)
        is_allowed = tool and self._lets_calls_end_turns and tool.may_end_turn(call.values)
        return bool(is_allowed and call.values.get(CARD_IS_ENOUGH) is True)

    def changes(self, call: ToolCall) -> bool:
        """Whether this is a valid call that changes something."""
        if (tool := self.tools.get(call.name)) is None:
            return False
        try:
            return tool.changes(tool.parse(call.arguments))
        except BadArguments:
            return False

    def is_undoable(self, outcome: Outcome) -> bool:
        """Whether this call made a change that an Undo button can take back."""
        if outcome.status != "ok" or not self.changes(outcome.call):
            return False
        tool = self.tools[outcome.call.name]
        return tool.is_undoable(tool.parse(outcome.call.arguments))

    def has_outside_text(self, outcomes: Iterable[Outcome]) -> bool:
        """Whether strangers wrote any of this. Errors count too, since a plugin words its own."""
        tools = (self.tools.get(outcome.call.name) for outcome in outcomes)
        return any(tool and tool.has_outside_text for tool in tools)
