"""Chat Completions with `tools`: OpenAI's smaller models, and every compatible server."""

import re
from collections.abc import Iterable
from typing import Any

from agent.models import wire
from agent.models.dialect import Dialect
from agent.models.errors import NoUsableReply, RequestFailed
from agent.models.wire import Completion, Json
from domain.dialogue import Message, ModelMessage, OnText, Prompt, ToolMessage

PATH = "/chat/completions"

_STREAMED_FIELDS = ("content", "refusal", "reasoning", "reasoning_content", "reasoning_details")
# Local servers with no reasoning parser leave the model's thoughts in its text.
_THOUGHTS = re.compile(r"\A\s*<think>.*?(</think>|\Z)", re.DOTALL)


def request(prompt: Prompt, dialect: Dialect, is_streamed: bool) -> Json:
    system = {"role": "system", "content": wire.fixed_content(prompt.instructions, "text", dialect)}
    tools = [{"type": "function", "function": each} for each in wire.declarations(prompt, dialect)]
    forced = {"type": "function", "function": {"name": prompt.tool_choice}}
    return wire.shared_parameters(prompt, dialect, is_streamed) | dialect.sendable(
        tools=tools or None,
        messages=[system, *(_encode(message, dialect) for message in prompt.messages)],
        tool_choice=wire.tool_choice(prompt, dialect, forced),
        reasoning_effort=dialect.effort,
        stream_options={"include_usage": True} if is_streamed else None,
        **{dialect.cap_name: dialect.output_cap},
    )


def _encode(message: Message, dialect: Dialect) -> Json:
    if isinstance(message, ToolMessage):
        return {"role": "tool", "tool_call_id": message.call.id, "content": message.content}
    if isinstance(message, ModelMessage):
        blank = {"reasoning_content": ""} if dialect.wants_reasoning else {}
        return blank | _as_received(message)
    if not message.image:
        return {"role": "user", "content": message.text}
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


def join(events: Iterable[Json], on_text: OnText) -> Json:
    message: Json = {}
    calls: list[Json] = []
    finish = usage = None
    for event in events:
        usage = event.get("usage") or usage
        for choice in event.get("choices") or ():
            finish = choice.get("finish_reason") or finish
            delta = dict(choice.get("delta") or {})
            for piece in delta.pop("tool_calls", None) or ():
                _add_piece(calls, piece)
            _merge(message, delta, _STREAMED_FIELDS)
            if text := _text_of(delta):
                on_text(text)
    if not finish:
        raise NoUsableReply("The reply broke off.")
    choice = {"message": message | {"tool_calls": calls}, "finish_reason": finish}
    return {"choices": [choice], "usage": usage}


def _add_piece(calls: list[Json], piece: Json) -> None:
    """Merge a streamed piece into its call, by `index`. Gemini sends whole calls, unnumbered."""
    function = piece.get("function") or {}
    call = next((c for c in reversed(calls) if c.get("index") == piece.get("index")), None)
    has_new_id = call and piece.get("id") and call.get("id") not in (None, "", piece["id"])
    is_whole = piece.get("index") is None and not piece.get("id")
    if call is None or (function.get("name") and (has_new_id or is_whole)):
        calls.append(call := {"function": {}})
    _merge(call, {key: value for key, value in piece.items() if key != "function"})
    _merge(call["function"], function, ("arguments",))


def _merge(whole: Json, piece: Json, appended: tuple[str, ...] = ()) -> None:
    for key, value in piece.items():
        if value is not None:
            earlier = whole.get(key)
            whole[key] = earlier + value if earlier and key in appended else earlier or value


def read(reply: Json) -> Completion:
    choice = reply["choices"][0]
    raw, finish = choice["message"], choice.get("finish_reason")
    if finish == "error":
        raise RequestFailed(200, choice)
    calls = (
        wire.call_from(call["function"], call.get("id")) for call in raw.get("tool_calls") or ()
    )
    return Completion(
        ModelMessage(_THOUGHTS.sub("", _text_of(raw)), tuple(calls), raw),
        wire.tokens_in(reply, "prompt", "completion"),
        is_cut_off=finish == "length",
        is_filtered=finish == "content_filter",
    )


def _text_of(message: Json) -> str:
    content: Any = message.get("content") or message.get("refusal") or ""
    return content if isinstance(content, str) else "".join(p.get("text", "") for p in content)
