"""The buttons that work anywhere, with no model."""

from domain.dialogue import ToolCall
from views import actions
from views.actions import Action
from views.wording import Words


def location_button(words: Words) -> Action:
    return actions.share_location(words("📍 Share location"))


def emergency_button(words: Words) -> Action | None:
    return actions.tap(words("🆘 Emergency"), ToolCall.of("show_emergency"))


def everyday_buttons(words: Words) -> list[Action | None]:
    return [
        location_button(words),
        actions.tap(words("🌤 Weather"), ToolCall.of("get_current_weather", location="there")),
        actions.tap(words("🏯 Sights"), ToolCall.of("find_places", location="there")),
        emergency_button(words),
        actions.tap(words("❓ Help"), ToolCall.of("show_help")),
    ]


def nearby_buttons(words: Words) -> list[Action | None]:
    food = ToolCall.of("find_places", location="here", category="food")
    return [actions.tap(words("🍜 Food nearby"), food)]
