"""`tabibot chat`: prints each answer, numbers its buttons, and asks before a change."""

import sys
import unicodedata
from collections.abc import Iterator
from typing import Any

import click

from domain.events import LineMessage
from domain.taps import CANCEL, CONFIRM, decode_tap
from handlers.response import BotResponse
from runtime.local_session import LocalSession
from views.actions import Action
from views.flex import Component


class TerminalChat:
    def __init__(self, session: LocalSession) -> None:
        self._session = session
        self._buttons: dict[str, str] = {}

    def converse(self) -> None:
        is_interactive = sys.stdin.isatty()
        if is_interactive:
            click.echo("Ask something, or type a button's number. Ctrl-D ends the chat.")
        while True:
            try:
                line = input("> " if is_interactive else "")
            except (EOFError, KeyboardInterrupt):
                return
            if line.strip():
                self.answer(line.strip())

    def answer(self, message: str) -> None:
        data = self._buttons.get(unicodedata.normalize("NFKC", message))
        self._show(self._session.tap(data) if data else self._session.say(message))

    def _show(self, response: BotResponse) -> None:
        messages = response.outbox.messages
        for message in messages:
            if message["type"] == "text":
                click.echo(_printable(message["text"]))
        if card := next(filter(_taps_of_confirm_card, _parts(messages, "bubble")), None):
            self._ask_to_confirm(card)
        elif messages:
            self._offer_buttons(messages[-1])

    def _ask_to_confirm(self, card: Component) -> None:
        for line in _parts(card["body"], "text"):
            click.echo(f"  {_printable(line['text'])}")
        taps = _taps_of_confirm_card(card)
        try:
            is_confirmed = click.confirm(_printable(taps[CONFIRM]["label"]))
        except click.Abort:  # The input ended, which is not a yes.
            click.echo()
            is_confirmed = False
        self._show(self._session.tap(taps[CONFIRM if is_confirmed else CANCEL]["data"]))

    def _offer_buttons(self, message: LineMessage) -> None:
        actions = [item["action"] for item in message.get("quickReply", {}).get("items", ())]
        taps = list(enumerate((each for each in actions if each["type"] == "postback"), 1))
        self._buttons = {str(number): action["data"] for number, action in taps}
        if taps:
            labels = "  ".join(f"[{number}] {action['label']}" for number, action in taps)
            click.secho(_printable(labels), dim=True)


def _taps_of_confirm_card(bubble: Component) -> dict[str, Action]:
    """Return a Confirm card's buttons by what they do. Any other card gives none."""
    taps = {decode_tap(tap["data"]).name: tap for tap in _parts(bubble, "postback")}
    return taps if CONFIRM in taps else {}


def _parts(node: Any, kind: str) -> Iterator[Component]:
    """Yield every part of a message that has this type, at any depth."""
    if isinstance(node, dict):
        if node.get("type") == kind:
            yield node
        node = list(node.values())
    for child in node if isinstance(node, list | tuple) else ():
        yield from _parts(child, kind)


def _printable(text: str) -> str:
    """Remove control characters, which a terminal would obey."""
    return "".join(each for each in text if each in "\n\t" or unicodedata.category(each) != "Cc")
