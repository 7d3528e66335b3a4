"""Finds events that nobody is working on and gets them going again. Also judges our health."""

import logging
import time
from collections import Counter
from contextlib import suppress

from dbos import DBOS
from dbos import error as dbos_errors

from runtime.queue import DurableQueue, event_of
from store.pool import with_priority
from store.store import Store
from store.workers import Workers

HEARTBEAT_SECONDS = 1.5
QUIET_SECONDS = 7.0
# A reply token's life. No event should still be unanswered at this age.
STUCK_SECONDS = 60.0
_LATE_SECONDS = 1.0
_ORPHANED_SECONDS = 20.0
# A busy instance can take seconds between claiming a job and holding it.
_SWEEPS_TO_BE_SURE = 4

log = logging.getLogger(__name__)


class Recovery:
    def __init__(self, store: Store, queue: DurableQueue) -> None:
        self._store = store
        self._queue = queue
        self._alive: set[str] = set()
        self._suspects = Counter[str]()
        self._oldest_seconds = 0.0
        self._started = self._last_beat = self._last_sweep = self._connected_since = (
            time.monotonic()
        )

    def beat(self) -> None:
        """Record this instance's heartbeat, and learn which others are alive."""
        with with_priority():  # A busy instance must not be taken for a dead one.
            self._alive = self._store[Workers].beat(self._queue.worker_id, QUIET_SECONDS)
        now = time.monotonic()
        if now - self._last_beat > 2 * HEARTBEAT_SECONDS:
            self._connected_since = now
        self._last_beat = now

    def leave(self) -> None:
        self._store[Workers].leave(self._queue.worker_id)

    @with_priority()  # Behind a crowd of jobs, a take-over would outlast the reply tokens.
    def sweep(self) -> None:
        """Restart the work of dead instances, and our own that a database fault stranded."""
        waiting = self._store.inbox.waiting(_LATE_SECONDS)
        # A push may be retried for half an hour while LINE is down, and a restart would not help.
        self._oldest_seconds = max(
            (age for _, age, stage in waiting if stage != "pushing"), default=0
        )
        suspects: set[str] = set()
        if waiting:
            suspects = self._recover([id for id, age, _ in waiting if age > _ORPHANED_SECONDS])
        self._suspects = Counter({each: self._suspects[each] + 1 for each in suspects})
        self._last_sweep = time.monotonic()

    def fault(self) -> str | None:
        """Return why this instance is unhealthy, or None."""
        now = time.monotonic()
        if now - self._last_beat > QUIET_SECONDS:
            return "database unreachable"
        # Events that waited for this instance to start are not its fault.
        is_stuck = min(self._oldest_seconds, now - self._started) > STUCK_SECONDS
        return "events are stuck" if is_stuck or now - self._last_sweep > STUCK_SECONDS else None

    def _recover(self, old_events: list[str]) -> set[str]:
        """Restart what has looked stranded for several sweeps, and return what looks so now."""
        proven = {each for each, sweeps in self._suspects.items() if sweeps >= _SWEEPS_TO_BE_SURE}
        queue = self._queue
        pending = DBOS.list_workflows(status="PENDING", load_input=False, load_output=False)
        self._take_over({each.executor_id for each in pending if each.executor_id})
        ours = {each.workflow_id for each in pending if each.executor_id == queue.worker_id}
        stranded = {each for each in ours if not queue.holds(each)}
        if again := stranded & proven:
            for each in sorted(again):
                # It may have ended and been pruned since.
                with suppress(dbos_errors.DBOSNonExistentWorkflowError):
                    DBOS.resume_workflows([each])
            log.warning("restarted our own stranded work", extra={"events": len(again)})
        orphans = set(old_events) - {event_of(each.workflow_id) for each in pending}
        if orphans:
            queued = DBOS.list_workflows(status="ENQUEUED", load_input=False, load_output=False)
            orphans -= {event_of(each.workflow_id) for each in queued}
        for event_id in orphans & proven:
            if attempt := self._store.inbox.peek(event_id):
                queue.requeue(attempt.event)
                log.warning("queued an event again")
        return (stranded | orphans) - proven

    def _take_over(self, owners: set[str]) -> None:
        if not owners - self._alive:
            return
        self.beat()  # An owner may have started since the last one.
        # After an outage every heartbeat is old, so the others get time to renew theirs.
        has_settled = time.monotonic() - self._connected_since > 2 * HEARTBEAT_SECONDS
        if has_settled and (dead := owners - self._alive):
            recovered = DBOS.recover_workflows(sorted(dead))
            log.warning("took over from a stopped instance", extra={"events": len(recovered)})
