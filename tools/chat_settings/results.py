"""Results about the bot itself: help, a chat's settings, erasure."""

from dataclasses import dataclass

from domain.chat import Preferences
from domain.results import Facts, ToolResult


@dataclass(frozen=True)
class Help(ToolResult):
    bot_name: str
    is_private: bool
    has_model: bool
    has_staff: bool

    def facts(self) -> Facts:
        return {"status": "help shown"}


@dataclass(frozen=True)
class ChatSettings(ToolResult):
    preferences: Preferences
    is_private: bool
    user_id: str | None
    history_days: float
    was_changed: bool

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
