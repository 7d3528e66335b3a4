"""The instances and their database, and the faults that can be done to them."""

import contextlib
import sqlite3
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from tempfile import TemporaryDirectory
from typing import Any

import psutil
import psycopg

from scripts.support.server import ROOT, Server, free_port
from simulator.standins.line import LineStandIn
from simulator.standins.openai import OpenAIStandIn
from simulator.standins.server import StandIns


@dataclass(frozen=True)
class Deployment:
    standins: StandIns
    servers: list[Server]
    folder: str
    database_url: str

    @property
    def is_postgres(self) -> bool:
        return self.database_url.startswith("postgres")

    def workers(self) -> list[psutil.Process]:
        return [w for each in self.servers for w in psutil.Process(each.process.pid).children()]

    def restart_postgres(self) -> None:
        _postgres("restart", self.folder)
        time.sleep(5)
        for server in self.servers:  # One that was starting gives up, and a host starts it again.
            if (server.process.poll() or 0) > 0:
                server.launch()

    @contextlib.contextmanager
    def read_only(self) -> Iterator[None]:
        """Refuse every write. On SQLite, another program holds the write lock."""
        if not self.is_postgres:
            path = self.database_url.removeprefix("sqlite:///")
            with contextlib.closing(sqlite3.connect(path, timeout=30)) as database:
                database.execute("BEGIN IMMEDIATE")
                yield
            return
        with psycopg.connect(self.database_url, autocommit=True) as database:
            database.execute("SET default_transaction_read_only = off")
            database.execute("ALTER SYSTEM SET default_transaction_read_only = on")
            database.execute("SELECT pg_reload_conf()")
            yield
            database.execute("ALTER SYSTEM RESET default_transaction_read_only")
            database.execute("SELECT pg_reload_conf()")


def _postgres(*arguments: str) -> str:
    return subprocess.check_output([ROOT / "scripts/postgres", *arguments], text=True).strip()


def settings_for(standins: StandIns, database_url: str) -> dict[str, Any]:
    line = standins[LineStandIn]
    return standins.addresses | {
        "database_url": database_url,
        "line_channel_secret": line.channel_secret,
        "line_channel_access_token": line.access_token,
        "openai_base_url": standins[OpenAIStandIn].url,
        "contact": "https://example.com",
        "monthly_spend_usd": 1000,
    }


@contextlib.contextmanager
def deployed(database: str, **extra: Any) -> Iterator[Deployment]:
    """Run one instance on SQLite, or two on a Postgres server of their own."""
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        standins = stack.enter_context(StandIns())
        url, instances = f"sqlite:///{folder}/tabibot.db", 1
        if database == "postgres":
            url, instances = _postgres("start", folder, str(free_port())), 2
            stack.callback(_postgres, "stop", folder)
        settings = settings_for(standins, url) | extra
        servers = [Server(settings, folder).launch() for _ in range(instances)]
        for server in servers:
            stack.callback(server.kill)
        yield Deployment(standins, [each.wait_until_ready() for each in servers], folder, url)
