"""The Confirm card, which shows exactly what a change would do, and the replies to its taps."""

from collections.abc import Iterator, Sequence
from typing import Any

from domain.dialogue import CARD_IS_ENOUGH, ToolCall
from domain.results import NeedsTap
from domain.taps import CANCEL, CONFIRM, UNDO
from store.reverting import UndoResult
from views import actions, flex
from views.text import split
from views.view import View
from views.wording import Words

_LINE_UNITS = 900


def confirmation(held: Sequence[tuple[ToolCall, NeedsTap]], key: str, words: Words) -> View:
    question = words("Nothing has changed yet. Shall I go ahead?")
    confirm = actions.tap(words("Confirm"), ToolCall.of(CONFIRM, key=key))
    cancel = actions.tap(words("Cancel"), ToolCall.of(CANCEL, key=key))
    card = flex.bubble(
        *(line for call, change in held for line in _describe(call, change, words)),
        header=flex.banner(words("Please confirm"), color=flex.AMBER),
        buttons=[
            flex.button(confirm, "primary", flex.AMBER),
            flex.button(cancel, color=flex.MUTED),
        ],
    )
    # No quick replies: Confirm must never show without what it confirms.
    return View(notice=question, card=card)


def _describe(call: ToolCall, change: NeedsTap, words: Words) -> Iterator[flex.Component | None]:
    yield flex.text(words(change.title) if change.title else call.name, weight="bold")
    lines = change.lines
    if lines is None:
        hidden = (CARD_IS_ENOUGH, "action" if change.title else "")
        shown = {name: value for name, value in call.values.items() if name not in hidden}
        lines = [
            f"{name}: {_plain(value)}" for name, value in shown.items() if value not in ("", [])
        ]
    for line in lines:
        yield from map(flex.text, split(line, _LINE_UNITS))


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


def undo_button(key: str, words: Words) -> View:
    """`key` is the id of the event that made the change."""
    return View(buttons=[actions.tap(words("↩️ Undo"), ToolCall.of(UNDO, key=key))])


def undone(result: UndoResult, words: Words) -> View:
    if result == "changed_since":
        return View(words("That has been changed again since, so I left it as it is."))
    return View(words("Undone.") if result == "undone" else words("There is nothing left to undo."))
