"""Separates a model's answer from its reasoning, its echoes of the prompt and its written calls."""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any

from domain.dialogue import ToolCall, compact_json

MAX_TEXT_LENGTH = 25_000
_MAX_JSON_STARTS = 20
_ECHO_WORDS = 7

_HIDDEN = "think|thinking|thought|reasoning|analysis|scratchpad|chat|facts"
_TAG = re.compile(
    rf"[<\[◁]\|?(?:(?P<closes>/|end_of_)|begin_of_)?(?:seed:)?(?:{_HIDDEN})\|?[>\]▷]", re.IGNORECASE
)
_CHANNEL = re.compile(r"\A.*<\|channel\|>final<\|message\|>", re.DOTALL)
_WRAPPER = re.compile(r"</?(?:response|answer|final)>|<\|[a-z_]{1,30}\|>", re.IGNORECASE)
_LOOKS_LIKE_A_CALL = re.compile(
    r'</?\|?tool_calls?|\[tool_calls\]|<function|"(?:name|tool)"\s*:.{0,200}"(?:arguments|parameters)"',
    re.IGNORECASE | re.DOTALL,
)


def without_reasoning(text: str) -> str:
    """Drop what stands inside reasoning or prompt tags, even if one of the pair is missing."""
    text = _CHANNEL.sub("", text[:MAX_TEXT_LENGTH])
    kept: list[str] = []
    position = depth = 0
    for tag in _TAG.finditer(text):
        if not tag["closes"]:
            kept += [] if depth else [text[position : tag.start()]]
            depth += 1
        elif depth:
            depth -= 1
        else:  # The server's template opened it, so all before is reasoning.
            kept = []
        position = tag.end()
    return "".join([*kept, "" if depth else text[position:]]).strip()


def without_echoes(text: str, rules: str, chat_lines: Collection[str]) -> str:
    """Drop the lines that repeat the prompt's rules, or a line of its <chat> block."""

    def is_echo(line: str) -> bool:
        words = line.split()
        runs = (
            " ".join(words[at : at + _ECHO_WORDS]) for at in range(len(words) - _ECHO_WORDS + 1)
        )
        return line.strip(" -*") in chat_lines or any(run in rules for run in runs)

    return "\n".join(
        line for line in _WRAPPER.sub("", text).split("\n") if not is_echo(line)
    ).strip()


def written_calls(text: str, tool_names: Collection[str]) -> tuple[ToolCall, ...]:
    """Return the calls that a model wrote as JSON in its text, instead of making them."""
    if not any(name in text for name in tool_names):
        return ()
    calls = []
    for value in _json_objects(text):
        call = value["function"] if isinstance(value.get("function"), dict) else value
        name = str(call.get("name") or call.get("tool"))
        arguments = call.get("arguments", call.get("parameters", {}))
        if name in tool_names:
            calls.append(
                ToolCall(name, arguments if isinstance(arguments, str) else compact_json(arguments))
            )
    return tuple(calls)


def mentions_a_call(text: str, tool_names: Collection[str]) -> bool:
    """Whether the text holds a tool call, or a tool's name, which no answer should."""
    return bool(_LOOKS_LIKE_A_CALL.search(text)) or any(
        name in text for name in tool_names if "_" in name
    )


def _json_objects(text: str) -> Iterator[dict[str, Any]]:
    position = 0
    for _ in range(_MAX_JSON_STARTS):
        if (start := text.find("{", position)) < 0:
            return
        try:
            value, position = json.JSONDecoder().raw_decode(text, start)
        except (ValueError, RecursionError):
            position = start + 1
        else:
            yield value
