"""What a plugin says about its tools, and what they answer."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from domain.results import Facts, ToolError, ToolResult, Unavailable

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
    plugin: str
    text: str

    def facts(self) -> Facts:
        cut = {"note": "The rest was cut off."} if len(self.text) > MAX_RESULT_LENGTH else {}
        return {"result": self.text[:MAX_RESULT_LENGTH], **cut}


class PluginFailed(ToolError):
    """The plugin answered with an error."""

    status = "failed"

    def __init__(self, plugin: str, text: str) -> None:
        super().__init__(text[:MAX_RESULT_LENGTH])
        self.plugin = plugin


class NoAnswer(Unavailable):
    """A call was sent but not answered, so the plugin may have acted on it."""


@dataclass(frozen=True)
class UncertainChange(ToolResult):
    """A change that got no answer. It is not an error, since an error may be tried again."""

    plugin: str

    def is_certain(self) -> bool:
        return False

    def facts(self) -> Facts:
        return {"status": "no answer; it may have been done, so do not repeat it"}
