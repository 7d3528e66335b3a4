"""How many round trips a query costs, and that a broken connection is replaced unseen."""

import pytest
import sqlalchemy as sa

from config.cleaning import normalise_database_url
from store.database import one_statement, open_engine

OTHERS = "FROM pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"


@pytest.fixture
def engines(postgres_url):
    opened = [open_engine(normalise_database_url(postgres_url)) for _ in range(2)]
    yield opened
    for engine in opened:
        engine.dispose()


def run(engine, statement):
    with one_statement(engine) as connection:
        result = connection.execute(sa.text(statement))
        return result.scalar() if result.returns_rows else None


def test_a_connection_that_was_cut_just_after_its_use_is_replaced(engines, monkeypatch):
    monkeypatch.setattr("store.postgres._TRUSTED_SECONDS", 3600)
    ours, administrator = engines
    before = run(ours, "SELECT pg_backend_pid()")
    run(administrator, f"SELECT pg_terminate_backend(pid, 5000) {OTHERS}")
    assert run(ours, "SELECT pg_backend_pid()") != before


def test_one_statement_sends_no_commit_and_leaves_later_transactions_whole(engines):
    ours, administrator = engines
    run(ours, "CREATE TABLE sample (n int)")
    assert run(administrator, f"SELECT query {OTHERS}") == "CREATE TABLE sample (n int)"
    with ours.connect() as connection:
        connection.execute(sa.text("INSERT INTO sample VALUES (1)"))
    assert run(administrator, "SELECT count(*) FROM sample") == 0
