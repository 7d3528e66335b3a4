"""Add the notebook, the record of changes, the operator's entries and the shared cache."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _create(name: str, *columns: sa.schema.SchemaItem) -> None:
    op.create_table(
        name,
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("expires_at", sa.Double, index=True),
        *columns,
        sqlite_autoincrement=True,
    )


def _create_for_chat(name: str, *columns: sa.schema.SchemaItem) -> None:
    chat_id = sa.Column("chat_id", sa.Text, nullable=False, index=True)
    _create(name, chat_id, sa.Column("message_id", sa.Text), *columns)


def upgrade() -> None:
    _create_for_chat("notebook", sa.Column("entry", sa.JSON, nullable=False))
    _create_for_chat(
        "changes",
        sa.Column("event_id", sa.Text, nullable=False),
        sa.Column("sources", sa.JSON, nullable=False),
        sa.Column("table_name", sa.Text, nullable=False),
        sa.Column("row_id", sa.BigInteger, nullable=False),
        sa.Column("before", sa.JSON),
        sa.Column("is_deletion", sa.Boolean, nullable=False),
    )
    _create("operator_entries", sa.Column("entry", sa.JSON, nullable=False))
    _create(
        "unanswered",
        sa.Column("message_id", sa.Text, index=True),
        sa.Column("text", sa.Text, nullable=False),
    )
    op.create_table(
        "cache",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
        sa.Column("expires_at", sa.Double, index=True),
    )
    unfinished = sa.text("stage != 'done'")
    op.create_index(
        "ix_events_unfinished",
        "events",
        ["received_at"],
        sqlite_where=unfinished,
        postgresql_where=unfinished,
    )
    if op.get_bind().dialect.name == "postgresql":  # SQLite has its rowid for this.
        op.execute("CREATE SEQUENCE event_order AS integer CYCLE")
