import json
import queue
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from config.settings import SettingsError
from domain.clock import Deadline
from domain.dialogue import ToolCall
from domain.results import BadArguments, NeedsTap, NotAllowed, Unavailable
from scripts.support.server import free_port
from tools.catalogue import configured_tools
from tools.plugins import tool as plugins
from tools.plugins.results import MAX_RESULT_LENGTH, PluginAnswer, PluginFailed
from tools.runner import ToolRunner
from tools.toolbox import Toolbox
from views.view import present

ROOT = Path(__file__).parents[3]
SAMPLE_SERVER = str(ROOT / "tests/support/sample_plugin.py")
SAMPLE = {"command": "python", "args": [SAMPLE_SERVER]}


class Bot:
    def __init__(self, kit, configure, folder):
        self.kit, self._configure, self._file = kit, configure, folder / "plugins.json"
        self.late = queue.Queue()

    def starts_with(self, file=None, **servers):
        self._file.write_text(json.dumps({"mcpServers": servers}))
        self._configure["plugins_file"] = file or self._file
        self.toolbox = Toolbox(plugins.plugin_tools(self.kit.context.providers, self.late.put))

    def turn(self, seconds=60):
        runner = ToolRunner(
            self.toolbox, replace(self.kit.context, deadline=Deadline.after(seconds))
        )
        return lambda name, /, **given: runner.run([ToolCall(name, json.dumps(given))])[0].result


@pytest.fixture
def bot(kit, configure, tmp_path, monkeypatch):
    monkeypatch.setattr(plugins, "START_SECONDS", 60)
    monkeypatch.setattr("tools.runner.TOOL_SECONDS", 60)
    return Bot(kit, configure, tmp_path)


def test_no_file_means_no_tools(kit):
    assert plugins.plugin_tools(kit.context.providers) == []


def test_no_tool_of_the_bot_could_be_shadowed(make_settings):
    assert not [tool for tool in configured_tools(make_settings()) if "__" in tool.spec.name]


def test_a_missing_sdk_names_the_cure(bot, monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    with pytest.raises(SettingsError, match="pip install"):
        bot.starts_with(sample=SAMPLE)


def test_the_bot_says_whose_orders_are_wanted(bot, kit):
    bot.starts_with(ROOT / "examples/orders_plugin/plugins.json")
    [spec] = bot.toolbox.specs
    assert list(spec.parameters["properties"]) == ["item"]
    mine, other = bot.turn()("orders__past_orders", item=None), "U" + "2" * 32
    assert "SAMPLE-" in mine.text
    assert bot.turn()("orders__past_orders", user_id=other) == mine
    kit.change_chat(user_id=other)
    assert bot.turn()("orders__past_orders") != mine
    kit.change_chat(is_private=False)
    assert isinstance(bot.turn()("orders__past_orders"), NotAllowed)


def test_a_misspelt_user_argument_offers_nothing(bot):
    server = str(ROOT / "examples/orders_plugin/server.py")
    bot.starts_with(orders={"command": "python", "args": [server], "userArgument": "userId"})
    assert bot.toolbox.specs == []


def test_a_plugin_is_kept_within_bounds(bot, monkeypatch):
    monkeypatch.setenv("LINE_CHANNEL_SECRET", "secret")
    monkeypatch.setenv("SHOP_KEY", "key")
    bot.starts_with(get=SAMPLE | {"env": {"KEY": "${SHOP_KEY}"}}, dead={"command": "not-a-program"})
    call = bot.turn()
    assert call("get__book").text == "booked"
    assert isinstance(call("get__book"), NeedsTap)
    assert isinstance(call("get__alerts", times="many"), BadArguments)
    assert len(call("get__alerts", times=10**6).facts()["result"]) == MAX_RESULT_LENGTH
    assert isinstance(call("get__fail"), PluginFailed)
    variables = call("get__environment").text.split()
    assert "KEY" in variables and not {"LINE_CHANNEL_SECRET", "SHOP_KEY"} & set(variables)
    unanswered = bot.turn(2)("get__book", seconds=30)
    assert "may have been done" in unanswered.facts()["status"]
    assert "check whether it was done" in present(unanswered, bot.kit.context.words).notice


def test_tools_with_chinese_names_give_their_resources_and_links(bot, kit):
    bot.starts_with(inn=SAMPLE | {"tools": ["查訂單", "查房價"], "userArgument": "userId"})
    names = {spec.description[:3]: spec.name for spec in bot.toolbox.specs}
    assert bot.turn()(names["查訂單"]).text.splitlines() == [
        "Room 2: 9,000 yen",
        "https://example.com/scan.pdf",
        "Map · https://example.com/map",
        "(image/png, which cannot be shown)",
    ]
    held = bot.turn()(names["查房價"], action="hold", userId="U2", user_id="U2")
    assert (held.title, held.lines) == ("inn: 查房價", ["action: hold"])
    kit.change_chat(is_private=False)
    assert isinstance(bot.turn()(names["查房價"], action="hold"), NotAllowed)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (
            '{"rooms": [{"no": 2, "price": 9.50}], "note": null}',
            "rooms:\n  • no: 2\n    price: 9.50\nnote: –",
        ),
        ("[]", "–"),
        ("Database error: no such table", "Database error: no such table"),
        ("[" * 5000, "[" * 3999 + "…"),
    ],
    ids=range(4),
)
def test_an_answer_is_quoted_when_no_model_words_it(kit, text, shown):
    view = present(PluginAnswer("inn", text), kit.context.words)
    assert view.summary == f"Reply from inn:\n{shown}"


def test_a_plugin_that_dies_is_started_again_and_stopped_with_the_bot(bot, kit):
    bot.starts_with(sample=SAMPLE | {"tools": ["crash", "book"]})
    assert [spec.name for spec in bot.toolbox.specs] == ["sample__book", "sample__crash"]
    assert isinstance(bot.turn()("sample__crash"), Unavailable)
    assert bot.turn()("sample__book").text == "booked"
    children = [each for each in psutil.Process().children() if SAMPLE_SERVER in each.cmdline()]
    kit.context.providers.close()
    assert len(children) == 1 and not children[0].is_running()


def test_a_slow_plugin_joins_when_it_is_ready(bot, monkeypatch, tmp_path):
    monkeypatch.setattr(plugins, "START_SECONDS", 0.1)
    bot.starts_with(slow=SAMPLE | {"env": {"WAIT_FOR": "go"}})
    assert bot.toolbox.specs == []
    (tmp_path / "go").touch()
    bot.toolbox.add(bot.late.get(timeout=60))
    assert bot.turn()("slow__alerts").text == "a"


def test_an_http_plugin_may_start_after_the_bot_and_stop_before_it(bot):
    port = free_port()
    bot.starts_with(web={"url": f"http://127.0.0.1:{port}/mcp", "headers": {"X-Key": "key"}})
    with subprocess.Popen([sys.executable, SAMPLE_SERVER, str(port)]) as process:
        try:
            bot.toolbox.add(bot.late.get(timeout=90))
            assert bot.turn()("web__header", name="X-Key").text == "key"
        finally:
            process.kill()
    assert isinstance(bot.turn()("web__alerts"), Unavailable)
