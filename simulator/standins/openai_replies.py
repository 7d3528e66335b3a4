"""The OpenAI stand-in's replies, in the shape of each API, whole or as a stream."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from domain.dialogue import ToolCall, compact_json
from simulator.standins.openai_prompt import Json
from simulator.standins.openai_usage import TokenCounts

PIECE_LENGTH = 7


@dataclass(frozen=True)
class Generated:
    number: int
    created: int
    text: str
    calls: tuple[ToolCall, ...]
    finish: str
    tokens: TokenCounts
    has_reasoned: bool


def chat_reply(request: Json, made: Generated) -> Json | str:
    calls: list[dict[str, Any]] = [
        {"id": c.id, "type": "function", "function": {"name": c.name, "arguments": c.arguments}}
        for c in made.calls
    ]
    finish = made.finish or ("tool_calls" if calls else "stop")
    head = {"id": f"chatcmpl-{made.number}", "created": made.created, "model": request["model"]}
    usage = _usage(made.tokens, "prompt", "completion")
    if not request.get("stream"):
        message = {"role": "assistant", "content": made.text or None, "refusal": None}
        extra = {"tool_calls": calls} if calls else {}
        choice = {"index": 0, "message": {**message, **extra}, "finish_reason": finish}
        return {**head, "object": "chat.completion", "choices": [choice], "usage": usage}
    deltas: list[Json] = [{"role": "assistant"}, *({"content": p} for p in _pieces(made.text))]
    deltas += [{"tool_calls": [p]} for n, call in enumerate(calls) for p in _call_pieces(n, call)]
    chunks: list[Json] = [{"choices": [{"index": 0, "delta": delta}]} for delta in deltas]
    chunks.append({"choices": [{"index": 0, "delta": {}, "finish_reason": finish}]})
    if request.get("stream_options", {}).get("include_usage"):
        chunks.append({"choices": [], "usage": usage})
    events = ({**head, "object": "chat.completion.chunk", **chunk} for chunk in chunks)
    return _stream(events) + "data: [DONE]\n\n"


def responses_reply(request: Json, made: Generated) -> Json | str:
    reason = {"length": "max_output_tokens"}.get(made.finish, made.finish)
    response = {
        "id": f"resp_{made.number}",
        "object": "response",
        "created_at": made.created,
        "model": request["model"],
        "status": "incomplete" if reason else "completed",
        "error": None,
        "incomplete_details": {"reason": reason} if reason else None,
        "output": list(_output(made)),
        "parallel_tool_calls": True,
        "tool_choice": request.get("tool_choice", "auto"),
        "tools": [],
        "usage": _usage(made.tokens, "input", "output"),
    }
    if not request.get("stream"):
        return response
    events = enumerate(_response_events(response))
    return _stream({**event, "sequence_number": number} for number, event in events)


def _output(made: Generated) -> Iterator[Json]:
    suffix = f"rs_{made.number}" if made.has_reasoned else str(made.number)
    if made.has_reasoned:
        yield {"type": "reasoning", "id": suffix, "summary": [], "encrypted_content": "gAAAA"}
    if made.text:
        yield {
            "type": "message",
            "id": f"msg_{suffix}",
            "role": "assistant",
            "status": "completed",
            "phase": "commentary" if made.calls else "final_answer",
            "content": [{"type": "output_text", "text": made.text, "annotations": []}],
        }
    for index, call in enumerate(made.calls):
        yield {
            "type": "function_call",
            "id": f"fc_{index}_{suffix}",
            "call_id": call.id,
            "name": call.name,
            "arguments": call.arguments,
            "status": "completed",
        }


def _response_events(response: Json) -> Iterator[Json]:
    started: Json = {**response, "status": "in_progress", "output": [], "usage": None}
    yield {"type": "response.created", "response": started}
    for index, item in enumerate(response["output"]):
        where = {"output_index": index, "item_id": item["id"], "content_index": 0}
        empty = {"message": {"content": []}, "function_call": {"arguments": ""}}.get(item["type"])
        yield {"type": "response.output_item.added", **where, "item": item | (empty or {})}
        for part in item.get("content", ()):
            yield {"type": "response.content_part.added", **where, "part": part | {"text": ""}}
            for piece in _pieces(part["text"]):
                yield {"type": "response.output_text.delta", **where, "delta": piece}
        for piece in _pieces(item.get("arguments", "")):
            yield {"type": "response.function_call_arguments.delta", **where, "delta": piece}
        yield {"type": "response.output_item.done", **where, "item": item}
    yield {"type": f"response.{response['status']}", "response": response}


def _usage(tokens: TokenCounts, read: str, wrote: str) -> Json:
    cache = {"cached_tokens": tokens.cached, "cache_write_tokens": tokens.written}
    return {
        f"{read}_tokens": tokens.input,
        f"{read}_tokens_details": cache,
        f"{wrote}_tokens": tokens.output,
        f"{wrote}_tokens_details": {"reasoning_tokens": 0},
        "total_tokens": tokens.input + tokens.output,
    }


def _call_pieces(index: int, call: dict[str, Any]) -> Iterator[Json]:
    yield call | {"index": index, "function": call["function"] | {"arguments": ""}}
    for piece in _pieces(call["function"]["arguments"]):
        yield {"index": index, "function": {"arguments": piece}}


def _pieces(text: str) -> list[str]:
    return [text[start : start + PIECE_LENGTH] for start in range(0, len(text), PIECE_LENGTH)]


def _stream(events: Iterable[Json]) -> str:
    return "".join(
        (f"event: {event['type']}\n" if "type" in event else "")
        + f"data: {compact_json(event)}\n\n"
        for event in events
    )
