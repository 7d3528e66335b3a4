"""Looks at the database without the Store, which would create and migrate it."""

import os
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path

import sqlalchemy as sa
from alembic.script import ScriptDirectory

from config.serving import serving_faults
from domain.clock import Deadline
from providers.base import Providers
from store.counters import SPEND, Counters
from store.schema import MIGRATIONS, revision_of
from store.tables import operator_entries
from tabibot.doctor.business import check_entries
from tabibot.doctor.findings import Finding
from tools.facts.entries import EntryQueries

LINK = "Database"
WAIT_SECONDS = 5
# The driver's own words stay unprinted: with a mistyped URL they quote the password.
_CAUSES = {
    "password": "refuses the user name or password",
    "does not exist": "has no such database or user",
    "too many": "has no connection to spare",
    "not a database": "is not a database file",
    "malformed": "is damaged",
}


def check_database(providers: Providers, _deadline: Deadline) -> Iterator[Finding]:
    settings = providers.settings
    for fault in serving_faults(settings):
        if fault.startswith("DATABASE_URL"):
            yield Finding("FAULT", LINK, fault, "Add Postgres, and set DATABASE_URL to it.")
            return
    try:
        url = sa.make_url(settings.database_url)
        if url.drivername == "sqlite":
            yield from _sqlite(providers, Path(url.database or "").resolve())
        else:
            yield from _contents(providers, "Postgres", url, connect_timeout=WAIT_SECONDS)
    except (sa.exc.SQLAlchemyError, ValueError) as error:
        said = str(getattr(error, "orig", ""))
        causes = (cause for sign, cause in _CAUSES.items() if sign in said)
        text = f"The database at DATABASE_URL {next(causes, 'cannot be reached')}."
        yield Finding("FAULT", LINK, text, "Check that it is running, and copy its URL again.")


def _sqlite(providers: Providers, file: Path) -> Iterator[Finding]:
    needed = [file.parent, file] if file.exists() else [file.parent]
    if not all(os.access(path, os.W_OK) for path in needed):
        cure = "Make the folder, let the bot's user write there, or change DATABASE_URL."
        yield Finding("FAULT", LINK, f"{file} cannot be written.", cure)
    elif not file.exists():
        yield Finding("ok", LINK, f"SQLite. The bot will make {file} when it starts.")
    else:
        url = sa.URL.create("sqlite", database=str(file))
        yield from _contents(providers, f"SQLite at {file}", url, timeout=WAIT_SECONDS)


def _contents(providers: Providers, name: str, url: sa.URL, **connect: int) -> Iterator[Finding]:
    engine = sa.create_engine(url, poolclass=sa.NullPool, connect_args=connect)
    with engine.connect() as connection:
        revision = revision_of(connection)
    if revision is None:
        yield Finding("ok", LINK, f"{name} answers. The bot will make its tables when it starts.")
        return
    if revision not in {script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()}:
        text = f"{name} belongs to a newer Tabibot, or to another program."
        yield Finding("FAULT", LINK, text, "Upgrade the bot, or give it an empty database.")
        return
    spent = Counters(engine, providers.clock, timedelta()).used(SPEND, "month")
    ceiling = providers.settings.monthly_spend_usd
    yield Finding("ok", LINK, f"{name} answers. Model spend: ${spent:.2f} of ${ceiling:.2f}.")
    # A call's greatest cost is reserved beforehand, so the total stops just short of the ceiling.
    if providers.settings.has_model and spent >= 0.95 * ceiling:
        text = "The month's spend is at its ceiling, where the bot stops using the model."
        yield Finding("warn", "Model", text, "Raise MONTHLY_SPEND_USD, or wait for next month.")
    if sa.inspect(engine).has_table(operator_entries.name):
        entries = EntryQueries(engine, providers.clock, timedelta()).load()
        yield from check_entries(providers.settings, entries)
