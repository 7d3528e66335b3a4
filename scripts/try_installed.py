"""Runs an installed Tabibot as a user would: python -m scripts.try_installed VENV"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import requests

from domain.clock import utc_now
from scripts.support.seen import Seen
from scripts.support.server import ROOT, free_port
from simulator.standins.line import LineStandIn
from simulator.standins.server import StandIns
from simulator.webhooks import deliver, user

WAIT_SECONDS = 60
ALICE = "U" + "a" * 32


def check_files(venv: Path) -> None:
    (package,) = venv.glob("lib/*/site-packages/tabibot")
    (record,) = package.parent.glob("tabibot-*.dist-info/RECORD")
    top = {line.partition("/")[0] for line in record.read_text().splitlines()}
    assert top == {"tabibot", record.parent.name, ".."}, f"site-packages gained {top}"
    folders = {each.parent.name for each in ROOT.glob("*/__init__.py")}
    tracked = subprocess.check_output(
        ["git", "ls-files", *folders - {"benchmarks", "scripts", "tests"}], cwd=ROOT, text=True
    ).splitlines()
    missing = [
        name
        for name in tracked
        if not ((package / "_app" / name).exists() or (package.parent / name).exists())
    ]
    assert not missing, f"The wheel lacks {missing}"
    print(f"All {len(tracked)} files are installed, under tabibot/ alone.")


class Installed:
    def __init__(self, venv: Path, folder: str, settings: Mapping[str, str]) -> None:
        self._command = venv / "bin/tabibot"
        self._folder = folder
        given = {name.upper(): value for name, value in settings.items()}
        self._environment = {"PATH": os.defpath, "PYTHONUTF8": "1", "LOG_LEVEL": "ERROR", **given}

    def run(self, *arguments: str) -> str:
        with self._start(*arguments) as process:
            output, _ = process.communicate()
        assert process.returncode == 0, output
        return output

    @contextmanager
    def serving(self, *arguments: str) -> Iterator[str]:
        port = free_port()
        url = f"http://127.0.0.1:{port}"
        with self._start(*arguments, "--port", str(port)) as process:
            try:
                end = time.monotonic() + WAIT_SECONDS
                while not _answers(url):
                    assert process.poll() is None and time.monotonic() < end, "It did not start."
                    time.sleep(0.1)
                yield url
            finally:
                process.terminate()

    def _start(self, *arguments: str) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [self._command, *arguments],
            cwd=self._folder,
            env=self._environment,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )


def _answers(url: str) -> bool:
    with suppress(requests.ConnectionError):
        requests.get(url, timeout=WAIT_SECONDS)
        return True
    return False


def check_main_job(tabibot: Installed, line: LineStandIn) -> None:
    with tabibot.serving("serve") as url:
        day = utc_now() + timedelta(2)  # In the small hours, "tomorrow" would get two days.
        question = line.events.text(user(ALICE), f"{day.month}月{day.day}日の大阪の天気は？")
        assert deliver(f"{url}/callback", [question], line.channel_secret, WAIT_SECONDS) == 200
        card = Seen(line.wait_for_sent(ALICE, timeout=WAIT_SECONDS)).card
        assert "大阪" in card.title and "降水" in card.text, card.text
        print(f"A signed webhook got a card in Japanese: {card.title}")
        tabibot.run("connect", url)
        assert line.menus.default_id in line.menus.images
        print("`connect` installed the rich menu.")


def check_tool(tabibot: Installed) -> None:
    facts = json.loads(tabibot.run("tool", "get_current_weather", '{"location": "Boston"}'))
    assert facts["place"].startswith("Boston"), facts
    print(f"`tool` found {facts['place']}.")


def check_simulator(tabibot: Installed) -> None:
    with tabibot.serving("simulate", "--offline", "--no-browser") as url:
        for path in ("", "main.js", "api/setup"):
            requests.get(f"{url}/{path}", timeout=WAIT_SECONDS).raise_for_status()
    print("The offline simulator served its page.")


def main(venv: Path) -> None:
    check_files(venv)
    with StandIns() as standins, TemporaryDirectory() as folder:
        line = standins[LineStandIn]
        keys = {
            "line_channel_secret": line.channel_secret,
            "line_channel_access_token": line.access_token,
        }
        tabibot = Installed(venv, folder, standins.addresses | keys)
        check_main_job(tabibot, line)
        check_tool(tabibot)
        check_simulator(tabibot)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
