"""However the database fails, each user gets one answer or an apology, and the chat lives on."""

import contextlib

import psycopg
import pytest
import sqlalchemy as sa

from handlers.parsing import parse_event
from runtime import recovery
from simulator.standins.openai import SAMPLE_ANSWER
from simulator.webhooks import user
from store import postgres
from tests.support.bot import ALICE, BOB, crowd
from tests.support.waiting import eventually


@contextlib.contextmanager
def read_only(url):
    """As after a failover: connections drop, and those made meanwhile can never write."""
    with psycopg.connect(url, autocommit=True) as admin:
        database = f"ALTER DATABASE {admin.info.dbname}"
        admin.execute(f"{database} SET default_transaction_read_only = on")
        admin.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid != pg_backend_pid()"
        )
        try:
            yield
        finally:
            admin.execute(f"{database} RESET default_transaction_read_only")


@contextlib.contextmanager
def renamed(engine, table, column):
    with engine.begin() as connection:
        connection.exec_driver_sql(f"ALTER TABLE {table} RENAME {column} TO mislaid")
    yield
    with engine.begin() as connection:
        connection.exec_driver_sql(f"ALTER TABLE {table} RENAME mislaid TO {column}")


@contextlib.contextmanager
def full(engine):
    """As on a full disk: SQLite refuses any write that needs another page."""
    most_pages = 1  # SQLite raises this to the file's present size.

    @sa.event.listens_for(engine, "checkout")
    def limit(connection, *_):
        connection.execute(f"PRAGMA max_page_count = {most_pages}")

    yield
    most_pages = 2**30


def assert_each_chat_goes_on(queued, line, chats):
    queued.tell(chats, "Paris time")
    assert all("Paris" in queued.answer(each, 2).text for each in chats)
    assert [each.kind for each in line.sent] == ["reply"] * 2 * len(chats)


@pytest.mark.parametrize("is_long", [False, True])
def test_answers_under_way_outlast_a_read_only_spell(
    postgres_url, queued, slow_model, configure, line, model, clock, monkeypatch, is_long
):
    monkeypatch.setattr(recovery, "QUIET_SECONDS", 2)
    configure["database_url"], askers = postgres_url, crowd(20)
    queued.tell(askers, "a joke")
    eventually(lambda: model.call_count == len(askers))
    with read_only(postgres_url):
        clock.advance(seconds=30 * is_long)
        slow_model.release()
        assert queued.post(line.events.text(user(BOB), "a joke")).status_code == 503
        eventually(lambda: queued.health() == 503)
        if is_long:
            eventually(lambda: len(line.sent) == len(askers))
    assert [queued.answer(each).text for each in askers] == [SAMPLE_ANSWER] * len(askers)
    assert_each_chat_goes_on(queued, line, askers)
    assert model.call_count == len(askers)
    eventually(lambda: queued.health() == 200)


def test_answers_under_way_outlast_a_full_disk(queued, slow_model, line, model, clock):
    askers, story = crowd(5), "あ" * 4000
    model.plays(lambda prompt: story)
    queued.tell(askers, "a joke")
    eventually(lambda: model.call_count == len(askers))
    with full(queued.store.engine):
        clock.advance(seconds=30)
        slow_model.release()
        assert queued.post(line.events.text(user(BOB), story)).status_code == 503
        eventually(lambda: len(line.sent) == len(askers))
    assert [queued.answer(each).text for each in askers] == [story] * len(askers)
    assert_each_chat_goes_on(queued, line, askers)
    assert model.call_count == len(askers)


def test_connections_that_go_silent_are_replaced(
    postgres_url, relay, queued, slow_model, configure, line, model, monkeypatch
):
    monkeypatch.setattr(postgres, "QUERY_SECONDS", 1.5)
    database, askers = relay(postgres_url), crowd(20)
    configure["database_url"] = database.url
    queued.tell(askers, "a joke")
    eventually(lambda: model.call_count == len(askers))
    database.go_silent()
    slow_model.release()
    assert [queued.answer(each).text for each in askers] == [SAMPLE_ANSWER] * len(askers)
    assert_each_chat_goes_on(queued, line, askers)
    eventually(lambda: queued.health() == 200)


def test_a_lasting_sql_error_costs_one_model_call_and_shows_in_healthz(
    either_database, queued, slow_model, line, model
):
    queued.tell([ALICE], "a joke")
    eventually(lambda: model.prompts)
    with renamed(queued.store.engine, "turns", "turn"):
        slow_model.release()
        assert queued.answer(ALICE).text == SAMPLE_ANSWER
        queued.tell([ALICE], "another joke")
        assert "something went wrong" in queued.answer(ALICE, 2).text
        assert queued.health() == 503
    queued.tell([ALICE], "Paris time")
    assert "Paris" in queued.answer(ALICE, 3).text
    assert model.call_count == 1


def test_an_emergency_gets_its_number_though_the_chat_cannot_be_read(bot, chat):
    with renamed(bot.components.store.engine, "turns", "turn"):
        seen = chat.says("call an ambulance in Tokyo")
    assert "119" in str(seen.messages)


def test_an_event_that_the_queue_lost_is_queued_again(queued, line, clock, monkeypatch):
    monkeypatch.setattr(recovery, "_SWEEPS_TO_BE_SURE", 1)
    event = parse_event(line.events.text(user(ALICE), "Rome time")).event
    with queued.store.engine.begin() as connection:
        queued.store.inbox.add(connection, event)
    clock.advance(seconds=25)
    assert "Rome" in queued.answer(ALICE).text
    assert_each_chat_goes_on(queued, line, [ALICE])
