from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from store.counters import Charge
from store.database import open_engine
from store.schema import revision_of, upgrade
from store.store import Store
from store.tables import metadata

pytestmark = pytest.mark.usefixtures("either_database")


@pytest.fixture
def open_store(make_settings, clock):
    opened = []

    def open_store():
        opened.append(store := Store(make_settings(), clock))
        return store

    yield open_store
    for store in opened:
        store.close()


def shape_of(connection):
    """Everything about the tables but the order of their columns."""
    inspector, shape = sa.inspect(connection), {"revision": revision_of(connection)}
    for name in inspector.get_table_names():
        columns = {
            each["name"]: repr(each | {"type": str(each["type"])})
            for each in inspector.get_columns(name)
        }
        indexes = {each["name"]: each["column_names"] for each in inspector.get_indexes(name)}
        shape[name] = (columns, indexes, inspector.get_pk_constraint(name))
    if connection.dialect.name == "sqlite":
        query = "SELECT name, sql LIKE '%AUTOINCREMENT%', sql LIKE '%WHERE%' FROM sqlite_master"
    else:
        query = "SELECT sequencename, data_type, cycle FROM pg_sequences"
    return shape, set(connection.execute(sa.text(query)))


def test_the_migrations_make_the_schema_that_the_code_expects(make_settings, open_store):
    engine = open_engine(make_settings().database_url)
    with engine.connect() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN")
        upgrade(connection)
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        migrated = shape_of(connection)
        connection.rollback()
        assert sa.inspect(connection).get_table_names() == []
    engine.dispose()
    with open_store().engine.connect() as connection:
        assert shape_of(connection) == migrated


def test_a_ceiling_holds_under_concurrency_and_across_instances(open_store):
    instances = [open_store(), open_store()]

    def spend(number):
        return instances[number % 2].counters.take(Charge("spend", "month", 10, 0.25)) is None

    with ThreadPoolExecutor(12) as pool:
        assert sum(pool.map(spend, range(100))) == 40


def test_charges_are_taken_all_or_none_and_start_anew_each_period(open_store, clock):
    counters = open_store().counters
    roomy, tight = Charge("roomy", "day", 9), Charge("tight", "day", 1)
    assert [counters.take(roomy, tight), counters.take(roomy, tight)] == [None, tight]
    assert counters.used("roomy", "day") == 1
    clock.advance(hours=15)
    assert counters.take(roomy, tight) is None


def test_a_preference_with_a_lifetime_ends(open_store, clock):
    chats = open_store().chats
    chats.remember("U1", None, units="fahrenheit")
    chats.remember("U1", None, lifetime=timedelta(hours=1), handoff_until=clock())
    clock.advance(hours=1)
    preferences, _ = chats.load("U1")
    assert (preferences.units, preferences.handoff_until) == ("fahrenheit", None)
