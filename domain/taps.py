"""What a button carries back in a postback: a tool call, which runs with no model."""

from domain.dialogue import ToolCall

MAX_POSTBACK_UNITS = 300
CONFIRM = "confirm"
CANCEL = "cancel"


def encode_tap(call: ToolCall) -> str:
    return f"{call.name} {call.arguments}"


def decode_tap(data: str) -> ToolCall:
    name, _, arguments = data.partition(" ")
    return ToolCall(name, arguments or "{}")
