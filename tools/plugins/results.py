"""What a plugin says about its tools, and what they answer."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from domain.results import Facts, ToolResult, Unavailable

MAX_RESULT_LENGTH = 4000


@dataclass(frozen=True)
class RemoteTool:
    name: str
    description: str
    schema: Mapping[str, Any]
    is_read_only: bool
    is_destructive: bool


@dataclass(frozen=True)
class PluginAnswer(ToolResult):
    text: str
    is_error: bool = False

    def facts(self) -> Facts:
        cut = {"note": "The rest was cut off."} if len(self.text) > MAX_RESULT_LENGTH else {}
        return {"error" if self.is_error else "result": self.text[:MAX_RESULT_LENGTH], **cut}


class NoAnswer(Unavailable):
    """A call was sent but not answered, so the plugin may have acted on it."""
