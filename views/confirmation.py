"""The Confirm card, which shows exactly what a change would do, and the replies to its taps."""

from collections.abc import Iterator, Sequence
from typing import Any

from domain.dialogue import ToolCall
from domain.taps import CANCEL, CONFIRM
from views import actions, flex
from views.text import split
from views.view import View
from views.wording import Words

# Emoji labels need no translation. A plugin's arguments keep their own names.
_EMOJI = {
    **dict.fromkeys(("items", "text", "reason"), "📝"),
    **dict.fromkeys(("location", "stays"), "📍"),
    **{"last_day": "🏁", "day": "📅", "time": "🕒", "party": "👥", "list_name": "📋", "id": "#"},
    **{"home": "🏠", "language": "💬", "units": "🌡", "listen": "👂", "light": "💡", "state": "🔌"},
}
_LINE_UNITS = 900


def confirmation(held: Sequence[tuple[ToolCall, str]], key: str, words: Words) -> View:
    question = words("Nothing has changed yet. Shall I go ahead?")
    confirm = actions.tap(words("Confirm"), ToolCall.of(CONFIRM, key=key))
    cancel = actions.tap(words("Cancel"), ToolCall.of(CANCEL, key=key))
    card = flex.bubble(
        *(line for call, title in held for line in _describe(call, title, words)),
        header=flex.banner(words("Please confirm"), color=flex.AMBER),
        buttons=[
            flex.button(confirm, "primary", flex.AMBER),
            flex.button(cancel, color=flex.MUTED),
        ],
    )
    # No quick replies: Confirm must never show without what it confirms.
    return View(notice=question, card=card)


def _describe(call: ToolCall, title: str, words: Words) -> Iterator[flex.Component | None]:
    yield flex.text(words(title) if title else call.name, weight="bold")
    for name, value in call.values.items():
        if value not in (None, "", []) and not (title and name == "action"):
            label = _EMOJI[name] if title and name in _EMOJI else f"{name}:"
            yield from map(flex.text, split(f"{label} {_plain(value)}", _LINE_UNITS))


def _plain(value: Any) -> str:
    if isinstance(value, dict):
        return " ".join(_plain(item) for item in value.values() if item is not None)
    return ", ".join(map(_plain, value)) if isinstance(value, list) else str(value)


def expired(words: Words) -> View:
    return View(words("That button has expired, so nothing was changed. Please ask again."))


def not_yours(words: Words) -> View:
    return View(words("Only the person who asked can confirm or cancel that."))


def cancelled(words: Words) -> View:
    return View(words("Cancelled. Nothing was changed."))


def too_late(words: Words) -> View:
    return View(words("That was already confirmed, so the change stands."))
