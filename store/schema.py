"""Brings a database's tables up to this version."""

from pathlib import Path

import sqlalchemy as sa

from store.pool import unhurried
from store.tables import metadata

MIGRATIONS = Path(__file__).with_name("migrations")
LATEST_REVISION = max(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/0*.py"))
_MIGRATION_LOCK = 0x7AB1B07
_VERSION = sa.Table(
    "alembic_version",
    sa.MetaData(),
    sa.Column("version_num", sa.String(32)),
    sa.PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
)


def migrate(engine: sa.Engine) -> None:
    """Make an empty database's tables, or upgrade an older one's, under a lock."""
    with unhurried(), engine.begin() as connection:
        _lock_until_commit(connection)
        if (revision := revision_of(connection)) is None:
            metadata.create_all(connection, checkfirst=False)
            _VERSION.create(connection, checkfirst=True)
            connection.execute(_VERSION.insert(), {"version_num": LATEST_REVISION})
        elif revision != LATEST_REVISION:
            upgrade(connection)


def revision_of(connection: sa.Connection) -> str | None:
    """Return the schema's revision, or None if the bot has not made its tables yet."""
    has_tables = sa.inspect(connection).has_table(_VERSION.name)
    return connection.scalar(sa.select(_VERSION)) if has_tables else None


def upgrade(connection: sa.Connection) -> None:
    """Run the migrations that the database lacks. Alembic takes 8 MB, so only this loads it."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


def _lock_until_commit(connection: sa.Connection) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
