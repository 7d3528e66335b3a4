"""Signed webhook to reply, through gunicorn and a real model. Other services are stand-ins.

REAL_MODEL_URL=http://127.0.0.1:8080/v1 pytest -s tests/real_model
"""

import os
import time
import uuid

import pytest

from scripts.support.cards import assert_valid
from scripts.support.seen import Seen
from scripts.support.server import Server
from simulator.standins.line import LineStandIn
from simulator.standins.server import StandIns
from simulator.webhooks import user

URL = os.environ.get("REAL_MODEL_URL")

pytestmark = [
    pytest.mark.skipif(not URL, reason="REAL_MODEL_URL does not name a model server on loopback"),
    pytest.mark.xdist_group("real_model"),
]


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    with StandIns() as standins:
        line = standins[LineStandIn]
        settings = standins.addresses | {
            "line_channel_secret": line.channel_secret,
            "line_channel_access_token": line.access_token,
            "openai_base_url": URL,
            "openai_model": os.environ.get("REAL_MODEL_NAME", "local"),
            "direct_answers": False,
            "turn_seconds": 50,
        }
        server = Server(settings, tmp_path_factory.mktemp("server")).start()
        try:
            ask(line, server, "Hello there, who are you?")  # Fills the server's prefix cache.
            yield line, server
        finally:
            server.kill()


def ask(line, server, text):
    chat_id = f"U{uuid.uuid4().hex}"
    started = time.monotonic()
    server.post(line.events.text(user(chat_id), text))
    seen = Seen(line.wait_for_sent(chat_id, timeout=70))
    print(f"\n{text} ({time.monotonic() - started:.1f} s)\n{seen.text}")
    return seen


@pytest.mark.parametrize(
    ("question", "place"),
    [
        ("Is it raining in Kyoto right now, do I need an umbrella?", "Kyoto"),
        ("Will it snow in Sapporo tomorrow?", "Sapporo"),
        ("What time is it in London?", "London"),
        ("What should I see in Rome?", "Rome"),
    ],
)
def test_a_question_gets_the_models_words_and_a_card(world, question, place):
    line, server = world
    logged = len(server.log)
    seen = ask(line, server, question)
    assert_valid(seen.messages)
    assert "no answer from the model" not in server.log[logged:]
    assert seen.text
    assert "{" not in seen.text
    assert seen.cards
    assert place in str(seen.messages)
