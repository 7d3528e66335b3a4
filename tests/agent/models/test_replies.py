"""Reading what servers send."""

import json
import random

import pytest

from agent.models import chat, prompted, wire
from domain.dialogue import ToolCall

ALPHABET = 'ab "\\\n{}`晴れอя🌞'


def split(whole, chance):
    cuts = sorted(chance.sample(range(len(whole)), min(len(whole), chance.randint(0, 12))))
    return [whole[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]


def streamed(style, deltas, chance):
    """The message and the text shown, with the stream's bytes arriving in any pieces."""
    choices = [*({"delta": delta} for delta in deltas), {"finish_reason": "stop"}]
    lines = (json.dumps({"choices": [choice]}, ensure_ascii=False) for choice in choices)
    stream = ": keep-alive\r\n\r\n" + "".join(f"data: {line}\r\n\r\n" for line in lines)
    shown = []
    reply = style.join(wire.events_in(split(stream.encode(), chance)), shown.append)
    return style.read(reply).message, "".join(shown)


def read(style, content, **fields):
    return style.read({"choices": [{"message": {"content": content, **fields}}]}).message


def test_pieces_of_calls_are_joined_however_they_are_cut_and_mixed():
    chance = random.Random(1)
    for _ in range(200):
        calls = [
            ToolCall.of(f"tool{n}", text="".join(chance.choices(ALPHABET, k=9)))
            for n in range(chance.randint(1, 4))
        ]
        queues = [
            [{"index": n, "id": f"id{n}", "function": {"name": call.name}}]
            + [{"index": n, "function": {"arguments": p}} for p in split(call.arguments, chance)]
            for n, call in enumerate(calls)
        ]
        pieces = [queue.pop(0) for queue in queues]
        while queues := [queue for queue in queues if queue]:
            pieces.append(chance.choice(queues).pop(0))
        message, _ = streamed(chat, [{"tool_calls": [piece]} for piece in pieces], chance)
        assert list(message.calls) == calls
        assert [call.id for call in message.calls] == [f"id{n}" for n in range(len(calls))]


@pytest.mark.parametrize("marks", [({}, {}), ({"id": "a", "index": 0}, {"id": "b", "index": 0})])
def test_whole_calls_with_no_index_of_their_own_stay_apart(marks):
    call = {"function": {"name": "tool", "arguments": "{}"}, "extra_content": {"google": 1}}
    message, _ = streamed(chat, [{"tool_calls": [call | m]} for m in marks], random.Random(1))
    assert message.calls == (ToolCall("tool"),) * 2
    assert message.raw["tool_calls"][1]["extra_content"] == {"google": 1}


def test_a_prompted_answer_streams_as_its_text_alone():
    chance = random.Random(2)
    for _ in range(300):
        text = "".join(chance.choices(ALPHABET, k=20))
        action = {"action": {"tool": "answer", "arguments": {"text": text}}}
        written = json.dumps(action, ensure_ascii=chance.random() < 0.5)
        message, shown = streamed(
            prompted, [{"content": p} for p in split(written, chance)], chance
        )
        assert message.text == shown == text


@pytest.mark.parametrize(
    ("content", "text", "calls"),
    [
        ("It is dry.", "It is dry.", ()),
        ('```json\n{"tool": "answer", "arguments": {"text": "Dry."}}\n```', "Dry.", ()),
        ('{"action": {"tool": "help"}}', "", (ToolCall("help"),)),
        ('{"action": {"tool": "light", "arguments": {"room": "bed', "", (ToolCall("light", "{"),)),
        ('{"weather": "dry"}', "", ()),
    ],
)
def test_a_server_may_ignore_the_schema(content, text, calls):
    message = read(prompted, content)
    assert (message.text, message.calls) == (text, calls)


def test_thoughts_are_not_part_of_the_answer_but_a_refusal_is():
    assert read(chat, "<think>Hmm.\nRain?</think>Dry.").text == "Dry."
    assert read(chat, None, refusal="I cannot help.").text == "I cannot help."
    assert read(chat, [{"type": "thinking"}, {"type": "text", "text": "Dry."}]).text == "Dry."
