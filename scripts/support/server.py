"""The bot as a host runs it: the Procfile's own command, in its own process group."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import requests

from simulator.webhooks import deliver

ROOT = Path(__file__).parents[2]


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def environment(settings, **more):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    given = {name.upper(): str(value) for name, value in settings.items()}
    return {"PATH": path, "PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", **given, **more}


class Server:
    def __init__(self, settings, folder):
        """Prepare a server that runs and logs in `folder`, away from any .env."""
        self.settings = settings
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._folder = Path(folder)
        self._log_path = self._folder / f"server-{self.port}.log"

    def command(self):
        web = (ROOT / "Procfile").read_text().removeprefix("web:").strip()
        options = f"--config {ROOT / 'gunicorn.conf.py'}"
        return ["/bin/sh", "-c", f"exec {web.replace('0.0.0.0', '127.0.0.1')} {options}"]

    def launch(self):
        with self._log_path.open("a") as log:
            self.process = subprocess.Popen(
                self.command(),
                cwd=self._folder,
                env=environment(self.settings, PORT=str(self.port)),
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self

    def wait_until_ready(self, seconds=90):
        deadline = time.monotonic() + seconds
        while self.process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(requests.RequestException):
                if requests.get(f"{self.url}/healthz", timeout=seconds).ok:
                    return self
            time.sleep(0.02)
        raise AssertionError(f"The server did not come up:\n{self.log}")

    def start(self):
        return self.launch().wait_until_ready()

    @property
    def log(self):
        return self._log_path.read_text()

    def post(self, *events, timeout=20):
        return deliver(
            f"{self.url}/callback", events, self.settings["line_channel_secret"], timeout
        )

    def terminate(self):
        self.process.terminate()
        return self.process.wait(40)

    def kill(self):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
