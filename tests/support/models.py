"""A prompt and fixtures for the tests of the model layer and the loop."""

import pytest

from agent.models import ModelClient, retries
from config.settings import Settings
from domain.dialogue import Prompt, ToolSpec, UserMessage
from simulator.standins.openai import OpenAIStandIn

KEY = "sk-test-0123456789"
STYLES = {
    "chat": {},
    "responses": {"openai_model": "gpt-6.2-sol"},
    "prompted": {"openai_api_style": "prompted"},
}
PARAMETERS = {
    "type": "object",
    "properties": {"location": {"type": "string"}, "day": {"type": "string"}},
    "required": ["location"],
    "additionalProperties": False,
}
NOW, FORECAST, TIME = "get_current_weather", "get_weather_forecast", "get_current_time"
TOOLS = [ToolSpec(name, "About a place.", PARAMETERS) for name in (NOW, FORECAST, TIME)]


def asking(text="Will it rain in Osaka?", *later, instructions="Be brief.", **fields):
    return Prompt(instructions, TOOLS, [UserMessage(text), *later], **fields)


@pytest.fixture(name="server")
def server_fixture(standins):
    server = standins[OpenAIStandIn]
    server.key = KEY
    return server


@pytest.fixture(name="connect")
def connect_fixture(server, monkeypatch):
    """`connect(**settings)` is a model on the stand-in, whose retries do not pause."""
    monkeypatch.setattr(retries, "BACKOFF", lambda _: 0)
    opened = []

    def connect(**settings):
        usual = {"openai_base_url": server.url, "openai_api_key": KEY}
        opened.append(ModelClient(Settings(**usual | settings)))
        opened[-1].warm_up()
        return opened[-1]

    yield connect
    for model in opened:
        model.close()
