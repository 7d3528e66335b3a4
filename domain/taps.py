"""Encodes a tool call as a button's postback data, so that a tap needs no model."""

from domain.dialogue import ToolCall

MAX_POSTBACK_UNITS = 300
CONFIRM = "confirm"
CANCEL = "cancel"
UNDO = "undo"
STORED = "stored"
"""Stands for a call that is too long to fit in the button itself."""
MISSED = "missed"


def encode_tap(call: ToolCall) -> str:
    return f"{call.name} {call.arguments}"


def decode_tap(data: str) -> ToolCall:
    name, _, arguments = data.partition(" ")
    return ToolCall(name, arguments or "{}")
