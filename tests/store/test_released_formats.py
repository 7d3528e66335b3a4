"""What a released version stored opens, whole, in this one."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from scripts.support.seen import Seen
from scripts.support.server import Server
from simulator.standins.home_assistant import TOKEN, HomeAssistantStandIn
from simulator.webhooks import group
from tests.support.bot import ALICE, FAMILY, Person


def released(name):
    return Path(__file__).with_name(name).read_text("utf-8")


def restore(name, folder):
    with closing(sqlite3.connect(folder / "tabibot.db")) as database:
        database.executescript(released(name))


def test_revision_0001(bot, chat, model, clock, tmp_path):
    restore("revision_0001.sql", tmp_path)
    bot.job("waiting")
    assert "Lima" in chat.latest.text
    chat.says("tell me a joke")
    prompt = model.prompts[-1]
    assert prompt.messages[1].text.startswith("All saved.")
    for fact in ("fahrenheit", "location: Hotel", "Home: Tainan", "01-06 Kyoto", "five of us"):
        assert fact in prompt.user_text
    assert "passport" in chat.says("my list").card.text
    clock.advance(hours=10)
    assert chat.gets_what_is_due().text == "⏰ Reminder: pack"
    clock.set("2027-01-04T07:30+09:00")
    assert chat.gets_what_is_due().card.title == "Osaka, Japan"


def test_events_queued_by_0001_are_answered_in_order(
    standins, line, configure, database_url, tmp_path
):
    restore("queue_0001.sql", tmp_path)
    with closing(sqlite3.connect(tmp_path / "tabibot.db")) as database, database:
        now = time.time()  # As if the upgrade had taken two minutes.
        database.execute(
            "UPDATE events SET received_at = ?, expires_at = ?", (now - 120, now + 999)
        )
    server = Server(standins.addresses | configure | {"database_url": database_url}, tmp_path)
    try:
        server.start()
        sent = line.wait_for_sent(ALICE, count=3, timeout=60)
    finally:
        server.kill()
    for message, city in zip(sent, ("Lima", "Oslo", "Cairo"), strict=True):
        assert city in Seen([message]).text


@pytest.mark.parametrize("data", released("buttons_0001.txt").splitlines())
def test_a_button_sent_by_0001_still_works(bot, chat, standins, configure, tmp_path, data):
    home = standins[HomeAssistantStandIn]
    configure.update(
        contact="https://example.com",
        staff_user_ids=ALICE,
        home_assistant_url=home.url,
        home_assistant_token=TOKEN,
        home_assistant_lights="light.porch",
        home_assistant_user_ids=ALICE,
    )
    restore("revision_0001.sql", tmp_path)
    person = Person(bot, group(FAMILY, ALICE)) if "listen" in data else chat
    assert person.sends(person.events.postback(person.source, data)).text
    (report,) = bot.reports
    assert not report.has_crashed
    assert {each.status for each in report.outcomes} <= {"ok", "nothing_found", "not_done_yet"}
