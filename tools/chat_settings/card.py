"""Cards for a chat's settings and erased data."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from babel.units import format_unit

from domain.chat import Preferences
from domain.dialogue import ToolCall
from domain.language import Language
from tools.chat_settings.results import ChatSettings, Erased
from views import actions, flex
from views.actions import Action
from views.view import View, present
from views.wording import Words

_NATIVE_NAMES: dict[Language, str] = {
    "zh-TW": "繁體中文",
    "zh-CN": "简体中文",
    "ja": "日本語",
    "th": "ไทย",
    "en": "English",
    "ru": "Русский",
}


def settings_button(label: str, action: str = "set", **change: Any) -> Action | None:
    return actions.tap(label, ToolCall.of("manage_settings", action=action, **change))


def _values(preferences: Preferences, words: Words) -> dict[str, tuple[str, str]]:
    """Return the label and the value to show for each preference."""
    chosen, home = preferences.chosen_language, preferences.home
    return {
        "chosen_language": (
            words("Language"),
            _NATIVE_NAMES[chosen] if chosen else words("Automatic"),
        ),
        "units": (words("Units"), "°C" if preferences.units == "celsius" else "°F"),
        "home": (words("Home place"), home.title if home else words("Not set")),
    }


def change_lines(preferences: Preferences, changed: Iterable[str], words: Words) -> list[str]:
    """Say what the changed preferences now are."""
    lines = {
        name: words("{setting}: {value}", setting=label, value=value)
        for name, (label, value) in _values(preferences, words).items()
    }
    is_listening = bool(preferences.listening_until)
    lines["listening_until"] = (
        words("Listen for 24 hours") if is_listening else words("Stop listening")
    )
    return [lines[name] for name in changed]


@present.register
def _settings(result: ChatSettings, words: Words) -> View:
    preferences = result.preferences
    chosen = preferences.chosen_language
    words = replace(words, language=chosen or words.language)
    is_celsius, is_listening = preferences.units == "celsius", bool(preferences.listening_until)
    kept = format_unit(result.history_days, "duration-day", format="0.###", locale=words.locale)
    values = _values(preferences, words) | {"history": (words("History kept"), kept)}
    if not result.has_chosen_units:
        values["units"] = words("Units"), words("{unit} (default)", unit=values["units"][1])
    other_units = "fahrenheit" if is_celsius else "celsius"
    switches = [
        settings_button(words("Use {unit}", unit="°F" if is_celsius else "°C"), units=other_units)
    ]
    if preferences.pin:
        switches.append(settings_button(words("Make here my home"), home="here"))
    if not result.is_private:
        label = words("Stop listening") if is_listening else words("Listen for 24 hours")
        switches.append(settings_button(label, listen=not is_listening))
    rows = (
        flex.row(flex.text(name, color=flex.MUTED), flex.text(value, align="end", weight="bold"))
        for name, value in values.values()
    )
    erase = settings_button(words("Delete my data"), "delete_data")
    card = flex.bubble(
        flex.column(*rows, spacing="md"),
        # Operators need this ID to list staff and light users, and LINE does not show it.
        flex.credit(f"ID {result.user_id}") if result.is_private and result.user_id else None,
        header=flex.banner(words("Settings")),
        buttons=[*map(flex.button, switches), flex.button(erase, color=flex.RED)],
    )
    languages = [settings_button(name, language=tag) for tag, name in _NATIVE_NAMES.items()]
    listening = words(
        "👂 For now I keep this group’s last 30 minutes of messages, to follow the conversation."
    )
    saved = "\n".join([words("Settings saved."), *change_lines(preferences, result.changed, words)])
    return View(
        saved if result.changed else words("These are this chat’s settings."),
        card,
        [settings_button(words("Automatic"), language="auto"), *languages],
        notice=listening if is_listening else "",
    )


@present.register
def _erased(result: Erased, words: Words) -> View:
    return View(
        words(
            "I have erased everything I held about this chat. I cannot delete the messages in "
            "LINE itself, or what the AI provider keeps under its own policy."
        )
    )
