"""The durable queue, on DBOS: each chat in order, chats side by side.

DBOS is given only an event's id and its chat's pseudonym, so its tables never hold a message.
"""

import logging
import time
import uuid
from collections.abc import Callable, Sequence

from dbos import DBOS, DBOSClient, EnqueueOptions

from domain.events import Event, pseudonym
from runtime import logs
from store.pool import with_priority
from store.store import Store
from store.workers import Workers

# With the tools' and providers' threads, this stays under a small dyno's 256.
JOBS_AT_ONCE = 128
HEARTBEAT_SECONDS = 1.5
QUIET_SECONDS = 7.0
DRAIN_SECONDS = 22
_STALLED_SECONDS = 20.0

_APPLICATION = "tabibot"
# DBOS recovers only workflows of its own version, and the rest would block their chats for good.
_VERSION = "1"
_QUEUE = "events"
_WORKFLOW = "answer_event"
_BUSY_JOBS = 20
_POLL_SECONDS = 0.1  # A chat's next event waits for a poll.
_PRUNE_ROWS = 500

log = logging.getLogger(__name__)


class DurableQueue:
    def __init__(self, store: Store, job: Callable[[str], None]) -> None:
        self._store = store
        self._job = job
        self._worker_id = uuid.uuid4().hex
        self._alive: set[str] = set()
        self._running: set[str] = set()
        self._last_beat = self._connected_since = self._last_moving = time.monotonic()

    def start(self) -> None:
        engine = self._store.engine
        url = engine.url.render_as_string()
        DBOS(
            config={
                "name": _APPLICATION,
                "system_database_url": url,
                "system_database_engine": engine,
                "application_version": _VERSION,
                "executor_id": self._worker_id,
                "max_executor_threads": JOBS_AT_ONCE,
                "use_listen_notify": False,
                "log_level": "WARNING",
            }
        )

        @DBOS.workflow(name=_WORKFLOW)
        def answer_event(event_id: str) -> None:
            logs.event_id.set(event_id)
            self._running.add(event_id)
            try:
                self._job(event_id)
            finally:
                self._running.discard(event_id)

        self.beat()
        DBOS.launch()
        DBOS.register_queue(
            _QUEUE,
            partition_concurrency=1,
            worker_concurrency=JOBS_AT_ONCE,
            polling_interval_sec=_POLL_SECONDS,
            on_conflict="always_update",
        )
        self._client = DBOSClient(
            system_database_url=url, system_database_engine=engine, application_name=_APPLICATION
        )

    def enqueue(self, events: Sequence[Event]) -> None:
        """Store and queue the events in one transaction, dropping any seen before."""
        # LINE's timestamps can tie, and the batch's own order then decides.
        ordered = sorted(events, key=lambda event: event.timestamp)
        with self._store.engine.begin() as connection:
            for position, event in enumerate(ordered):
                if self._store.inbox.add(connection, event):
                    options: EnqueueOptions = {
                        "workflow_name": _WORKFLOW,
                        "queue_name": _QUEUE,
                        "app_version": _VERSION,
                        "queue_partition_key": pseudonym(event.chat_id),
                        # DBOS orders by arrival and breaks ties by this id.
                        "workflow_id": f"{event.timestamp:015}-{position:05}-{event.id}",
                    }
                    self._client.enqueue_in_transaction(connection, options, event.id)
        # A poll that finds work costs 6 ms, so when busy the regular ones collect several events.
        if len(self._running) < _BUSY_JOBS:
            DBOS.wake_queue(_QUEUE)

    def beat(self) -> None:
        """Record this instance's heartbeat, and learn which others are alive."""
        with with_priority():  # A busy instance must not be taken for a dead one.
            self._alive = self._store[Workers].beat(self._worker_id, QUIET_SECONDS)
        now = time.monotonic()
        if now - self._last_beat > 2 * HEARTBEAT_SECONDS:
            self._connected_since = now
        self._last_beat = now

    def recover(self) -> None:
        """Take over the events of instances that have died."""
        running = DBOS.list_workflows(status="PENDING", load_input=False, load_output=False)
        if running or not _ids(["ENQUEUED"], 1):
            self._last_moving = time.monotonic()
        owners = {each.executor_id for each in running if each.executor_id}
        if not owners - self._alive:
            return
        self.beat()  # An owner may have started since the last one.
        # After an outage every heartbeat is old, so the others get time to renew theirs.
        has_settled = time.monotonic() - self._connected_since > 2 * HEARTBEAT_SECONDS
        if has_settled and (dead := owners - self._alive):
            recovered = DBOS.recover_workflows(sorted(dead))
            log.warning("took over from a stopped instance", extra={"events": len(recovered)})

    def prune(self) -> None:
        while finished := _ids(["SUCCESS", "ERROR", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"], _PRUNE_ROWS):
            DBOS.delete_workflows(finished)
            if len(finished) < _PRUNE_ROWS:
                return

    def fault(self) -> str | None:
        """Return why this instance is unhealthy, or None."""
        now = time.monotonic()
        if now - self._last_beat > QUIET_SECONDS:
            return "database unreachable"
        return "worker stalled" if now - self._last_moving > _STALLED_SECONDS else None

    def drain(self) -> None:
        """Take no more events, and let those under way finish."""
        DBOS.destroy(destroy_registry=True, workflow_completion_timeout_sec=DRAIN_SECONDS)

    def leave(self) -> None:
        self._store[Workers].leave(self._worker_id)


def _ids(statuses: list[str], limit: int) -> list[str]:
    found = DBOS.list_workflows(status=statuses, limit=limit, load_input=False, load_output=False)
    return [each.workflow_id for each in found]
