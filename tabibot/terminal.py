"""`tabibot chat`: the answer streams as it comes, and buttons are numbered."""

import sys
import unicodedata

import click

from domain.events import LineMessage
from runtime.local_session import LocalSession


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
        streamed: list[str] = []

        def show(piece: str) -> None:
            streamed.append(piece)
            click.echo(_printable(piece), nl=False)

        data = self._buttons.get(unicodedata.normalize("NFKC", message))
        response = self._session.tap(data) if data else self._session.say(message, show)
        if streamed:
            click.echo()
        messages = response.outbox.messages
        said = [each["text"] for each in messages if each["type"] == "text"]
        has_streamed_it = streamed and not response.report.fault
        for text in response.added_by_code if has_streamed_it else said:
            click.echo(_printable(text))
        self._offer_buttons(messages[-1])

    def _offer_buttons(self, message: LineMessage) -> None:
        actions = [item["action"] for item in message.get("quickReply", {}).get("items", ())]
        taps = list(enumerate((each for each in actions if each["type"] == "postback"), 1))
        self._buttons = {str(number): action["data"] for number, action in taps}
        if taps:
            labels = "  ".join(f"[{number}] {action['label']}" for number, action in taps)
            click.secho(_printable(labels), dim=True)


def _printable(text: str) -> str:
    """Remove control characters, which a terminal would obey."""
    return "".join(each for each in text if each in "\n\t" or unicodedata.category(each) != "Cc")
