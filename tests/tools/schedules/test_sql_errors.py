"""A reminder outlasts a fault in the database's SQL, such as a missing column."""

from contextlib import suppress

import pytest

from store.database import DATABASE_FAULTS
from tests.end_to_end.test_database_faults import renamed
from tools.schedules.due import enqueue_due

COLUMNS = [
    "schedules.schedule",
    "events.stage",
    "turns.turn",
    "notes.value",
    "notebook.entry",
    "counters.name",
]


@pytest.mark.parametrize("repeat", ["once", "daily"])
@pytest.mark.parametrize("column", COLUMNS)
def test_a_reminder_due_during_a_lasting_sql_error_is_sent_once(
    either_database, bot, chat, line, clock, asks, pushes, column, repeat
):
    asks("remind", time="+10", text="go", repeat=repeat)
    with renamed(bot.components.store.engine, *column.split(".")):
        for _ in range(6):
            clock.advance(minutes=10)
            with suppress(*DATABASE_FAULTS):
                bot.send_what_is_due()
    pushes(1, every=10)
    (push,) = [each for each in line.sent_to(chat.id) if each.kind == "push"]
    assert push.messages[0]["text"].startswith("⏰ Reminder: go")


def test_a_reminder_is_sent_if_an_sql_error_begins_once_it_is_queued(bot, chat, line, clock, asks):
    asks("remind", time="+10", text="go")
    clock.advance(minutes=11)
    store, queued = bot.components.store, []
    enqueue_due(store, 200, queued.extend)
    with renamed(store.engine, "turns", "turn"):
        bot.enqueue(queued)
    (push,) = [each for each in line.sent_to(chat.id) if each.kind == "push"]
    assert push.messages[0]["text"].startswith("⏰ Reminder: go")
