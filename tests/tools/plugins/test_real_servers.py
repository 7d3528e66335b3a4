"""Conversations with other people's MCP servers, from PyPI."""

import json
import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest


@pytest.fixture
def plug_in(configure, monkeypatch):
    if not (folder := os.environ.get("MCP_SERVERS_BIN")):
        pytest.skip("MCP_SERVERS_BIN does not name the bin folder of a venv with servers.txt")
    monkeypatch.setattr("tools.plugins.tool.START_SECONDS", 60)

    def plug_in(name, *args, **entry):
        server = {"command": f"{folder}/mcp-server-{name}", "args": args, **entry}
        Path("plugins.json").write_text(json.dumps({"mcpServers": {name: server}}))
        configure["plugins_file"] = "plugins.json"

    return plug_in


@pytest.fixture
def rooms():
    with closing(sqlite3.connect("inn.db")) as database:
        database.executescript("CREATE TABLE rooms (name); INSERT INTO rooms VALUES ('Sakura');")


def confirm(chat, model, lookup, name, **arguments):
    """Make a change after a lookup, and tap Confirm while the model is down."""
    model.calls(lookup[0], **lookup[1]).then_calls(name, **arguments).then_says("Shall I?")
    assert "Confirm" in chat.says("please see to it").labels
    model.replies({"error": {"message": "Bad request"}}, 400)
    return chat.taps("Confirm").text


def test_a_confirmed_query_shows_its_rows(chat, model, plug_in, rooms):
    plug_in("sqlite", "--db-path", "inn.db", readOnly=["list_tables"])
    tables = ("sqlite__list_tables", {})
    said = confirm(chat, model, tables, "sqlite__read_query", query="SELECT * FROM rooms")
    assert "Sakura" in said


def test_a_query_that_is_marked_read_only_needs_no_tap(chat, model, plug_in, rooms):
    plug_in("sqlite", "--db-path", "inn.db", readOnly=["list_tables", "read_query"])
    model.calls("sqlite__list_tables").then_calls("sqlite__read_query", query="SELECT * FROM rooms")
    model.then_says("One room.")
    assert "Confirm" not in chat.says("please see to it").labels
    assert "Sakura" in json.dumps(model.prompts[-1].body)


def test_a_confirmed_change_that_fails_says_so(chat, model, plug_in, tmp_path):
    subprocess.run(["git", "init", "--quiet"], check=True)
    plug_in("git")
    here = {"repo_path": str(tmp_path)}
    said = confirm(
        chat, model, ("git__git_status", here), "git__git_checkout", **here, branch_name="gone"
    )
    assert "git reported an error" in said
    assert "gone" in said
    assert "Done" not in said


def test_a_lookup_and_its_failure_reach_the_model(chat, model, plug_in):
    plug_in("time", "--local-timezone", "UTC")
    model.calls("time__get_current_time", timezone="Asia/Tokyo").then_says("Here you are.")
    chat.says("please see to it")
    assert "+09:00" in json.dumps(model.prompts[-1].body)
    model.calls("time__get_current_time", timezone="Mars/Olympus").then_says("Here you are.")
    assert "time reported an error" in chat.says("and the other one").text
