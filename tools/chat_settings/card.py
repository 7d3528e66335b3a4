"""Cards for help, the welcome, a chat's settings and erased data."""

from dataclasses import replace
from typing import Any

from babel.units import format_unit

from domain.dialogue import ToolCall
from domain.language import Language
from tools.chat_settings.results import ChatSettings, Erased, Help
from views import actions, flex
from views.actions import Action
from views.menu import everyday_buttons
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


def welcome(bot_name: str, is_private: bool, words: Words) -> View:
    greeting = words(
        "Hi, I’m {name}! Ask me about the weather, the time or places to go. Try “Tokyo weather”.",
        name=bot_name,
    )
    hint = "" if is_private else _group_hint(bot_name, words)
    return View(words.sentences(greeting, hint), buttons=everyday_buttons(words))


def _group_hint(bot_name: str, words: Words) -> str:
    return words(
        "In a group I answer only when you mention me, reply to me or start with “{name}”.",
        name=bot_name,
    )


@present.register
def _help(result: Help, words: Words) -> View:
    examples = [
        ("🌤", words("Osaka weather tomorrow")),
        ("🕒", words("London time")),
        ("🏯", words("Kyoto sights")),
        ("📍", words("Share a location to see what is nearby")),
    ]
    if result.has_model:
        examples += [
            ("🧳", words("We’re in Osaka from Monday to Friday")),
            ("⏰", words("Send us the weather every day at 7:00")),
            ("💱", words("How much is 10,000 yen?")),
            ("📷", words("Send a voice note, or a photo of a menu")),
        ]
    rows = (
        flex.row(flex.text(icon, flex=0), flex.text(say), spacing="md") for icon, say in examples
    )
    staff = actions.tap(words("Talk to staff"), ToolCall.of("call_staff"))
    card = flex.bubble(
        flex.column(*rows, spacing="md"),
        None if result.is_private else flex.credit(_group_hint(result.bot_name, words)),
        header=flex.banner(result.bot_name, words("Things to try")),
        buttons=[
            flex.button(staff if result.has_staff else None),
            flex.button(_settings_button(words("Settings"), "show")),
        ],
    )
    summary = words("I can help with the weather, the time, places to go and your trip.")
    return View(summary, card, everyday_buttons(words)[:-1])


def _settings_button(label: str, action: str = "set", **change: Any) -> Action | None:
    return actions.tap(label, ToolCall.of("manage_settings", action=action, **change))


@present.register
def _settings(result: ChatSettings, words: Words) -> View:
    preferences = result.preferences
    chosen = preferences.chosen_language
    words = replace(words, language=chosen or words.language)
    is_celsius, is_listening = preferences.units == "celsius", bool(preferences.listening_until)
    kept = format_unit(result.history_days, "duration-day", format="0.###", locale=words.locale)
    values = {
        words("Language"): _NATIVE_NAMES[chosen] if chosen else words("Automatic"),
        words("Units"): "°C" if is_celsius else "°F",
        words("Home place"): preferences.home.title if preferences.home else words("Not set"),
        words("History kept"): kept,
    }
    other_units = "fahrenheit" if is_celsius else "celsius"
    switches = [
        _settings_button(words("Use {unit}", unit="°F" if is_celsius else "°C"), units=other_units)
    ]
    if preferences.pin:
        switches.append(_settings_button(words("Make here my home"), home="here"))
    if not result.is_private:
        label = words("Stop listening") if is_listening else words("Listen for 24 hours")
        switches.append(_settings_button(label, listen=not is_listening))
    rows = (
        flex.row(flex.text(name, color=flex.MUTED), flex.text(value, align="end", weight="bold"))
        for name, value in values.items()
    )
    erase = _settings_button(words("Delete my data"), "delete_data")
    card = flex.bubble(
        flex.column(*rows, spacing="md"),
        # Operators need this ID to list staff and light users, and LINE does not show it.
        flex.credit(f"ID {result.user_id}") if result.is_private and result.user_id else None,
        header=flex.banner(words("Settings")),
        buttons=[*map(flex.button, switches), flex.button(erase, color=flex.RED)],
    )
    languages = [_settings_button(name, language=tag) for tag, name in _NATIVE_NAMES.items()]
    listening = words(
        "👂 For now I keep this group’s last 30 minutes of messages, to follow the conversation."
    )
    return View(
        words("Settings saved.")
        if result.was_changed
        else words("These are this chat’s settings."),
        card,
        [_settings_button(words("Automatic"), language="auto"), *languages],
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
