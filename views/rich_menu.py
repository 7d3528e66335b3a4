"""The menu under the chat. Its pictures are drawn by scripts/build_rich_menu.py."""

from pathlib import Path
from typing import Any

from domain.dialogue import ToolCall
from domain.language import Language
from views import actions
from views.wording import Words

COLUMNS, ROWS = 3, 2
TILE_WIDTH, TILE_HEIGHT = 600, 450


def menu_buttons(words: Words) -> dict[str, tuple[str, ToolCall]]:
    """Return each tile's label and call by the name of its icon, in reading order."""
    return {
        "weather": (words("Weather here"), ToolCall.of("get_current_weather", location="here")),
        "sights": (words("Sights"), ToolCall.of("find_places", location="there")),
        "trip": (words("My trip"), ToolCall.of("manage_trip", action="show")),
        "emergency": (words("Emergency"), ToolCall.of("show_emergency")),
        "settings": (words("Settings"), ToolCall.of("manage_settings", action="show")),
        "help": (words("Help"), ToolCall.of("show_help")),
    }


def rich_menu(words: Words) -> dict[str, Any]:
    """Build LINE's rich menu object. The caller adds its name."""
    areas = [
        {
            "bounds": {
                "x": position % COLUMNS * TILE_WIDTH,
                "y": position // COLUMNS * TILE_HEIGHT,
                "width": TILE_WIDTH,
                "height": TILE_HEIGHT,
            },
            "action": actions.tap(label, call),
        }
        for position, (label, call) in enumerate(menu_buttons(words).values())
    ]
    return {
        "size": {"width": COLUMNS * TILE_WIDTH, "height": ROWS * TILE_HEIGHT},
        "selected": True,
        "chatBarText": words("Open the menu"),
        "areas": areas,
    }


def picture_path(language: Language) -> Path:
    return Path(__file__).with_name("rich_menu_images") / f"{language}.png"
