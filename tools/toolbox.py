"""The tools that this process offers, and the threads that run them."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

from domain.dialogue import ToolCall, ToolSpec
from domain.results import BadArguments, Outcome
from tools.tool import Occasion, Tool

TOOL_THREADS = 48


class Toolbox:
    def __init__(self, tools: Iterable[Tool]) -> None:
        self.tools: Mapping[str, Tool] = {}
        self.pool = ThreadPoolExecutor(TOOL_THREADS, "tool")
        self._lock = threading.Lock()
        self.add(tools)

    def add(self, tools: Iterable[Tool]) -> None:
        """Add tools. Safe while turns are under way, since a slow plugin's tools join late."""
        with self._lock:
            self.tools = {**self.tools, **{tool.spec.name: tool for tool in tools}}

    @property
    def specs(self) -> Sequence[ToolSpec]:
        """The tools that the model is offered."""
        return self.specs_for(is_staff=False)

    def specs_for(self, is_staff: bool) -> Sequence[ToolSpec]:
        offered = (tool for tool in self.tools.values() if tool.is_offered)
        return [tool.spec for tool in offered if is_staff or not tool.is_for_staff]

    def recognise(self, message: str) -> ToolCall | None:
        """Return the call of a tool that answers this whole message by itself."""
        for name, tool in self.tools.items():
            if (arguments := tool.recognises(message)) is not None:
                return ToolCall.of(name, **arguments)
        return None

    def default_call(self, occasion: Occasion) -> ToolCall:
        """Return the call that answers a pin or a mention with no question."""
        return next(
            ToolCall(name) for name, tool in self.tools.items() if tool.default_for == occasion
        )

    def is_urgent(self, call: ToolCall) -> bool:
        return call.name in self.tools and self.tools[call.name].is_urgent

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
