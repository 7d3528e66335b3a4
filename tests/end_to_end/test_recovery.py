"""Kills, restarts and several instances, on real processes."""

import pytest
import sqlalchemy as sa

from config.cleaning import normalise_database_url
from domain.clock import utc_now
from scripts.support.seen import Seen
from scripts.support.server import Server
from simulator.standins.base import Response
from simulator.webhooks import redelivered, user
from tests.support.bot import ALICE, BOB, dump_database
from tests.support.waiting import eventually


@pytest.fixture
def clock():
    return utc_now


@pytest.fixture
def new_server(standins, line, model, configure, database_url, tmp_path):
    made = []

    def new_server(**settings):
        given = standins.addresses | {"database_url": database_url} | configure | settings
        made.append(Server({name: value for name, value in given.items() if value}, tmp_path))
        return made[-1]

    yield new_server
    for server in made:
        server.kill()


def test_after_a_kill_every_accepted_event_is_answered_once_and_in_order(
    either_database, new_server, line, model
):
    server = new_server().start()
    model.hangs()
    alice = [line.events.text(user(ALICE), text) for text in ("a joke", "Paris time", "Rome time")]
    # Bob's reply lands just before the kill, and the bot never hears so.
    line.fail_next("reply", Response({}, delay=3600), after_accepting=True)
    assert server.post(*alice, line.events.text(user(BOB), "Oslo time")) == 200
    line.wait_for_sent(BOB, timeout=30)
    eventually(lambda: model.prompts)
    server.kill()
    model.says("A joke.")
    server.start()
    assert server.post(*map(redelivered, alice), line.events.text(user(BOB), "Lima time")) == 200
    answers = line.wait_for_sent(ALICE, 3, 40)
    assert [each.reply_token for each in answers] == [event["replyToken"] for event in alice]
    assert "Lima" in Seen(line.wait_for_sent(BOB, 2, 40)[1:]).text
    assert [each.kind for each in line.sent] == ["reply"] * 5


def test_another_instance_takes_over(postgres_url, new_server, line, model):
    first, second = (new_server(database_url=postgres_url) for _ in range(2))
    first.start()
    model.hangs()
    first.post(line.events.text(user(ALICE), "a joke"))
    eventually(lambda: model.prompts)
    second.start()
    second.post(line.events.text(user(ALICE), "Paris time"))
    model.says("A joke.")
    first.kill()
    joke, paris = line.wait_for_sent(ALICE, 2, 40)
    assert Seen([joke]).text == "A joke."
    assert "Paris" in Seen([paris]).text


def test_sigterm_lets_an_answer_finish(new_server, line, model):
    server = new_server().start()
    model.first_token_seconds = 2
    model.says("Finished.")
    server.post(line.events.text(user(ALICE), "a joke"))
    eventually(lambda: model.prompts)
    assert server.terminate() == 0
    assert Seen(line.sent).text == "Finished."


def test_erasure_reaches_the_queues_tables(either_database, new_server, line, model):
    server = new_server().start()
    engine = sa.create_engine(normalise_database_url(server.settings["database_url"]))
    model.says("Noted, ZANZIBAR.")
    server.post(line.events.text(user(ALICE), "my password is ZANZIBAR"))
    eventually(lambda: "Noted, ZANZIBAR" in dump_database(engine))
    server.post(line.events.unfollow(user(ALICE)))
    traces = ("ZANZIBAR", ALICE, "answer_event")
    eventually(lambda: not any(trace in dump_database(engine) for trace in traces))
    engine.dispose()


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        (
            {"line_channel_secret": None, "line_channel_access_token": None},
            ["LINE_CHANNEL_SECRET", "LINE_CHANNEL_ACCESS_TOKEN"],
        ),
        ({"dyno": "web.1", "database_url": None}, ["DATABASE_URL", "Heroku wipes the disk"]),
        ({"render": "true", "database_url": None}, ["DATABASE_URL", "Render wipes the disk"]),
        ({"database_url": "sqlite:///no/such/folder/bot.db"}, ["DATABASE_URL cannot be opened"]),
    ],
)
def test_start_up_stops_with_one_message(new_server, settings, named):
    server = new_server(**settings).launch()
    assert server.process.wait(60) != 0
    assert [server.log.count(each) for each in named] == [1] * len(named)
    assert "Traceback" not in server.log
