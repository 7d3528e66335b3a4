"""The OpenAI stand-in's replies, in the shape of each API."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from domain.dialogue import ToolCall
from simulator.standins.openai_prompt import Json
from simulator.standins.openai_usage import TokenCounts


@dataclass(frozen=True)
class Generated:
    number: int
    created: int
    text: str
    calls: tuple[ToolCall, ...]
    finish: str
    tokens: TokenCounts
    has_reasoned: bool


def chat_reply(request: Json, made: Generated) -> Json:
    calls: list[dict[str, Any]] = [
        {"id": c.id, "type": "function", "function": {"name": c.name, "arguments": c.arguments}}
        for c in made.calls
    ]
    finish = made.finish or ("tool_calls" if calls else "stop")
    head = {"id": f"chatcmpl-{made.number}", "created": made.created, "model": request["model"]}
    usage = _usage(made.tokens, "prompt", "completion")
    message = {"role": "assistant", "content": made.text or None, "refusal": None}
    extra = {"tool_calls": calls} if calls else {}
    choice = {"index": 0, "message": {**message, **extra}, "finish_reason": finish}
    return {**head, "object": "chat.completion", "choices": [choice], "usage": usage}


def responses_reply(request: Json, made: Generated) -> Json:
    reason = {"length": "max_output_tokens"}.get(made.finish, made.finish)
    return {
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


def _usage(tokens: TokenCounts, read: str, wrote: str) -> Json:
    cache = {"cached_tokens": tokens.cached, "cache_write_tokens": tokens.written}
    return {
        f"{read}_tokens": tokens.input,
        f"{read}_tokens_details": cache,
        f"{wrote}_tokens": tokens.output,
        f"{wrote}_tokens_details": {"reasoning_tokens": 0},
        "total_tokens": tokens.input + tokens.output,
    }
