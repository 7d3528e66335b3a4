"""The docs' examples run, and their links and settings exist."""

import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from config.plugins import read_plugins
from config.settings import Settings
from scripts.build_settings_page import PAGE, page
from scripts.support.cards import assert_valid, texts
from scripts.support.server import ROOT, environment

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SAFE_COMMANDS = ("tabibot tool", "tabibot chat", "tabibot stats")


def blocks(language, name):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / name).read_text(), re.DOTALL)


def test_the_settings_page_is_up_to_date():
    assert PAGE.read_text() == page()


def test_the_example_env_names_real_settings():
    names = re.findall(r"^(?:# )?(\w+)=", (ROOT / ".env.example").read_text(), re.MULTILINE)
    assert names
    assert {name.lower() for name in names} <= set(Settings.model_fields)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text()):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.parametrize(
    "command",
    [
        line
        for path in PAGES[1:]
        for block in blocks("sh", path.name)
        for line in block.splitlines()
        if line.startswith(SAFE_COMMANDS)
    ],
)
def test_a_command_runs(command, standins, model, configure):
    arguments = [sys.executable, "-m", *shlex.split(command, comments=True)]
    settings = environment(standins.addresses | configure)
    done = subprocess.run(arguments, env=settings, capture_output=True, text=True, timeout=120)
    assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr


def test_the_example_feature_needs_one_folder_and_one_line(tmp_path):
    example = ROOT / "examples/distance"
    line, sources = blocks("diff", "extending.md")[0][1:], blocks("python", "extending.md")
    assert sources == [(example / name).read_text() for name in ("tool.py", "card.py")]
    assert blocks("po", "extending.md") == [(example / "locales/ja.po").read_text()]
    shutil.copytree(ROOT / "tools", tmp_path / "tools")
    shutil.copytree(example, tmp_path / "tools/distance")
    catalogue = tmp_path / "tools/catalogue.py"
    catalogue.write_text(catalogue.read_text().replace("TOOLS = (\n", f"TOOLS = (\n{line}"))
    script = """
import json
from config.settings import Settings
from runtime.local_session import open_local_session
with open_local_session(Settings(default_language="ja")) as session:
    tapped = session.tap('get_distance {"location": "Kyoto", "to_location": "Nara"}')
print(json.dumps(tapped.outbox.messages))
"""
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment({}))
    text, card = messages = json.loads(printed)
    assert_valid(messages)
    assert re.search("京都.*奈良.*直線距離で3[5-9]", text["text"])
    assert "直線距離で" in texts(card)[1]


def test_the_example_plugin_file_is_read(tmp_path):
    (tmp_path / "plugins.json").write_text(blocks("json", "extending.md")[0])
    assert read_plugins(tmp_path / "plugins.json")["orders"].user_arguments == ["user_id"]


def test_the_messages_said_to_need_no_model_need_none(bot, chat):
    section = (ROOT / "docs/using.md").read_text().partition("## With a model")[0]
    rows = [re.findall("`(.*?)`", line) for line in section.splitlines() if line.startswith("| `")]
    assert rows
    for *messages, tool in rows:
        for message in messages:
            chat.says(message)
            report = bot.reports[-1]
            assert (message, report.route, report.outcomes[0].call.name) == (
                message,
                "direct",
                tool,
            )


def test_the_help_cards_examples_need_no_model_in_any_language(bot, chat, configure):
    configure["contact"] = "https://example.com"
    for language in ("繁體中文", "简体中文", "日本語", "ไทย", "English", "Русский"):
        chat.says("settings")
        chat.taps(language)
        for example in chat.says("help").card.text.split("\n")[3:8:2]:
            assert chat.says(example).card
            assert (example, bot.reports[-1].route) == (example, "direct")
