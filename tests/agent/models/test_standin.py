"""The stand-in refuses what OpenAI refuses, and the SDK's own methods can read it."""

from datetime import timedelta

import openai
import pytest

from tests.support.models import KEY, NOW, TOOLS

USER = {"role": "user", "content": "Osaka?"}
CALL = {"id": "a", "type": "function", "function": {"name": NOW, "arguments": "{}"}}
PARAMETERS = TOOLS[0].parameters | {"required": ["location", "day"]}
FUNCTION = {"name": NOW, "parameters": PARAMETERS, "strict": True}


def tools(**schema):
    return [{"type": "function", "function": FUNCTION | {"parameters": PARAMETERS | schema}}]


VALID = {"model": "gpt-6-luna", "messages": [USER], "tools": tools(), "reasoning_effort": "none"}


@pytest.fixture
def sdk(server):
    with openai.OpenAI(base_url=server.url, api_key=KEY, max_retries=0) as client:
        yield client


@pytest.mark.parametrize(
    "change",
    [
        {"reasoning_effort": openai.omit},
        {"reasoning_effort": None},
        {"reasoning_effort": "low"},
        {"model": "gpt-6.2-sol"},
        {"model": "gpt-3.5-turbo"},
        {"max_tokens": 5},
        {"n": 1},
        {"tools": tools(required=["location"])},
        {"tools": tools(additionalProperties=True)},
        {"tools": tools(properties=PARAMETERS["properties"] | {"day": {"maxLength": 9}})},
        {"messages": [USER, {"role": "assistant", "tool_calls": [CALL]}, USER]},
        {"messages": [USER, {"role": "tool", "tool_call_id": "a", "content": "1"}]},
    ],
)
def test_refusals(server, sdk, change):
    assert sdk.chat.completions.create(**VALID).choices[0].message.content
    with pytest.raises((openai.BadRequestError, openai.NotFoundError)):
        sdk.chat.completions.create(**VALID | change)
    assert len(server.invalid) == 1


def test_the_sdk_reads_a_chat_reply(server, sdk):
    server.calls(NOW, location="Kyoto").and_calls(NOW, location="Nara")
    calls = sdk.chat.completions.parse(**VALID).choices[0].message.tool_calls
    assert [call.function.parsed_arguments["location"] for call in calls] == ["Kyoto", "Nara"]


def test_a_function_call_needs_its_reasoning_item(server, sdk):
    server.calls(NOW, location="Osaka").then_says("Dry all day.")
    usual = {"model": "gpt-6.2-sol", "tools": [{"type": "function", **FUNCTION}], "store": False}
    thought, call = (item.to_dict() for item in sdk.responses.create(input=[USER], **usual).output)
    result = {"type": "function_call_output", "call_id": call["call_id"], "output": "1"}
    for items in ([call, result], [thought, USER]):
        with pytest.raises(openai.BadRequestError, match="reasoning"):
            sdk.responses.create(input=[USER, *items], **usual)
    answer = sdk.responses.create(input=[USER, thought, call, result], **usual)
    assert answer.output_text == "Dry all day."


def test_audio_needs_a_file_name(sdk):
    with pytest.raises(openai.BadRequestError):
        sdk.audio.transcriptions.create(model="gpt-transcribe", file=b"sound")


def test_only_a_recent_prefix_that_ended_at_a_breakpoint_is_cached(server, sdk, clock):
    def cached(question):
        messages = [{"role": "system", "content": "word " * 2000}, USER | {"content": question}]
        usage = sdk.chat.completions.create(**VALID | {"messages": messages}).usage
        return usage.prompt_tokens_details.cached_tokens > 0

    assert [cached("A?"), cached("B?"), cached("A?")] == [False, False, True]
    server.clock = lambda: clock() + timedelta(minutes=31)
    assert not cached("A?")
