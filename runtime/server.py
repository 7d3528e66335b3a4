"""How gunicorn runs the bot, for the Procfile and for `tabibot serve` alike.

gunicorn's master imports this file, so the bot's own modules load only in the worker.
"""

import ctypes
import os
import platform
import sys
from typing import Any

_BOOT_ERROR = 3  # On this exit status gunicorn stops instead of starting the worker again.
_M_ARENA_MAX = -8


def create_app() -> Any:
    """Start the bot and return its app. Call it in the worker: threads do not survive a fork."""
    from config.serving import load_serving_settings
    from config.settings import SettingsError
    from runtime.affinity import CHOOSE_SECONDS, CoreAffinity
    from runtime.logs import start_logging

    if platform.libc_ver()[0] == "glibc":
        # It would keep eight heaps a core for our threads, which costs memory and gains no speed.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)
    try:
        settings = load_serving_settings()
        start_logging(settings.log_level)
        from runtime.factory import start_bot  # After the settings, so that a fault shows at once.
        from runtime.periodic import PeriodicTasks

        bot = start_bot(settings)
    except SettingsError as error:
        print(error, file=sys.stderr, flush=True)
        os._exit(_BOOT_ERROR)
    bot.app.extensions["tabibot"] = bot
    PeriodicTasks().every(CHOOSE_SECONDS, CoreAffinity().adjust)
    return bot.app


def _drain(_arbiter: Any, worker: Any) -> None:
    if app := getattr(worker, "wsgi", None):
        app.extensions["tabibot"].stop()


def gunicorn_options() -> dict[str, Any]:
    return {
        "bind": f"0.0.0.0:{os.environ.get('PORT') or 8000}",
        # One, whatever WEB_CONCURRENCY says: two do not fit in 512 MB, or share SQLite well.
        "workers": 1,
        "worker_class": "gthread",
        "threads": 8,
        "keepalive": 95,  # Above the 90 s of Heroku's router.
        "graceful_timeout": 27,  # Both hosts kill at 30 s.
        "timeout": 90,  # A free plan's tenth of a CPU boots slowly.
        "control_socket_disable": True,
        "worker_exit": _drain,
    }


def serve(port: int | None) -> None:
    from gunicorn.app.base import BaseApplication

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            options = gunicorn_options() | ({"bind": f"0.0.0.0:{port}"} if port else {})
            for name, value in options.items():
                self.cfg.set(name, value)

        def load(self) -> Any:
            return create_app()

    Server().run()
