"""The schema. Times are Unix seconds.

Erasure and expiry go by column name: a row with `chat_id` is erased with its chat, one with
`message_id` when that message is unsent, and one with `expires_at` once that time has passed.
"""

import sqlalchemy as sa

metadata = sa.MetaData()

_RowId = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_Json = sa.JSON(none_as_null=True)


def _chat_table(name: str, *columns: sa.schema.SchemaItem) -> sa.Table:
    return sa.Table(
        name,
        metadata,
        sa.Column("id", _RowId, primary_key=True),
        sa.Column("chat_id", sa.Text, nullable=False, index=True),
        sa.Column("message_id", sa.Text),
        sa.Column("expires_at", sa.Double, index=True),
        *columns,
        # Buttons carry row ids, so SQLite must not hand a deleted row's id to a new one.
        sqlite_autoincrement=True,
    )


turns = _chat_table("turns", sa.Column("turn", _Json, nullable=False))

notes = _chat_table(
    "notes",
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("value", _Json, nullable=False),
)

list_items = _chat_table(
    "list_items",
    sa.Column("list_name", sa.Text, nullable=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("is_done", sa.Boolean, nullable=False),
)

schedules = _chat_table(
    "schedules",
    sa.Column("due_at", sa.Double, nullable=False, index=True),
    sa.Column("schedule", _Json, nullable=False),
)

# Records that a later event refers to: a call awaiting its tap, a sent or overheard message.
short_lived = _chat_table(
    "mementos",  # The SQL name must stay, since released databases have it.
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("key", sa.Text, nullable=False),
    sa.Column("value", _Json),
)

notebook = _chat_table("notebook", sa.Column("entry", _Json, nullable=False))

# What each change to the tables above replaced, for Undo and for unsending. `before` is null for
# a new row. `sources` are the ids of the messages that the change was made from.
changes = _chat_table(
    "changes",
    sa.Column("event_id", sa.Text, nullable=False),
    sa.Column("sources", _Json, nullable=False),
    sa.Column("table_name", sa.Text, nullable=False),
    sa.Column("row_id", sa.BigInteger, nullable=False),
    sa.Column("before", _Json),
    sa.Column("is_deletion", sa.Boolean, nullable=False),
)

# Facts and recommendations that staff have added from LINE. They belong to no chat.
operator_entries = sa.Table(
    "operator_entries",
    metadata,
    sa.Column("id", _RowId, primary_key=True),
    sa.Column("entry", _Json, nullable=False),
    sa.Column("expires_at", sa.Double, index=True),
    sqlite_autoincrement=True,
)

# Questions that the bot could not answer, for staff to read. The asker is not recorded.
unanswered = sa.Table(
    "unanswered",
    metadata,
    sa.Column("id", _RowId, primary_key=True),
    sa.Column("message_id", sa.Text, index=True),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("expires_at", sa.Double, index=True),
    sqlite_autoincrement=True,
)

# Public data that is slow to fetch, kept across restarts.
cache = sa.Table(
    "cache",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
    sa.Column("expires_at", sa.Double, index=True),
)

# Once answered, a row keeps only its id, which is what recognises a redelivery.
events = sa.Table(
    "events",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("event", sa.Text),
    sa.Column("received_at", sa.Double, nullable=False),
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("stage", sa.Text, nullable=False),
    sa.Column("outbox", sa.Text),
    sa.Column("expires_at", sa.Double, index=True),
)

# The order in which events arrived, on Postgres. SQLite has its rowid for this.
sa.Sequence("event_order", metadata=metadata, data_type=sa.Integer, cycle=True)

sa.Index(
    "ix_events_unfinished",
    events.c.received_at,
    sqlite_where=sa.text("stage != 'done'"),
    postgresql_where=sa.text("stage != 'done'"),
)

effects = sa.Table(
    "effects",
    metadata,
    sa.Column("event_id", sa.Text, primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("is_finished", sa.Boolean, nullable=False),
    sa.Column("expires_at", sa.Double, index=True),
)

counters = sa.Table(
    "counters",
    metadata,
    sa.Column("period", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Double, nullable=False),
    sa.Column("expires_at", sa.Double, index=True),
)

workers = sa.Table(
    "workers",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("seen_at", sa.Double, nullable=False),
)
