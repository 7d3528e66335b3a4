"""Reading what servers send."""

import pytest

from agent.models import chat, prompted
from domain.dialogue import ToolCall


def read(style, content, **fields):
    return style.read({"choices": [{"message": {"content": content, **fields}}]}).message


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
    assert read(chat, None, refusal="I cannot help.").text == "I cannot help."
    assert read(chat, [{"type": "thinking"}, {"type": "text", "text": "Dry."}]).text == "Dry."
