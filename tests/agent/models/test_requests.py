"""What is sent to each model and server."""

import json
import subprocess
import sys
from dataclasses import replace
from datetime import date
from pathlib import Path

import jsonschema
import pytest

from agent.models import ModelClient, chat
from agent.models.catalogue import FAMILIES
from agent.models.dialect import OPENAI_ONLY, choose_dialect
from config.settings import Settings
from domain.clock import Deadline
from domain.dialogue import Media, ModelError, ModelMessage, ToolMessage, UserMessage
from tests.support.models import NOW, STYLES, TIME, asking
from tools.catalogue import configured_tools

every_style = pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)


def complete(model, prompt=None):
    return model.complete(prompt or asking(), Deadline.after(10))


def body_for(url, prompt=None, **settings):
    dialect = choose_dialect(Settings(openai_base_url=url, **settings))
    return chat.request(prompt or asking(user_hash="abc"), dialect)


def test_opening_a_model_does_not_load_the_sdk():
    script = (
        "import sys, agent.loop, config.settings as c, agent.models as m;"
        "m.ModelClient(c.Settings(openai_api_key='k')); print('openai' in sys.modules)"
    )
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root).strip() == b"False"


@pytest.mark.parametrize("name", FAMILIES)
def test_every_listed_model_takes_the_real_tools_first_time(server, connect, name):
    tools = [tool.spec for tool in configured_tools(Settings())]
    complete(connect(openai_model=name), replace(asking(), tools=tools))
    assert (server.invalid, len(server.requests)) == ([], 1)


@pytest.mark.parametrize(
    ("settings", "api"),
    [
        ({}, "chat"),
        ({"openai_reasoning_effort": "High"}, "responses"),
        ({"openai_model": "gpt-6.3-astra"}, "responses"),
        ({"openai_api_style": "responses"}, "responses"),
        ({"openai_model": "gpt-4o-mini", "openai_reasoning_effort": "low"}, "chat"),
    ],
)
def test_the_api_follows_the_model_and_effort(server, connect, settings, api):
    complete(connect(**settings))
    assert (server.prompts[0].api, server.invalid) == (api, [])


def test_openai_only_parameters_go_only_to_openai():
    ours = body_for(None)
    assert (ours["store"], ours["safety_identifier"]) == (False, "abc")
    assert ours["reasoning_effort"] == "none"
    for url in ("https://gateway.example/v1", "https://api.openai.com.example/v1"):
        assert body_for(url)["reasoning_effort"] == "none"
        theirs = body_for(url, openai_model="qwen3")
        assert not theirs.keys() & {*OPENAI_ONLY, "reasoning_effort"}
        assert theirs["messages"][0]["content"] == "Be brief."


def test_ollama_gets_its_choice_through_the_tools_offered():
    def sent(choice):
        return body_for("http://ollama:11434/v1", asking(tool_choice=choice), openai_model="qwen3")

    [tool] = sent(TIME)["tools"]
    assert (tool["function"]["name"], "strict" in tool["function"]) == (TIME, False)
    assert sent("none").keys() == {"model", "messages", "max_tokens"}


def test_deepseek_gets_reasoning_with_history_and_no_forced_tool():
    prompt = asking("Hi", ModelMessage("Hello."), UserMessage("Time?"), tool_choice=TIME)
    body = body_for("https://api.deepseek.com", prompt, openai_model="deepseek-chat")
    assert ("tool_choice" in body, body["messages"][2]["reasoning_content"]) == (False, "")


def test_vendor_fields_go_back_as_they_came(server, connect):
    call = {"id": "a", "type": "function", "function": {"name": NOW, "arguments": "{}"}}
    call["extra_content"] = {"google": {"thought_signature": "sig"}}
    sent = {"role": "assistant", "content": "", "reasoning_details": [1], "tool_calls": [call]}
    server.replies({"choices": [{"message": sent | {"refusal": None}}]}, times=1)
    message = complete(model := connect()).message
    complete(model, asking("Hi", message, ToolMessage(message.calls[0], "1")))
    assert server.prompts[-1].body["messages"][2] == sent


@every_style
def test_history_and_a_photo_arrive(server, connect, style):
    photo = Media(b"\xff\xd8\xff menu", "image/jpeg")
    prompt = asking("無錫?", ModelMessage("晴。"), UserMessage("And this?", photo))
    complete(connect(**style), prompt)
    assert server.prompts[0].messages == tuple(prompt.messages)
    assert server.prompts[0].tools == tuple(tool.name for tool in prompt.tools)


def test_half_an_emoji_does_not_stop_a_message(server, connect):
    complete(connect(), asking("Osaka \ud83d"))
    assert server.prompts[0].user_text == "Osaka ?"


@pytest.mark.parametrize(("like", "api"), [("gpt-6-luna", "chat"), ("gpt-6.2-sol", "responses")])
def test_a_deployment_of_unknown_family_is_learnt_once(server, connect, like, api):
    server.models["my-deployment"] = server.models[like]
    complete(model := connect(openai_model="my-deployment"))
    server.requests.clear()
    complete(model)
    assert (len(server.requests), server.prompts[-1].api) == (1, api)


@pytest.mark.parametrize(
    "parameter", ["prompt_cache_breakpoint", "prompt_cache_options", "reasoning_effort"]
)
def test_a_parameter_that_a_server_refuses_is_dropped(server, connect, parameter):
    model = connect(openai_model="gpt-5.4-mini") if "effort" in parameter else connect()
    server.replies({"error": {"message": f"Unknown field {parameter}"}}, 400, times=1)
    complete(model)
    complete(model)
    assert [parameter.encode() in each.body for each in server.requests] == [True, False, False]


def test_a_correction_that_did_not_help_is_forgotten(server, connect):
    model = connect()
    before = model.dialect
    server.replies({"error": {"message": "Bad prompt_cache_breakpoint"}}, 400)
    with pytest.raises(ModelError):
        complete(model)
    assert (model.dialect, len(server.requests)) == (before, 2)


def test_a_model_without_tools_is_prompted_instead(server, connect):
    server.replies({"error": {"message": "smollm does not support tools"}}, 400, times=1)
    assert complete(connect()).message.text
    assert server.prompts[0].api == "prompted"


def test_the_prompted_schema_asks_only_for_what_is_needed(server, connect):
    complete(connect(**STYLES["prompted"]))
    schema = server.prompts[0].body["response_format"]["json_schema"]["schema"]
    fits = jsonschema.Draft202012Validator(schema).is_valid
    assert fits({"action": {"tool": NOW, "arguments": {"location": "Osaka"}}})
    assert fits({"action": {"tool": "answer", "arguments": {"text": "Hi"}}})
    assert not fits({"action": {"tool": NOW, "arguments": {"text": "Hi"}}})
    assert f"- {NOW}(location: string, day?: string)" in server.prompts[0].instructions


def test_the_environment_adds_nothing_to_a_request(server, connect, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: ambient\nAuthorization: Bearer ambient")
    server.key = None
    complete(connect(openai_api_key=None))
    assert "ambient" not in json.dumps(list(server.requests[0].headers.items()))


def test_shutdown_dates(connect):
    def asked(name):
        return connect(openai_model=name).shutdown_date(Deadline.after(5))

    assert asked("gpt-4o-mini") == date(2027, 1, 14)
    assert asked("gpt-6-luna") is asked("local/model") is None


@pytest.mark.parametrize("kind", ["audio/x-m4a", "audio/aac", "application/octet-stream"])
def test_a_voice_note_is_transcribed(server, connect, kind):
    server.hears(" 明天會冷嗎 ")
    model, sound = connect(), b"\0\r\n\xff" * 60_000
    text, cost = model.transcribe(Media(sound, kind), "zh-TW", Deadline.after(5))
    assert (text, cost, model.transcription_cost(60)) == ("明天會冷嗎", 0.0045, 0.0045)
    assert (server.recordings[0].content, server.invalid) == (sound, [])


def test_a_wrong_transcription_model_names_its_setting(connect):
    model = connect(openai_transcription_model="whisper-0")
    with pytest.raises(ModelError, match="OPENAI_TRANSCRIPTION_MODEL"):
        model.transcribe(Media(b"sound", "audio/mp4"), "en", Deadline.after(5))


def test_no_key_and_no_address_means_not_configured():
    with pytest.raises(ModelError, match="not_configured"):
        complete(ModelClient(Settings()))
