"""What OpenAI refuses. Kept apart from the bot's own model table, so that it checks that table."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from simulator.standins.base import Response
from simulator.standins.openai_prompt import (
    Json,
    answered_id,
    calls_of,
    functions_of,
    items_of,
    parts_of,
    reply_format,
)

THINKING = ("low", "medium", "high", "xhigh")


@dataclass(frozen=True)
class Traits:
    efforts: tuple[str, ...] = ("none", *THINKING)
    default_effort: str = "medium"
    has_breakpoints: bool = True
    shutdown: date | None = None


def _older(shutdown: date | None, efforts: tuple[str, ...] = ()) -> Traits:
    return Traits(efforts, "none", has_breakpoints=False, shutdown=shutdown)


MODELS = {
    name: traits
    for names, traits in {
        "gpt-6-luna gpt-5.6-luna gpt-6.1-terra gpt-6-sol": Traits(),
        "gpt-6.1-sol gpt-6.2-sol gpt-6-astra gpt-6.2-astra gpt-6.3-astra": Traits(THINKING),
        "gpt-5.4-mini": _older(None, ("none", *THINKING)),
        "gpt-5.4-nano gpt-5.1": _older(date(2027, 4, 1), ("none", *THINKING)),
        "gpt-4o gpt-4o-mini gpt-4.1 gpt-4.1-mini": _older(date(2027, 1, 14)),
        "gpt-5 gpt-5-mini gpt-5-nano o3": _older(date(2026, 12, 11)),
        "gpt-3.5-turbo gpt-4 gpt-4-turbo gpt-4.1-nano o4-mini": _older(date(2026, 10, 23)),
        "gpt-3.5-turbo-0613": _older(date(2024, 9, 13)),
        "gpt-transcribe": _older(None),
        "whisper-1 gpt-4o-transcribe gpt-4o-mini-transcribe": _older(date(2027, 2, 26)),
    }.items()
    for name in names.split()
}
_SHARED = (
    "model tools tool_choice parallel_tool_calls stream stream_options store metadata user "
    "safety_identifier prompt_cache_key prompt_cache_options service_tier temperature top_p "
)
_CHAT = {*_SHARED.split(), "messages", "reasoning_effort", "max_completion_tokens"}
_CHAT |= {"response_format", "verbosity", "seed", "frequency_penalty", "presence_penalty"}
_RESPONSES = {*_SHARED.split(), "input", "instructions", "reasoning", "max_output_tokens"}
_RESPONSES |= {"text", "include", "truncation"}
_SAMPLING = ("temperature", "top_p", "frequency_penalty", "presence_penalty")
_NOT_STRICT = {"minLength", "maxLength", "uniqueItems", "patternProperties", "contains", "oneOf"}
_NOT_STRICT |= {"allOf", "default"}
# Each may carry a breakpoint. The parts that only a model writes may not.
_CHAT_PARTS = {"text", "image_url", "input_audio", "file"}
_RESPONSES_PARTS = {"input_text", "input_image", "input_file"}
_BREAKPOINT = {"mode": ("explicit",), "ttl": ("30m", "12h")}
_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")


class Invalid(Exception):
    def __init__(
        self, message: str, param: str | None = None, code: str | None = None, status: int = 400
    ) -> None:
        super().__init__(message)
        error = {"message": message, "type": "invalid_request_error", "param": param, "code": code}
        self.response = Response({"error": error}, status)


def effort_of(body: Json, traits: Traits) -> str:
    stated = body.get("reasoning_effort") or body.get("reasoning", {}).get("effort")
    return str(stated or traits.default_effort)


def check_request(body: Json, traits: Traits, is_chat: bool) -> None:
    allowed = _CHAT if is_chat else _RESPONSES
    if is_chat and not traits.efforts:
        allowed = (allowed - {"reasoning_effort"}) | {"max_tokens", "n", "stop"}
    for name, value in body.items():
        if name not in allowed:
            raise Invalid(f"Unsupported parameter: '{name}'.", name, "unsupported_parameter")
        if value is None:
            raise Invalid(f"Invalid type for '{name}': got null.", name, "invalid_type")
    if "stream_options" in body and not body.get("stream"):
        raise Invalid("'stream_options' is only allowed when streaming.", "stream_options")
    if len(body.get("safety_identifier", "")) > 128:
        raise Invalid("'safety_identifier' is too long.", "safety_identifier")
    if not (items := items_of(body)):
        raise Invalid("The conversation is empty.", "messages" if is_chat else "input")
    _check_parts(items, is_chat)
    _check_caching(body, traits, is_chat)
    _check_effort(body, traits, is_chat)
    _check_tools(body, is_chat)
    _check_pairing(items)
    if not is_chat:
        _check_reasoning(items, is_stored=body.get("store", True))


def _check_parts(items: list[Json], is_chat: bool) -> None:
    for item in items:
        if item.get("role") == "user" and isinstance(item["content"], list):
            for part in item["content"]:
                if part["type"] not in (_CHAT_PARTS if is_chat else _RESPONSES_PARTS):
                    raise Invalid(f"Invalid value: '{part['type']}'.", "type", "invalid_value")
                if "image_url" in part and isinstance(part["image_url"], str) == is_chat:
                    raise Invalid("Invalid type for 'image_url'.", "image_url", "invalid_type")


def _check_caching(body: Json, traits: Traits, is_chat: bool) -> None:
    def check(name: str, given: Json, allowed: Mapping[str, Collection[str]]) -> None:
        if not traits.has_breakpoints:
            raise Invalid("Not supported on this model.", name)
        for key, value in given.items():
            if value not in allowed.get(key, ()):
                raise Invalid(f"Invalid value: '{value}'.", f"{name}.{key}", "invalid_value")

    mark = "prompt_cache_breakpoint"
    for item in items_of(body):
        marked = [part for part in parts_of(item) if mark in part]
        carriers = _CHAT_PARTS if is_chat else _RESPONSES_PARTS
        if mark in item or any(part["type"] not in carriers for part in marked):
            raise Invalid(f"Unknown parameter: '{mark}'.", mark, "unknown_parameter")
        for part in marked:
            check(mark, {"mode": None} | part[mark], _BREAKPOINT)
    if "prompt_cache_options" in body:
        allowed = {"mode": ("implicit", "explicit"), "ttl": ("30m",) if is_chat else ("30m", "12h")}
        check("prompt_cache_options", body["prompt_cache_options"], allowed)


def _check_effort(body: Json, traits: Traits, is_chat: bool) -> None:
    effort = effort_of(body, traits)
    param = "reasoning_effort" if is_chat else "reasoning.effort"
    allowed: Collection[str] = traits.efforts if is_chat else (*traits.efforts, "max")
    if ("reasoning_effort" in body or "reasoning" in body) and effort not in allowed:
        message = f"Unsupported value: '{param}' does not support '{effort}' with this model."
        raise Invalid(message, param, "unsupported_value")
    if effort == "none":
        return
    if is_chat and body.get("tools"):
        message = "Function tools with reasoning_effort are not supported in Chat Completions. "
        raise Invalid(message + "Use /v1/responses or set reasoning_effort to 'none'.", param)
    for name in _SAMPLING:
        if name in body:
            raise Invalid(f"Unsupported parameter: '{name}'.", name, "unsupported_parameter")


def _check_tools(body: Json, is_chat: bool) -> None:
    if body.get("tools") == [] and is_chat:
        raise Invalid("Invalid 'tools': empty array.", "tools", "empty_array")
    if any(("function" in tool) != is_chat for tool in body.get("tools", ())):
        raise Invalid("Tools nest under 'function' in Chat Completions only.", "tools")
    functions = functions_of(body)
    names = [function["name"] for function in functions]
    choice = body.get("tool_choice")
    if choice and is_chat and not functions:
        raise Invalid("'tool_choice' is only allowed when 'tools' are given.", "tool_choice")
    if (
        isinstance(choice, dict)
        and (choice["function"] if is_chat else choice)["name"] not in names
    ):
        raise Invalid("The chosen function is not among the tools.", "tool_choice")
    if len(names) > 128 or not all(map(_NAME.fullmatch, names)):
        raise Invalid("Too many tools, or an invalid function name.", "tools")
    for declared in filter(None, [*functions, reply_format(body)]):
        schema = declared.get("parameters") or declared.get("schema") or {"type": "object"}
        fault = "the root must be an object" if schema.get("type") != "object" else ""
        if fault := fault or (_strict_fault(schema) if declared.get("strict") else ""):
            message = f"Invalid schema for '{declared['name']}': {fault}."
            raise Invalid(message, "tools", "invalid_function_parameters")


def _strict_fault(schema: Any, depth: int = 1) -> str:
    if depth > 10:
        return "it is nested too deeply"
    if unsupported := _NOT_STRICT & schema.keys():
        return f"'{min(unsupported)}' is not permitted"
    if not {"type", "anyOf", "$ref"} & schema.keys():
        return "every schema must have a 'type'"
    properties = schema.get("properties", {})
    if "object" in schema.get("type", ""):
        if schema.get("additionalProperties") is not False:
            return "'additionalProperties' must be false"
        if set(schema.get("required", ())) != set(properties):
            return "'required' must list every property"
    inner = [*properties.values(), *schema.get("anyOf", ()), *schema.get("$defs", {}).values()]
    inner += [schema["items"]] if "items" in schema else []
    return next(filter(None, (_strict_fault(each, depth + 1) for each in inner)), "")


def _check_pairing(items: list[Json]) -> None:
    waiting: set[str] = set()
    for item in items:
        if (call_id := answered_id(item)) is not None:
            if call_id not in waiting:
                raise Invalid("A tool result must answer a preceding tool call.", "messages")
            waiting.remove(call_id)
        elif waiting and "role" in item:
            break
        for call in calls_of(item):
            if not call.id or call.id in waiting or not _NAME.fullmatch(call.name):
                raise Invalid("A tool call needs a valid name and an id of its own.", "messages")
            waiting.add(call.id)
    if waiting:
        raise Invalid("Every tool call must be followed by its result.", "messages")


def _check_reasoning(items: list[Json], is_stored: bool) -> None:
    """Refuse a reasoning item without the items that came with it, and the reverse.

    The stand-in ends those items' IDs with the reasoning item's ID.
    """
    ids = [str(item.get("id", "")) for item in items]
    for item, own_id, next_id in zip(items, ids, [*ids[1:], ""], strict=True):
        if item.get("type") == "reasoning":
            if not is_stored and not item.get("encrypted_content"):
                raise Invalid(f"Item with id '{own_id}' not found.", "input", status=404)
            if not next_id.endswith(own_id):
                raise Invalid("A 'reasoning' item came without its following item.", "input")
        elif "_rs_" in own_id and own_id[own_id.index("rs_") :] not in ids:
            raise Invalid("A 'function_call' came without its 'reasoning' item.", "input")
