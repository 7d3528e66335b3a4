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
    held = set()
    monkeypatch.setattr(queue, "holds", held.__contains__)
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
    recovery = Recovery(store, queue)

    def sweep(times=1):
        for _ in range(times):
            recovery.sweep()

    return SimpleNamespace(sweep=sweep, held=held, resumed=resumed, pruned=pruned)


def test_only_work_that_nobody_runs_in_several_sweeps_is_restarted(ours):
    ours.held.add(FIRST)
    ours.sweep(3)
    assert ours.resumed == []
    ours.sweep(3)
    assert ours.resumed == [SECOND]


def test_work_that_ended_meanwhile_does_not_stop_the_sweep(ours):
    ours.sweep()
    ours.pruned.add(FIRST)
    ours.sweep(5)
    assert ours.resumed == [SECOND]


def test_a_job_counts_as_held_from_its_claim_until_dbos_lets_it_go(kit):
    queue = DurableQueue(kit.context.store, print, bool)
    queue._dbos = DBOS(config={"name": "test", "system_database_url": "sqlite://"})
    try:
        claim = queue._dbos._active_workflows_set.add(FIRST)
        assert queue.holds(FIRST) and not queue.holds(SECOND)
        claim.release()
        assert not queue.holds(FIRST)
    finally:
        DBOS.destroy(destroy_registry=True)
