"""Starts the real bot, a local LINE and the chat page, all on loopback."""

import secrets
import signal
import socket
import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from flask import Flask
from pydantic import SecretStr
from werkzeug.serving import WSGIRequestHandler, make_server

from config.settings import Settings, SettingsError
from domain.clock import Clock, utc_now
from runtime.factory import start_bot
from simulator.gestures import CHATS
from simulator.offline import offline_changes
from simulator.page import create_page
from simulator.standins.line import LineStandIn
from simulator.standins.server import StandIns
from simulator.transcript import Transcript
from simulator.webhooks import deliver


def run_simulator(settings: Settings, *, port: int, offline: bool, open_browser: bool) -> None:
    """Run the simulator until it is interrupted or terminated."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # To delete the chats on exit.
    with suppress(KeyboardInterrupt), simulator(settings, port=port, offline=offline) as url:
        data = "sample data" if offline else "live data"
        print(f"The simulator is at {url} with {data}. Press Ctrl+C to stop.", flush=True)
        if open_browser:
            webbrowser.open(url)
        threading.Event().wait()


@contextmanager
def simulator(
    settings: Settings, *, port: int, offline: bool, clock: Clock = utc_now
) -> Iterator[str]:
    """Start the simulator and yield the chat page's address. Port 0 takes any free port."""
    with ExitStack() as stack:
        page_socket = stack.enter_context(_listen(port))
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tabibot-")))
        standins = stack.enter_context(StandIns(clock))
        transcript = Transcript()
        line = standins[LineStandIn]
        line.access_token, line.channel_secret = secrets.token_hex(), secrets.token_hex()
        line.bot_info["displayName"] = settings.bot_name
        line.listener = transcript.add_call

        settings = simulated_settings(settings, standins, folder, offline=offline)
        bot = start_bot(settings, clock, transcript.add_report)
        stack.callback(bot.stop)
        bot_url = stack.enter_context(_serving(bot.app, stack.enter_context(_listen(0))))
        page = create_page(
            settings,
            line,
            transcript,
            lambda event: deliver(f"{bot_url}/callback", [event], line.channel_secret),
            offline=offline,
        )
        yield stack.enter_context(_serving(page, page_socket))


def simulated_settings(
    settings: Settings, standins: StandIns, folder: Path, *, offline: bool
) -> Settings:
    """Point the settings at the local LINE and a temporary database.

    Offline, every service but the operator's model is a stand-in too. A business's only member
    of staff is the page's. Any other bot gets none, since having staff changes what guests see.
    """
    line = standins[LineStandIn]
    is_business = any(
        (
            settings.staff_user_ids,
            settings.facts_file,
            settings.bot_location,
            settings.commercial_use,
        )
    )
    changes: dict[str, Any] = {
        "staff_user_ids": (CHATS["staff"],) if is_business else (),
        "line_api_url": line.url,
        "line_channel_secret": SecretStr(line.channel_secret),
        "line_channel_access_token": SecretStr(line.access_token),
        "database_url": f"sqlite:///{folder / 'simulator.db'}",
    }
    if offline:
        changes |= offline_changes(settings, standins)
    return settings.model_copy(update=changes)


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError) as error:
        raise SettingsError(
            f"The simulator cannot use port {port}: {error}. Choose another with --port."
        ) from None


class _QuietHandler(WSGIRequestHandler):
    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """Log nothing: the page's polling would bury the bot's own log."""


@contextmanager
def _serving(app: Flask, listener: socket.socket) -> Iterator[str]:
    host, port = listener.getsockname()
    server = make_server(
        host, port, app, threaded=True, request_handler=_QuietHandler, fd=listener.fileno()
    )
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    try:
        yield f"http://{host}:{port}"
    finally:
        server.shutdown()
