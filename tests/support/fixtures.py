"""Fixtures for whole conversations."""

import os
import uuid

import pytest
import sqlalchemy as sa

from config.cleaning import normalise_database_url
from simulator.standins.line import LineStandIn
from simulator.standins.open_meteo import OpenMeteoStandIn
from simulator.standins.openai import OpenAIStandIn
from simulator.webhooks import group, user
from tests.support.bot import ALICE, FAMILY, InlineBot, Person


@pytest.fixture
def line(standins, configure):
    line = standins[LineStandIn]
    configure.setdefault("line_channel_secret", line.channel_secret)
    configure.setdefault("line_channel_access_token", line.access_token)
    yield line
    assert line.invalid == []


@pytest.fixture
def model(standins, configure):
    """Asking for it is what gives the bot a model."""
    model = standins[OpenAIStandIn]
    configure.setdefault("openai_base_url", model.url)
    configure.setdefault("openai_api_key", "sk-test")
    yield model
    assert model.invalid == []


@pytest.fixture
def sky(standins):
    return standins[OpenMeteoStandIn]


@pytest.fixture
def bot(make_settings, clock, line):
    bot = InlineBot(make_settings, clock, line)
    yield bot
    bot.restart()


@pytest.fixture
def chat(bot):
    return Person(bot, user(ALICE))


@pytest.fixture
def family(bot):
    return Person(bot, group(FAMILY, ALICE))


@pytest.fixture(params=["sqlite", "postgres"])
def either_database(request, configure):
    """Runs the test on SQLite and on a fresh database of the server at TEST_POSTGRES_URL."""
    if request.param == "postgres":
        configure["database_url"] = request.getfixturevalue("postgres_url")


@pytest.fixture
def postgres_url():
    if not (server := os.environ.get("TEST_POSTGRES_URL")):
        pytest.skip("TEST_POSTGRES_URL does not name a Postgres server")
    name = f"test_{uuid.uuid4().hex}"
    engine = sa.create_engine(normalise_database_url(server), isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield engine.url.set(drivername="postgres", database=name).render_as_string(False)
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    engine.dispose()


@pytest.fixture
def free_open_meteo(monkeypatch):
    """Makes the stand-ins count as Open-Meteo's free service, not as the operator's own server."""
    monkeypatch.setattr("providers.open_meteo.DOMAIN", "127.0.0.1")
