"""Mistakes in the settings that leave each of them valid. Values are never printed."""

import os
from collections.abc import Iterator

from config.cleaning import clean_values
from config.settings import Settings
from config.spelling import misspelt, repeated, written_in_file
from tabibot.doctor.findings import Finding
from tabibot.line_setup import CONSOLE, SECRET_FORM, token_fault
from tools.tool import Tool

LINK = "Settings"


def check_spelling() -> Iterator[Finding]:
    in_file = written_in_file()
    in_environment = {name.upper(): value for name, value in os.environ.items() if value}
    for name, meant in misspelt(Settings.model_fields):
        yield Finding("warn", LINK, f"{name} is not a setting.", f"Did you mean {meant}?")
    for name in (name for name in repeated() if name.lower() in Settings.model_fields):
        text = f"{name} is in .env more than once, and only its last line counts."
        yield Finding("warn", LINK, text, "Keep one line.")
    for name in map(str.upper, Settings.model_fields):
        value = in_environment.get(name) or in_file.get(name, "")
        if in_file.get(name, value) != value and "${" not in in_file[name]:
            text = f"{name} is also set in the environment, so its line in .env is not used."
            yield Finding("warn", LINK, text, f"Run `unset {name}` if .env has the right one.")
        cleaned = clean_values({name.lower(): value}).get(name.lower())
        if value and cleaned not in (value, value.replace("\\n", "\n")):
            text = f"{name} has stray spaces, quotes or full-width letters, which the bot corrects."
            yield Finding("warn", LINK, text, "Paste the bare value.")


def check_settings(settings: Settings, tools: list[Tool]) -> Iterator[Finding]:
    cure = f"Copy the channel secret from {CONSOLE} > Basic settings."
    if not (secret := settings.line_channel_secret):
        yield Finding("FAULT", LINK, "LINE_CHANNEL_SECRET is not set.", cure)
    elif not (SECRET_FORM.fullmatch(secret.get_secret_value()) or token_fault(settings)):
        text = "LINE_CHANNEL_SECRET does not look like one: 32 characters of 0-9 and a-f."
        yield Finding("warn", LINK, text, cure)
    if not settings.contact_address:
        text = "CONTACT is not set, so Wikimedia allows 10 requests a minute instead of 200."
        yield Finding("warn", LINK, text, "Set CONTACT to your e-mail address or website.")
    yield from _tool_choice(settings, tools)


def _tool_choice(settings: Settings, tools: list[Tool]) -> Iterator[Finding]:
    if (choice := settings.tool_choice) == "auto":
        return
    is_plugin_tool = settings.plugins_file and "__" in choice
    if is_plugin_tool or choice in ("none", *(tool.spec.name for tool in tools)):
        text = f"TOOL_CHOICE is {choice}, so the model cannot choose its own tools."
        yield Finding("warn", LINK, text, "Remove it, unless you are testing.")
    else:
        text = "TOOL_CHOICE names no enabled tool, so the bot will not start."
        yield Finding("FAULT", LINK, text, "Remove it, or pick one from `tabibot tool`.")
