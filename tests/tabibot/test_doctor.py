import json
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path

import mcp.client.stdio  # noqa: F401 - keeps the stderr of its import, which capfd would close
import pytest
import sqlalchemy as sa

from config.cleaning import normalise_database_url
from config.settings import Settings
from domain.dialogue import ToolCall
from providers.base import Providers
from providers.photon import Photon
from providers.probe import Probe
from scripts.support.server import ROOT, environment, free_port
from simulator.standins.line_errors import SERVER_ERROR
from store.counters import SPEND, Charge
from tabibot.doctor import run_doctor
from tabibot.doctor.business import check_commercial_use
from tests.support.bot import BOB
from tests.support.channel import ENDPOINT, channel_fixture  # noqa: F401
from tools.facts.entries import EntryQueries, StaffEntry

KEY = "sk-hush-0123456789"


@dataclass
class Report:
    status: int
    text: str

    def at(self, level):
        """The findings of one level, each with its cure."""
        lines = self.text.replace("\n" + " " * 18, " ").splitlines()
        return [line for line in lines if line.startswith(level)]

    def only(self, level):
        assert self.status == (level == "FAULT"), self.text
        assert len(self.at(level)) == 1, self.text
        return self.at(level)[0]


@pytest.fixture
def doctor(channel, model, standins, configure, database_url, clock, monkeypatch, capfd):
    """Everything is in order until a test breaks something."""
    monkeypatch.setattr("tabibot.doctor.WHOLE_SECONDS", 90)  # For a busy machine.
    channel.webhook.endpoint = ENDPOINT
    model.key = KEY
    call = ToolCall.of("get_current_time", location="Tokyo")
    model.plays(lambda prompt: "It is evening." if prompt.tool_results else call)
    configure |= {"openai_api_key": KEY, "contact": "me@example.com", "database_url": database_url}

    def doctor(**changes):
        for name, value in (standins.addresses | configure | changes).items():
            monkeypatch.setenv(name.upper(), value)
        report = Report(run_doctor(clock), "".join(capfd.readouterr()))
        for secret in (channel.channel_secret, channel.access_token[:20], "hush", "Traceback"):
            assert secret not in report.text
        return report

    return doctor


def test_a_healthy_bot_passes_and_is_left_as_it_was(doctor, channel, model, bot):
    stored = bot.everything_stored()
    report = doctor()
    assert (report.status, report.at("warn")) == (0, []), report.text
    links = {line[7:21].strip() for line in report.at("ok")}
    assert links == {"LINE token", "Webhook", "Pushes", "Model", "Database", "Providers"}
    assert "Auto-response" in report.text and "redelivery" in report.text
    assert model.prompts[-1].tool_results
    changes = [each.path for each in channel.requests if each.method != "GET"]
    assert (changes, bot.everything_stored()) == (["/v2/bot/channel/webhook/test"], stored)


@pytest.mark.parametrize(
    ("changes", "level", "words"),
    [
        ({"line_channel_secret": ""}, "FAULT", "LINE_CHANNEL_SECRET is not set"),
        ({"line_channel_secret": "1657000000"}, "warn", "does not look like one"),
        ({"line_channel_access_token": ""}, "FAULT", "is not set"),
        ({"line_channel_access_token": "hush-stale"}, "FAULT", "LINE refuses"),
        ({"line_channel_access_token": "hush\nhush"}, "FAULT", "line break"),
        ({"openai_api_key": f' "{KEY}" '}, "warn", "OPENAI_API_KEY has stray"),
        ({"openai_api_key": "", "openai_base_url": ""}, "warn", "Set OPENAI_API_KEY"),
        ({"turn_seconds": "hush"}, "FAULT", "TURN_SECONDS"),
        ({"tool_choice": "teleport"}, "FAULT", "TOOL_CHOICE"),
        ({"monthly_pushes": "500"}, "warn", "MONTHLY_PUSHES=200"),
        ({"contact": ""}, "warn", "CONTACT"),
        ({"public_url": "https://new.example.com"}, "warn", "not this deployment's"),
        ({"dyno": "web.1"}, "FAULT", "Heroku wipes the disk"),
        ({"database_url": "sqlite:///no/such/folder.db"}, "FAULT", "cannot be written"),
        ({"bot_location": "Qqqzzz"}, "FAULT", "BOT_LOCATION"),
        ({"bot_location": "Japan"}, "warn", "wide area"),
        ({"staff_user_ids": BOB, "commercial_use": "no"}, "FAULT", "not a friend"),
        ({"facts_file": "lost.md"}, "FAULT", "lost.md cannot be read"),
        ({"plugins_file": "lost.json"}, "FAULT", "lost.json cannot be read"),
        ({"tavily_api_key": "hush密"}, "warn", "TAVILY_API_KEY"),
    ],
)
def test_one_wrong_setting_is_one_finding(doctor, changes, level, words):
    assert words in doctor(**changes).only(level)


@pytest.mark.usefixtures("free_open_meteo")
def test_a_business_is_shown_its_place_staff_and_terms(doctor, channel):
    channel.profiles[BOB] = {"displayName": "Hanako"}
    assert "COMMERCIAL_USE=true" in doctor(staff_user_ids=BOB).only("warn")
    report = doctor(bot_location="34.99, 135.76", commercial_use="true", bot_greeting="Hi\\nYo")
    assert (report.status, report.at("warn")) == (0, []), report.text
    for words in ("Kyoto", "Asia/Tokyo", "Hanako", "turns off Open-Meteo"):
        assert words in report.text


def test_a_tool_that_commercial_use_turns_off_is_named(clock):
    with closing(Providers(Settings(commercial_use=True), clock)) as providers:
        (finding,) = check_commercial_use(providers, None)
    assert "the tool lookup_ip" in finding.text


def test_a_staff_change_to_a_sentence_that_the_file_has_lost(doctor, bot):
    Path("facts.md").write_text("# Breakfast\n1000 yen.")
    entry = StaffEntry("900 yen.", "Breakfast", hides=(("Breakfast", "800 yen.", 0),))
    bot.components.store[EntryQueries].save(entry)
    report = doctor(facts_file="facts.md")
    assert "facts 1, recommendations 0" in report.text and "Breakfast" in report.only("warn")


@pytest.mark.parametrize(
    "probes", [lambda _: 1 / 0, lambda _: [Probe("Photon", lambda _: 1 / 0, "food", "PHOTON_URL")]]
)
def test_a_probe_that_crashes_is_named_and_the_others_still_run(doctor, monkeypatch, probes):
    monkeypatch.setattr(Photon, "probes", probes)
    report = doctor()
    assert "Photon" in report.only("FAULT") and "ZeroDivisionError" in report.only("FAULT")
    assert any("MET Norway" in line for line in report.at("ok"))


def test_swapped_keys(doctor, channel):
    report = doctor(
        line_channel_secret=channel.access_token, line_channel_access_token=channel.channel_secret
    )
    assert "swapped" in report.only("FAULT")


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("FACT_FILE=facts.md", "Did you mean FACTS_FILE?"),
        ("default_langauge = ja", "Did you mean DEFAULT_LANGUAGE?"),
        ("BOT_NAME=Inn\r\nBOT_NAME=Hut", "BOT_NAME is in .env more than once"),
        ("OPENAI_API_KEY=sk-hush-other", "unset OPENAI_API_KEY"),
    ],
)
def test_a_line_of_the_env_file_that_does_nothing(doctor, written, words):
    Path(".env").write_text(f"\ufeffORDERS_KEY=hush\r\n\r\n{written}\r\n", "utf-8")
    assert words in doctor().only("warn")


@pytest.mark.parametrize(
    ("state", "words"),
    [
        ({"endpoint": None}, "tabibot connect"),
        ({"is_active": False}, "Use webhook"),
        ({"endpoint": "https://u:hush@gone.example.com/callback?key=hush"}, "could not connect"),
    ],
)
def test_webhook_faults(doctor, channel, state, words):
    vars(channel.webhook).update(state)
    assert words in doctor().only("FAULT")


def test_the_running_bot_has_another_secret(doctor, channel):
    channel.channel_secret = "ab" * 16
    assert "LINE_CHANNEL_SECRET" in doctor().only("FAULT")


def test_a_check_that_line_fails_is_not_passed(doctor, channel):
    channel.fail_next("webhook_test", SERVER_ERROR)
    assert "HTTP 500" in doctor().only("FAULT")


def test_pushes_used_up(doctor, channel):
    channel.monthly_quota = 0
    assert "Replies work" in doctor(monthly_pushes="0").only("warn")


@pytest.mark.parametrize(
    ("status", "code", "words"),
    [
        (429, "insufficient_quota", "Add credit"),
        (401, "invalid_api_key", "OPENAI_API_KEY"),
        (404, "model_not_found", "OPENAI_MODEL"),
    ],
)
def test_model_faults(doctor, model, status, code, words):
    model.fails(status, code)
    assert words in doctor().only("FAULT")


def test_a_model_that_calls_no_tool(doctor, model):
    model.says("About noon, I guess.")
    assert "OPENAI_API_STYLE=prompted" in doctor().only("FAULT")


def test_a_model_about_to_shut_down(doctor, model, clock):
    day = clock().date() + timedelta(days=30)
    model.models["gpt-6-luna"] = replace(model.models["gpt-6-luna"], shutdown=day)
    assert str(day) in doctor().only("warn")


def test_a_hosted_model_with_no_known_price(doctor, model, monkeypatch):
    monkeypatch.setattr("agent.models.pricing.is_loopback", lambda _url: False)
    model.models["house-model"] = replace(model.models["gpt-4o-mini"], shutdown=None)
    assert "OPENAI_INPUT_PRICE" in doctor(openai_model="house-model").only("warn")


def test_the_spend_ceiling(doctor, bot):
    bot.components.store.counters.take(Charge(SPEND, "month", 10, 9.99))
    assert "MONTHLY_SPEND_USD" in doctor().only("warn")


@pytest.mark.parametrize(
    ("service", "level"),
    [
        ("open_meteo", "warn"),
        ("met_norway", "warn"),
        ("wikidata", "warn"),
        ("currency_api", "warn"),
        ("brave", "warn"),
        ("google_places", "warn"),
        ("jma", "FAULT"),
        ("cwa", "FAULT"),
    ],
)
def test_a_provider_is_a_fault_only_with_no_fallback(doctor, standins, service, level):
    standins.by_name[service].replies("down", 503)
    report = doctor(brave_api_key="hush", google_places_api_key="hush")
    assert "HTTP 503" in report.only(level)


def test_a_fallback_that_is_down_too_covers_nothing(doctor, standins):
    for service in ("open_meteo", "met_norway"):
        standins.by_name[service].replies("down", 503)
    assert len(doctor().at("FAULT")) == 2


def test_looking_makes_no_sqlite_file(doctor, tmp_path):
    (folder := tmp_path / "new").mkdir()
    assert doctor(database_url=f"sqlite:///{folder}/bot.db").status == 0
    assert list(folder.iterdir()) == []


def test_looking_makes_no_postgres_table(doctor, postgres_url):
    assert "will make its tables" in doctor(database_url=postgres_url).text
    engine = sa.create_engine(normalise_database_url(postgres_url), poolclass=sa.NullPool)
    assert sa.inspect(engine).get_table_names() == []
    assert "no such database" in doctor(database_url=f"{postgres_url}_x").only("FAULT")


def test_a_database_that_is_down_or_not_ours(doctor):
    down = f"postgres://bot:hush@127.0.0.1:{free_port()}/bot"
    assert "cannot be reached" in doctor(database_url=down).only("FAULT")
    Path("notes.db").write_text("Not a database. " * 20)
    assert "not a database" in doctor(database_url="sqlite:///notes.db").only("FAULT")
    with closing(sqlite3.connect("new.db")) as database:
        database.execute("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    assert "newer Tabibot" in doctor(database_url="sqlite:///new.db").only("FAULT")


def test_plugins_are_started_and_asked_for_their_tools(doctor):
    working = {"command": "python", "args": [str(ROOT / "examples/orders_plugin/server.py")]}
    servers = {
        "orders": working | {"userArgument": "user_id"},
        "typo": {"command": "no-such-program"},
    }
    Path("plugins.json").write_text(json.dumps({"mcpServers": servers}))
    report = doctor(plugins_file="plugins.json")
    assert "typo does not answer" in report.only("FAULT")
    assert any("orders: " in line for line in report.at("ok"))


def test_a_plugin_tool_that_would_let_the_model_choose_the_user(doctor):
    orders = {"command": "python", "args": [str(ROOT / "examples/orders_plugin/server.py")]}
    Path("plugins.json").write_text(json.dumps({"mcpServers": {"orders": orders}}))
    assert "past_orders is not offered" in doctor(plugins_file="plugins.json").only("FAULT")


def test_the_process_ends_even_if_no_name_lookup_ever_does(standins, configure, line, model):
    program = (
        "import socket, sys, threading; from tabibot import doctor;"
        "from tabibot.doctor import run;"
        "socket.getaddrinfo = lambda *_, **__: threading.Event().wait();"
        "doctor.WHOLE_SECONDS = run.LEAST_SECONDS = run.GRACE_SECONDS = 0.5;"
        "sys.exit(doctor.run_doctor())"
    )
    with socket.create_server(("127.0.0.1", 0)) as silent:
        database = f"postgres://bot@127.0.0.1:{silent.getsockname()[1]}/bot"
        settings = environment(standins.addresses | configure, DATABASE_URL=database)
        ended = subprocess.run(
            [sys.executable, "-c", program],
            env=settings,
            capture_output=True,
            text=True,
            timeout=90,
        )
    assert (ended.returncode, ended.stderr) == (1, "")
    links = {line[7:21].strip() for line in Report(1, ended.stdout).at("FAULT")}
    assert links >= {"LINE token", "Webhook", "Pushes", "Model", "Database", "Providers"}


@pytest.mark.parametrize("written", ["MCP_TOKEN＝hush", "MCP_TOKEN: hush"])
def test_a_line_of_the_env_file_that_cannot_be_read(doctor, written):
    Path(".env").write_text(f"\ufeffORDERS_KEY=hush\r\n\r\n{written}\r\n", "utf-8")
    assert "Line 3 of .env" in doctor().only("FAULT")
