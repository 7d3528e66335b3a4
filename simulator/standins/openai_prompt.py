"""A request to the OpenAI stand-in, in one form whichever API carried it."""

import base64
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from domain.dialogue import (
    Media,
    Message,
    ModelMessage,
    ToolCall,
    ToolMessage,
    UserMessage,
    compact_json,
)

Json = Mapping[str, Any]
SYSTEM_ROLES = ("system", "developer")


@dataclass(frozen=True)
class SeenPrompt:
    api: Literal["chat", "responses", "prompted"]
    instructions: str
    tools: tuple[str, ...]
    tool_choice: str
    messages: tuple[Message, ...]
    body: Json = field(repr=False)

    @property
    def user_text(self) -> str:
        """The latest user message."""
        return next((m.text for m in reversed(self.messages) if isinstance(m, UserMessage)), "")

    @property
    def image(self) -> Media | None:
        images = (m.image for m in self.messages if isinstance(m, UserMessage) and m.image)
        return next(images, None)

    @property
    def tool_results(self) -> list[Any]:
        """The results since the latest user message, parsed where they are JSON."""
        results: list[Any] = []
        for message in self.messages:
            if isinstance(message, UserMessage):
                results.clear()
            elif isinstance(message, ToolMessage):
                results.append(_json_or_text(message.content))
        return results


def items_of(body: Json) -> list[Json]:
    """Return the Chat messages or Responses input items, with any `instructions` first."""
    items = body.get("messages", body.get("input", []))
    items = [{"role": "user", "content": items}] if isinstance(items, str) else items
    first = [{"role": "system", "content": body["instructions"]}] if "instructions" in body else []
    return [*first, *items]


def parts_of(item: Json) -> list[Json]:
    content = item.get("content") or item.get("output") or []
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def functions_of(body: Json) -> list[Json]:
    return [tool.get("function", tool) for tool in body.get("tools", ())]


def reply_format(body: Json) -> Json:
    """Return the name, schema and strictness of the JSON-schema reply asked for, if any."""
    shape: Any = body.get("response_format") or body.get("text", {}).get("format") or {}
    return dict(shape.get("json_schema", shape)) if shape.get("type") == "json_schema" else {}


def calls_of(item: Json) -> list[ToolCall]:
    if item.get("type") == "function_call":
        return [ToolCall(item["name"], item["arguments"], item["call_id"])]
    return [
        ToolCall(call["function"]["name"], call["function"]["arguments"], call["id"])
        for call in item.get("tool_calls") or ()
    ]


def answered_id(item: Json) -> str | None:
    """Return the ID of the call that this item answers, if it is a tool result."""
    if item.get("type") == "function_call_output":
        return str(item["call_id"])
    return str(item["tool_call_id"]) if item.get("role") == "tool" else None


def read_prompt(body: Json) -> SeenPrompt:
    items = items_of(body)
    instructions = "\n".join(_text(item) for item in items if item.get("role") in SYSTEM_ROLES)
    messages = tuple(_messages(items))
    if actions := reply_format(body).get("schema", {}).get("properties", {}).get("action"):
        names = [each["properties"]["tool"]["enum"][0] for each in actions["anyOf"]]
        tools = tuple(name for name in names if name != "answer")
        choice = tools[0] if "answer" not in names else "auto" if tools else "none"
        return SeenPrompt("prompted", instructions, tools, choice, _unwrap(messages), body)
    chosen = body.get("tool_choice", "auto")
    return SeenPrompt(
        "chat" if "messages" in body else "responses",
        instructions,
        tuple(function["name"] for function in functions_of(body)),
        chosen if isinstance(chosen, str) else chosen.get("function", chosen)["name"],
        messages,
        body,
    )


def _messages(items: list[Json]) -> Iterator[Message]:
    made: dict[str, ToolCall] = {}
    for item in items:
        calls = calls_of(item)
        made |= {call.id: call for call in calls}
        if (call_id := answered_id(item)) is not None:
            yield ToolMessage(made[call_id], _text(item))
        elif calls or item.get("role") == "assistant":
            yield ModelMessage(_text(item), tuple(calls))
        elif item.get("role") == "user":
            yield UserMessage(_text(item), _image(item))


def _unwrap(messages: tuple[Message, ...]) -> tuple[Message, ...]:
    """Turn the prompted style's JSON text back into calls, answers and tool results."""
    plain: list[Message] = []
    for message in messages:
        last = plain[-1] if plain else None
        if isinstance(message, ModelMessage):
            action = json.loads(message.text)["action"]
            call = ToolCall(action["tool"], compact_json(action["arguments"]))
            is_answer = call.name == "answer"
            message = ModelMessage(*(action["arguments"]["text"],) if is_answer else ("", (call,)))
        elif isinstance(message, UserMessage) and isinstance(last, ModelMessage) and last.calls:
            message = ToolMessage(last.calls[0], message.text.splitlines()[1])
        plain.append(message)
    return tuple(plain)


def _text(item: Json) -> str:
    return "".join(part.get("text", "") for part in parts_of(item))


def _image(item: Json) -> Media | None:
    for part in parts_of(item):
        if address := part.get("image_url"):
            url = address if isinstance(address, str) else address["url"]
            kind, data = url.removeprefix("data:").split(";base64,")
            return Media(base64.b64decode(data, validate=True), kind)
    return None


def _json_or_text(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text
