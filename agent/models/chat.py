"""Chat Completions with `tools`: OpenAI's smaller models, and every compatible server."""

from typing import Any

from agent.models import wire
from agent.models.dialect import Dialect
from agent.models.errors import RequestFailed
from agent.models.wire import Completion, Json
from domain.dialogue import Message, ModelMessage, Prompt, ToolMessage

PATH = "/chat/completions"


def request(prompt: Prompt, dialect: Dialect) -> Json:
    fixed = wire.text_content(prompt.instructions, "text", dialect.has_breakpoints)
    messages = [_encode(*each, dialect) for each in wire.marked_messages(prompt, dialect)]
    tools = [{"type": "function", "function": each} for each in wire.declarations(prompt, dialect)]
    forced = {"type": "function", "function": {"name": prompt.tool_choice}}
    return wire.shared_parameters(prompt, dialect) | dialect.sendable(
        tools=tools or None,
        messages=[{"role": "system", "content": fixed}, *messages],
        tool_choice=wire.tool_choice(prompt, dialect, forced),
        reasoning_effort=dialect.effort,
        **{dialect.cap_name: dialect.output_cap},
    )


def _encode(message: Message, is_marked: bool, dialect: Dialect) -> Json:
    if isinstance(message, ToolMessage):
        return {"role": "tool", "tool_call_id": message.call.id, "content": message.content}
    if isinstance(message, ModelMessage):
        blank = {"reasoning_content": ""} if dialect.wants_reasoning else {}
        return blank | _as_received(message)
    if not message.image:
        return {"role": "user", "content": wire.text_content(message.text, "text", is_marked)}
    image = {"type": "image_url", "image_url": {"url": wire.data_url(message.image)}}
    return {"role": "user", "content": [{"type": "text", "text": message.text}, image]}


def _as_received(message: ModelMessage) -> Json:
    """Encode a model message with its original fields, which Gemini and others need back."""
    raw = message.raw if isinstance(message.raw, dict) else {}
    received = raw.get("tool_calls") or [{}] * len(message.calls)
    calls = [
        {key: value for key, value in theirs.items() if key != "index" and value is not None}
        | {"id": call.id, "type": "function"}
        | {"function": {"name": call.name, "arguments": call.arguments}}
        for theirs, call in zip(received, map(wire.replayable, message.calls), strict=False)
    ]
    fields = {**raw, "role": "assistant", "content": message.text, "tool_calls": calls}
    return {key: value for key, value in fields.items() if value not in (None, [])}


def read(reply: Json) -> Completion:
    choice = reply["choices"][0]
    raw, finish = choice["message"], choice.get("finish_reason")
    if finish == "error":
        raise RequestFailed(200, choice)
    calls = (
        wire.call_from(call["function"], call.get("id")) for call in raw.get("tool_calls") or ()
    )
    return Completion(
        ModelMessage(_text_of(raw), tuple(calls), raw),
        wire.tokens_in(reply, "prompt", "completion"),
        is_cut_off=finish == "length",
        is_filtered=finish == "content_filter",
    )


def _text_of(message: Json) -> str:
    content: Any = message.get("content") or message.get("refusal") or ""
    return content if isinstance(content, str) else "".join(p.get("text", "") for p in content)
