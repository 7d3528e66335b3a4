"""Whole conversations: the messages in CONTRACT_DATA, joined to our script for the model."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from benchmarks.speed.cases import Case, data_folder, pin_case
from benchmarks.speed.towns import known_town
from domain.taps import decode_tap

_MENTION = "@bot "


@dataclass(frozen=True)
class Conversation:
    before: list[Case]
    """Sent first to set the scene, and not measured."""
    turns: list[Case]


@cache
def conversations() -> list[Conversation]:
    """Return every conversation, as a private chat with typed messages and pins."""
    folder = data_folder()
    assert folder, "CONTRACT_DATA is not set."
    page = (folder / "conversations.md").read_text("utf-8")
    script = tomllib.loads(Path(__file__).with_name("conversations.toml").read_text("utf-8"))
    turns = {
        number: [
            _case(text, turn, script[number]["language"])
            for text, turn in zip(_messages(line), script[number]["turns"], strict=True)
        ]
        for number, line in re.findall(r"^(\d+)\. (.+)", page, re.MULTILINE)
    }
    return [
        Conversation(turns.get(script[number].get("after"), [])[:1], cases)
        for number, cases in turns.items()
    ]


def _messages(line: str) -> list[str]:
    """Return a conversation's messages, blank for a pin. Of a group's, only those to the bot."""
    texts = re.findall(r"`([^`]+)`|\[pin at [^\]]+\]", line)
    return [text.removeprefix(_MENTION) for text in texts if text.startswith(_MENTION)] or texts


def _case(text: str, turn: dict[str, Any], language: str) -> Case:
    calls = tuple(map(decode_tap, turn.get("calls", ())))
    if not text:
        return pin_case(known_town(turn["pin"]), language, calls)
    about = tuple(map(known_town, turn.get("about", ())))
    is_advice, may_ask = turn.get("advice", False), turn.get("asks", False)
    return Case("conversation", language, text, calls, about, is_advice, may_ask)
