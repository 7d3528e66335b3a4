"""Results about the bot itself: help, a chat's settings, erasure."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.chat import Preferences
from domain.results import Facts, ToolResult


@dataclass(frozen=True)
class Help(ToolResult):
    bot_name: str
    is_private: bool
    has_model: bool
    has_staff: bool
    has_location: bool = False
    is_for_staff: bool = False
    greeting: str = ""
    suggestions: Sequence[str] = ()

    def facts(self) -> Facts:
        return {"status": "help shown"}


@dataclass(frozen=True)
class ChatSettings(ToolResult):
    preferences: Preferences
    is_private: bool
    user_id: str | None
    history_days: float
    changed: Sequence[str] = ()
    """The names of the preferences that were just set."""
    has_chosen_units: bool = False

    def facts(self) -> Facts:
        preferences = self.preferences
        return {
            "language": preferences.chosen_language or "follows each message",
            "units": preferences.units,
            "home": preferences.home.title if preferences.home else None,
            "listening_to_group": preferences.listening_until is not None,
            "history_kept_days": self.history_days,
        }


@dataclass(frozen=True)
class Erased(ToolResult):
    def facts(self) -> Facts:
        return {"status": "erased"}

    def leaves_no_trace(self) -> bool:
        return True
