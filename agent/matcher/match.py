"""What the matcher read in a message."""

from dataclasses import dataclass

from domain.dialogue import ToolCall


@dataclass(frozen=True)
class Match:
    calls: tuple[ToolCall, ...] = ()
    is_whole: bool = False
    """The calls are all that the message asks. Otherwise they are a guess for the model."""
    without_model: tuple[ToolCall, ...] = ()
    """What to run instead of a guess when there is no model, or it fails."""
    asks_for_live_data: bool = False
    """No true answer can be given without a tool, so the model must call one."""
