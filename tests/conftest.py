"""Fixtures for every test. Only a contract check under `--live` reaches beyond loopback."""

import json
import os
import socket
import uuid
from dataclasses import replace
from pathlib import Path

import pytest

from config.settings import Settings
from domain.chat import Chat
from domain.clock import Deadline
from domain.dialogue import ToolCall
from providers.base import Providers
from simulator.standins.server import StandIns
from store.store import Store
from tests.support.clock import TestClock
from tools.catalogue import configured_tools
from tools.context import ToolContext
from tools.runner import ToolRunner
from tools.toolbox import Toolbox

pytest_plugins = ["tests.support.fixtures", "tests.contracts.plugin"]


@pytest.fixture(autouse=True)
def isolated(request, monkeypatch, tmp_path):
    """Keeps the developer's own keys and the real services out of reach."""
    for name in [*map(str.upper, Settings.model_fields), "DYNO", "RENDER"]:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    if request.config.getoption("live") and request.node.get_closest_marker("contract"):
        return
    look_up = socket.getaddrinfo

    def loopback_only(host, *args, **kwargs):
        assert host in ("127.0.0.1", "localhost", b"127.0.0.1"), f"a test reached for {host}"
        return look_up(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)


@pytest.fixture
def clock():
    return TestClock()


@pytest.fixture
def standins(clock):
    with StandIns(clock) as running:
        yield running


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path}/tabibot.db"


@pytest.fixture
def configure():
    """Settings that differ from the defaults. Update it before the first call or message."""
    return {}


class Kit:
    """Runs tools as the bot would, with no LINE and no model. Built at first use."""

    def __init__(self, make_settings, clock):
        self._make_settings = make_settings
        self._clock = clock
        self._parts = None
        self.question = ""
        self.chat = Chat("U" + "1" * 32, "en", user_id="U" + "1" * 32)

    @property
    def context(self):
        if self._parts is None:
            settings = self._make_settings()
            store = Store(settings, self._clock)
            self._parts = Providers(settings, self._clock, store), store
        return ToolContext(
            *self._parts, self.chat, Deadline.after(20), uuid.uuid4().hex, question=self.question
        )

    def change_chat(self, **fields):
        self.chat = replace(self.chat, **fields)

    def run(self, name, /, **arguments):
        """The tool's result, or the ToolError that it raised."""
        context = self.context
        toolbox = Toolbox(configured_tools(context.settings))
        return ToolRunner(toolbox, context).run([ToolCall.of(name, **arguments)])[0].result

    def close(self):
        for part in self._parts or ():
            part.close()


@pytest.fixture
def make_settings(standins, database_url, configure):
    return lambda: Settings(**{**standins.addresses, "database_url": database_url, **configure})


@pytest.fixture
def kit(make_settings, clock):
    kit = Kit(make_settings, clock)
    yield kit
    kit.close()


@pytest.fixture
def contract_data():
    if not (folder := os.environ.get("CONTRACT_DATA")):
        pytest.skip("CONTRACT_DATA does not name the folder of recordings and public cases")
    return Path(folder)


@pytest.fixture
def recorded(contract_data):
    """`recorded("photon/empty.json")` is a real service's reply, parsed."""
    return lambda name: json.loads((contract_data / "reference/recorded" / name).read_bytes())
