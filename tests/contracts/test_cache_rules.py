"""The stand-in's caching, and the bot's requests, against the types in OpenAI's SDK."""

from dataclasses import replace
from typing import get_args, get_type_hints

import openai
import pytest
from openai.types.chat import ChatCompletionContentPartParam, completion_create_params
from openai.types.responses import ResponseInputTextParam, response_create_params

from agent.models import chat, responses
from agent.models.dialect import choose_dialect
from config.settings import Settings
from domain.dialogue import ModelMessage, Prompt, UserMessage
from simulator.standins.openai import OpenAIStandIn
from tests.contracts.samples import green_square

MARK = "prompt_cache_breakpoint"
EXPLICIT = {"mode": "explicit"}


def text(words="Hi", kind="text", mark=EXPLICIT):
    return {"type": kind, "text": words, MARK: mark}


def user(*parts):
    return {"role": "user", "content": list(parts)}


@pytest.fixture
def send(standins):
    url = standins[OpenAIStandIn].url
    with openai.OpenAI(base_url=url, api_key="any", max_retries=0) as sdk:

        def send(api, items, options=EXPLICIT):
            body = {"model": "gpt-6-luna", "prompt_cache_options": options}
            body["messages" if api is chat else "input"] = items
            return sdk.post(api.PATH, cast_to=object, body=body)["usage"]

        yield send


@pytest.mark.parametrize(
    ("api", "params", "part_type"),
    [
        (chat, completion_create_params, get_args(ChatCompletionContentPartParam)[0]),
        (responses, response_create_params, ResponseInputTextParam),
    ],
)
def test_the_bot_marks_at_most_four_parts_as_the_sdk_declares_them(api, params, part_type):
    history = [UserMessage("Osaka?"), ModelMessage("Dry.")] * 6
    prompt = Prompt("Be brief.", (), [*history, UserMessage("This?", green_square())])
    body = api.request(prompt, replace(choose_dialect(Settings()), effort=None))
    items = body["messages" if api is chat else "input"]
    parts = [
        part for item in items if isinstance(item["content"], list) for part in item["content"]
    ]
    marked = [part for part in parts if MARK in part]
    assert len(marked) == 4
    for part in marked:
        assert_is(part, part_type)
    assert_is(body["prompt_cache_options"], params.PromptCacheOptions)


def assert_is(value, kind):
    if isinstance(value, dict):
        hints = get_type_hints(kind)
        for name, item in value.items():
            assert_is(item, hints[name])
    else:
        assert isinstance(value, str) if kind is str else value in get_args(kind)


@pytest.mark.parametrize(
    ("api", "item", "options"),
    [
        (chat, user(text()), {"mode": "manual"}),
        (chat, user(text()), {"ttl": "12h"}),
        (chat, user(text(mark={})), EXPLICIT),
        (chat, user(text(mark={"mode": "implicit"})), EXPLICIT),
        (chat, user(text()) | {MARK: EXPLICIT}, EXPLICIT),
        (chat, user(text(kind="input_text")), EXPLICIT),
        (chat, user({"type": "image_url", "image_url": "data:image/png;base64,AAAA"}), EXPLICIT),
        (responses, user(text()), EXPLICIT),
        (responses, {"role": "assistant", "content": [text(kind="output_text")]}, EXPLICIT),
    ],
)
def test_the_stand_in_refuses_what_the_sdk_does_not_declare(send, api, item, options):
    assert send(api, [user(text(kind="text" if api is chat else "input_text"))])
    with pytest.raises(openai.BadRequestError):
        send(api, [item], options)


@pytest.mark.parametrize(("mode", "written"), [("explicit", 4), ("implicit", 3)])
def test_only_the_latest_breakpoints_are_written(send, mode, written):
    def cached(parts):
        return send(chat, [user(*parts)])["prompt_tokens_details"]["cached_tokens"]

    parts = [text("word " * 1100) for _ in range(5)]
    send(chat, [user(*parts), {"role": "user", "content": "Well?"}], {"mode": mode})
    assert cached(parts[: 5 - written]) == 0
    assert cached(parts[: 6 - written]) > 1100 * (6 - written)
