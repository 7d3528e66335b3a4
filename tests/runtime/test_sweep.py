"""The sweep for stranded work, against a scripted queue."""

from types import SimpleNamespace

import pytest
from dbos import DBOS
from dbos import error as dbos_errors

from domain.events import Event
from runtime.queue import DurableQueue
from runtime.recovery import Recovery

FIRST, SECOND = "0-1-first", "0-2-second"


@pytest.fixture
def ours(kit, clock, monkeypatch):
    """An instance that has claimed two events."""
    store, resumed, pruned = kit.context.store, [], set()
    queue = DurableQueue(store, print, bool)
    claims = [SimpleNamespace(workflow_id=w, executor_id=queue.worker_id) for w in (FIRST, SECOND)]

    def resume(ids):
        if pruned.intersection(ids):
            raise dbos_errors.DBOSNonExistentWorkflowError("target", "")
        resumed.extend(ids)

    monkeypatch.setattr(DBOS, "list_workflows", lambda **_: claims)
    monkeypatch.setattr(DBOS, "resume_workflows", resume)
    with store.engine.begin() as connection:
        for name in ("first", "second"):
            store.inbox.add(connection, Event(name, "text", name, True, 0))
    clock.advance(seconds=5)
    sweep = Recovery(store, queue).sweep
    return SimpleNamespace(sweep=sweep, running=queue.running, resumed=resumed, pruned=pruned)


def test_only_work_that_nobody_runs_in_two_sweeps_is_restarted(ours):
    ours.running.add("first")
    ours.sweep()
    assert ours.resumed == []
    ours.sweep()
    assert ours.resumed == [SECOND]


def test_work_that_ended_meanwhile_does_not_stop_the_sweep(ours):
    ours.sweep()
    ours.pruned.add(FIRST)
    ours.sweep()
    assert ours.resumed == [SECOND]
