"""The hosts' manifests, the Procfile and the settings agree."""

import json

import yaml

from config.settings import Settings
from scripts.support.server import ROOT

HEROKU = json.loads((ROOT / "app.json").read_text())
RENDER = yaml.safe_load((ROOT / "render.yaml").read_text())
DOCKERFILE = (ROOT / "Dockerfile").read_text()
(SERVICE,) = RENDER["services"]
START = (ROOT / "Procfile").read_text().removeprefix("web:").strip()


def test_both_hosts_ask_for_the_same_settings():
    asked = {each["key"] for each in SERVICE["envVars"] if each.get("sync") is False}
    assert asked == set(HEROKU["env"])
    required = {name for name, each in HEROKU["env"].items() if each.get("required", True)}
    assert required == {"LINE_CHANNEL_SECRET", "LINE_CHANNEL_ACCESS_TOKEN", "CONTACT"}
    business = {"BOT_LOCATION", "BOT_ADDRESS", "BOT_GREETING", "BOT_SUGGESTIONS", "COMMERCIAL_USE"}
    assert asked - required == {"OPENAI_API_KEY", "STAFF_USER_IDS", *business}
    assert {each["key"].lower() for each in SERVICE["envVars"]} <= set(Settings.model_fields)


def test_both_hosts_provide_postgres():
    assert [addon.partition(":")[0] for addon in HEROKU["addons"]] == ["heroku-postgresql"]
    (database,) = RENDER["databases"]
    source = {"name": database["name"], "property": "connectionString"}
    assert {"key": "DATABASE_URL", "fromDatabase": source} in SERVICE["envVars"]
    assert database["region"] == SERVICE["region"]


def test_every_host_starts_the_same_program_on_the_same_python():
    assert SERVICE["startCommand"] == START
    assert START.partition(" --bind")[0].split() == json.loads(DOCKERFILE.rpartition("\nCMD ")[2])
    assert f"FROM python:{(ROOT / '.python-version').read_text().strip()}-" in DOCKERFILE


def test_heroku_finds_one_list_of_dependencies():
    lists = ("requirements.txt", "uv.lock", "poetry.lock", "Pipfile.lock")
    assert [name for name in lists if (ROOT / name).exists()] == ["requirements.txt"]
    assert "-r requirements.txt" in SERVICE["buildCommand"]
