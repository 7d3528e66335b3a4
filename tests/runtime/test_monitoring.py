import json
import logging
import time
from types import SimpleNamespace

import pytest
from dbos import DBOS
from flask import Flask

from domain.events import Event
from runtime import queue, recovery
from runtime.logs import JsonFormatter
from runtime.monitoring import monitoring


@pytest.fixture
def health(kit, monkeypatch):
    now = SimpleNamespace(seconds=0)
    monkeypatch.setattr(recovery, "time", SimpleNamespace(monotonic=lambda: now.seconds))
    durable = recovery.Recovery(
        kit.context.store, queue.DurableQueue(kit.context.store, print, bool)
    )
    app = Flask(__name__)
    app.register_blueprint(monitoring(durable.fault, None, None))
    return SimpleNamespace(now=now, queue=durable, get=app.test_client().get)


def test_healthz_notices_that_the_database_takes_no_heartbeat(health):
    assert health.get("/healthz").status_code == 200
    health.now.seconds = 8
    response = health.get("/healthz")
    assert (response.status_code, response.json) == (503, {"status": "database unreachable"})
    health.queue.beat()
    assert health.get("/healthz").status_code == 200


def test_healthz_goes_by_the_oldest_unfinished_event(health, kit, clock, monkeypatch):
    monkeypatch.setattr(DBOS, "list_workflows", lambda **_: [])
    store = kit.context.store
    with store.engine.begin() as connection:
        store.inbox.add(connection, Event("waiting", "text", "U1", True, 0))
    for seconds, status in ((50, "ok"), (11, "events are stuck")):
        clock.advance(seconds=seconds)
        health.now.seconds += seconds
        health.queue.beat()
        monkeypatch.setattr(queue.DurableQueue, "requeue", lambda *_: None)
        health.queue.sweep()
        assert health.get("/healthz").json == {"status": status}


def test_metrics_are_off_without_a_token(health):
    assert health.get("/metrics").status_code == 404


def test_an_exceptions_text_stays_out_of_the_log(caplog):
    try:
        time.strptime("a user's secret", "%Y")
    except ValueError:
        logging.getLogger("tools").exception("tool crashed")
    line = JsonFormatter().format(caplog.records[0])
    assert json.loads(line)["error"] == "ValueError"
    assert "secret" not in line
