"""The commands. Each imports what it needs when it runs, so that `--help` is instant."""

import json
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from config.settings import Settings, SettingsError, load_settings

_PORT = click.IntRange(1, 65535)
_SIMULATOR_PORT = 8080


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except SettingsError as error:
            raise click.ClickException(str(error)) from None


def _settings(**overrides: Any) -> Settings:
    """Load the settings, and log only warnings and errors, since the output is for a person."""
    from runtime.logs import start_logging

    settings = load_settings(**{name: value for name, value in overrides.items() if value})
    start_logging("DEBUG" if settings.log_level == "DEBUG" else "WARNING")
    return settings


def _read_operator_files() -> None:
    """Raise a file's fault now. From the worker, gunicorn's own errors would bury it."""
    from config.plugins import read_plugins
    from tools.facts.file import read_facts

    settings = load_settings()
    read_facts(settings)
    if settings.plugins_file:
        read_plugins(settings.plugins_file)


@contextmanager
def _showing_crashes() -> Iterator[None]:
    """Print a crashed tool's whole traceback. The log leaves out an exception's text."""
    handler, log = logging.StreamHandler(), logging.getLogger("tools")
    handler.addFilter(lambda record: bool(record.exc_info))
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
def cli() -> None:
    """A travel and weather helper for LINE. Settings come from the environment or .env."""


@cli.command()
@click.option("--port", type=_PORT, help="Default: PORT, or 8000.")
def serve(port: int | None) -> None:
    """Serve the LINE webhook."""
    from runtime.server import serve

    _read_operator_files()
    serve(port)


@cli.command()
@click.option("--port", type=_PORT, default=_SIMULATOR_PORT, show_default=True)
@click.option("--offline", is_flag=True, help="Use sample data instead of the live services.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def simulate(port: int, offline: bool, no_browser: bool) -> None:
    """Chat with the bot in a browser, with no LINE account."""
    from simulator.run import run_simulator

    run_simulator(_settings(), port=port, offline=offline, open_browser=not no_browser)


@cli.command(hidden=True)
@click.option("--port", type=_PORT)
@click.option("--offline", is_flag=True, help="Open the simulator, with sample data.")
@click.option("--no-browser", is_flag=True, help="Do not open the simulator's page.")
@click.pass_context
def start(context: click.Context, port: int | None, offline: bool, no_browser: bool) -> None:
    """What scripts/start runs: `serve` once a LINE key is set, otherwise `simulate`."""
    settings = load_settings()
    if (settings.line_channel_secret or settings.line_channel_access_token) and not offline:
        context.invoke(serve, port=port)
    else:
        port = port or _SIMULATOR_PORT
        context.invoke(simulate, port=port, offline=offline, no_browser=no_browser)


@cli.command()
@click.argument("message", required=False)
@click.option("--tool", metavar="NAME", help="Force this tool, or `none` to allow none.")
def chat(message: str | None, tool: str | None) -> None:
    """Chat in the terminal, or answer one MESSAGE."""
    from runtime.local_session import open_local_session
    from tabibot.terminal import TerminalChat

    with open_local_session(_settings(tool_choice=tool)) as session:
        terminal = TerminalChat(session)
        if message:
            terminal.answer(message)
        else:
            terminal.converse()


@cli.command()
@click.argument("name", required=False)
@click.argument("arguments", default="{}")
def tool(name: str | None, arguments: str) -> None:
    """List the enabled tools, or run NAME with JSON ARGUMENTS and print its result."""
    from domain.dialogue import ToolCall
    from runtime.local_session import open_local_session

    with open_local_session(_settings()) as session:
        if name is None:
            for spec in session.components.toolbox.specs:
                click.echo(f"{spec.name}({', '.join(spec.parameters.get('properties', ()))})")
                click.echo(f"    {spec.description}")
            return
        with _showing_crashes():
            outcome = session.run(ToolCall(name, arguments))
    click.echo(json.dumps(outcome.result.facts(), ensure_ascii=False, indent=2, default=str))
    sys.exit(0 if outcome.status in ("ok", "nothing_found") else 1)


@cli.command()
@click.option("--http", "port", type=_PORT, help="Serve HTTP on this port instead of stdio.")
@click.option("--host", default="127.0.0.1", show_default=True)
def mcp(port: int | None, host: str) -> None:
    """Serve the read-only tools over MCP."""
    from runtime.mcp_server import serve_mcp

    serve_mcp(_settings(), http_port=port, host=host)


@cli.command()
def doctor() -> None:
    """Check every link from LINE to the database, and name the cure for each fault."""
    from tabibot.doctor import run_doctor

    sys.exit(run_doctor())


@cli.command()
@click.argument("url", required=False)
@click.option("--yes", is_flag=True, help="Replace another webhook address or menu unasked.")
def connect(url: str | None, yes: bool) -> None:
    """Point the channel's webhook at URL, or at the ngrok tunnel, and install the rich menu."""
    from tabibot.connect import run_connect

    run_connect(_settings(), url, may_replace=yes)


@cli.command()
@click.option("--days", type=click.IntRange(1, 366), default=7, show_default=True)
def stats(days: int) -> None:
    """Messages, reply times, failures, spend and pushes."""
    from tabibot.stats import print_stats

    print_stats(_settings(), days)
