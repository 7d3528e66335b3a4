import json
import logging

import pytest
from click.testing import CliRunner

from domain.clock import utc_now
from domain.report import TurnReport
from runtime.telemetry import Telemetry
from store.counters import PUSHES, Charge
from store.store import Store
from tabibot.cli import cli
from tools.catalogue import TOOLS
from tools.lights.results import Light, LightStates
from tools.tool import tool


@pytest.fixture
def clock():
    return utc_now


@pytest.fixture
def tabibot(standins, configure, monkeypatch):
    monkeypatch.setattr(logging, "basicConfig", lambda **_: None)

    def tabibot(*arguments, typed=None):
        settings = {
            name.upper(): str(value) for name, value in (standins.addresses | configure).items()
        }
        return CliRunner().invoke(cli, arguments, typed, settings, catch_exceptions=False)

    return tabibot


def test_tool_lists_only_what_is_configured(tabibot):
    listed = tabibot("tool").stdout
    assert "get_current_weather(location" in listed
    assert "set_light" not in listed


def test_tool_prints_json_with_no_keys_and_leaves_no_file(tabibot, tmp_path):
    result = tabibot("tool", "get_current_weather", '{"location": "Boston"}')
    assert result.exit_code == 0
    assert json.loads(result.stdout)["place"].startswith("Boston")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["teleport"], "no such tool"), (["get_current_time", "Boston"], "Invalid JSON")],
)
def test_tool_fails_with_the_cause(tabibot, arguments, cause):
    result = tabibot("tool", *arguments)
    assert result.exit_code == 1
    assert cause in json.loads(result.stdout)["detail"]


def test_chat_remembers_and_takes_a_buttons_number(tabibot, model):
    model.calls("get_weather_forecast", location="Osaka").then_says("Dry \x1b[2Jall week.")
    shown = tabibot("chat", typed="how about my destination?\n\n１\nwhat did I ask\n").stdout
    assert shown.count("Dry [2Jall week.") == 1
    assert "Osaka, Japan" in shown
    assert not model.prompts[0].body.get("stream")
    assert model.prompts[-1].messages[0].text == "how about my destination?"


@pytest.mark.parametrize(
    ("typed", "said"), [("y\n", "Switched off"), ("what\nno\n", "Cancelled"), ("", "Cancelled")]
)
def test_chat_asks_before_a_change(tabibot, model, monkeypatch, typed, said):
    @tool(needs_tap=True, describe=lambda _context, _arguments: ["The heater goes off"])
    def switch_off(context):
        """Switch the heater off."""
        return LightStates((Light("heater", "Heater", "off"),))

    monkeypatch.setattr("runtime.components.configured_tools", lambda _: [*TOOLS, switch_off])
    model.calls("switch_off").then_says("Shall I?")
    before, after = tabibot("chat", "it is too warm", typed=typed).stdout.split("Confirm [y/N]", 1)
    assert "The heater goes off" in before
    assert said in after


def test_tool_shows_why_a_tool_crashed(tabibot, monkeypatch):
    monkeypatch.setattr("tools.ip_lookup.tool.parse_address", lambda text: {}["missing key"])
    result = tabibot("tool", "lookup_ip", '{"address": "8.8.8.8"}')
    assert result.exit_code == 1
    assert "KeyError: 'missing key'" in result.stderr


def test_chat_adds_what_code_must_say(tabibot, model):
    model.calls("get_current_time", location="Xyzzyville").then_says("It is noon.")
    assert "could not find a place called “Xyzzyville”" in tabibot("chat", "clock there?").stdout


@pytest.mark.parametrize("choice", ["get_current_time", "none"])
def test_chat_forces_the_tool_choice(tabibot, model, choice):
    tabibot("chat", "--tool", choice, "Osaka weather")
    assert model.prompts[0].tool_choice == choice


def test_chat_names_the_choices_for_an_unknown_tool(tabibot):
    result = tabibot("chat", "--tool", "teleport", "hello")
    assert result.exit_code == 1
    assert "get_current_time" in result.stderr


def test_stats(tabibot, configure, database_url, make_settings):
    configure["database_url"] = database_url
    store = Store(make_settings(), utc_now)
    telemetry = Telemetry(store.counters)
    for _ in range(9):
        telemetry.record(TurnReport("direct", seconds=0.07))
    telemetry.record(TurnReport("fallback", fault="no_credit", seconds=2.5))
    store.counters.take(Charge(PUSHES, "month", 200, 5))
    store.counters.add_later("stat:catch:figure", "day", 2)
    store.close()
    shown = " ".join(tabibot("stats").stdout.split())
    assert "Messages answered: 10 direct 9 fallback 1" in shown
    assert "median within 0.1 s, p95 within 3 s" in shown
    assert "model:no_credit 1" in shown
    assert "pushes 5 of 200" in shown
    assert "rejected by code: 2 figure 2" in shown


@pytest.mark.parametrize(
    ("has_key", "options", "started"),
    [
        (False, [], "simulator"),
        (True, ["--no-browser"], "server"),
        (True, ["--offline"], "simulator"),
    ],
)
def test_start_serves_once_a_line_key_is_set(
    tabibot, configure, monkeypatch, has_key, options, started
):
    configure["line_channel_secret"] = "secret" if has_key else ""
    monkeypatch.setattr("runtime.server.serve", lambda _: print("server"))
    monkeypatch.setattr("simulator.run.run_simulator", lambda *_, **__: print("simulator"))
    assert tabibot("start", *options).stdout.strip() == started


@pytest.mark.parametrize("encoding", ["cp932", "big5", "utf-16"])
@pytest.mark.parametrize("command", sorted(cli.commands))
def test_every_command_says_to_save_the_settings_as_utf8(tabibot, tmp_path, command, encoding):
    (tmp_path / ".env").write_text("BOT_NAME=民宿\n", encoding)
    result = tabibot(command)
    assert result.exit_code == 1
    assert ".env is not UTF-8 text. Save it again as UTF-8." in result.output


@pytest.mark.parametrize("setting", ["facts_file", "plugins_file"])
def test_serve_names_a_file_that_is_not_utf8_before_it_starts(
    tabibot, configure, tmp_path, monkeypatch, setting
):
    monkeypatch.setattr("runtime.server.serve", lambda _: pytest.fail("started"))
    configure[setting] = path = tmp_path / "file"
    path.write_text("民宿", "cp932")
    assert f"{setting.upper()}: {path} is not UTF-8 text." in tabibot("serve").stderr
