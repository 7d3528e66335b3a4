"""The durable queue, on DBOS: each chat in order, chats side by side, and emergencies apart.

DBOS is given only an event's id and its chat's pseudonym, so its tables never hold a message.
"""

import threading
import time
import uuid
from collections.abc import Callable, Sequence

import sqlalchemy as sa
from dbos import DBOS, DBOSClient, EnqueueOptions

from domain.events import Event, pseudonym
from runtime import logs
from store.pool import has_priority, unhurried
from store.store import Store

# With the tools' and providers' threads, these stay under a small dyno's 256.
JOBS_AT_ONCE = 136
URGENT_JOBS_AT_ONCE = 16
DRAIN_SECONDS = 22

_APPLICATION = "tabibot"
# DBOS recovers only workflows of its own version, and the rest would block their chats for good.
_VERSION = "1"
_QUEUE, _URGENT_QUEUE = "events", "urgent"
_WORKFLOW = "answer_event"
# We wake a queue when there is work, so its own polls only find what another instance left.
_POLL_SECONDS = 1.0
# A poll that finds work costs 6 ms, so in a rush each one collects several events.
_RUSH_JOBS = 16
_RUSH_PAUSE_SECONDS = 0.1
# For DBOS to record that a job has ended, which frees its chat's next event.
_SETTLE_SECONDS = 0.015
_PRUNE_ROWS = 500


class DurableQueue:
    def __init__(
        self, store: Store, job: Callable[[str], None], is_urgent: Callable[[Event], bool]
    ) -> None:
        self.worker_id = uuid.uuid4().hex
        self._running: set[str] = set()
        self._store = store
        self._job = job
        self._is_urgent = is_urgent
        self._to_wake: set[str] = set()
        self._wanted = threading.Event()
        self._is_draining = False

    def start(self) -> None:
        engine = self._store.engine
        url = engine.url.render_as_string()
        self._dbos = DBOS(
            config={
                "name": _APPLICATION,
                "system_database_url": url,
                "system_database_engine": engine,
                "application_version": _VERSION,
                "executor_id": self.worker_id,
                "max_executor_threads": JOBS_AT_ONCE + URGENT_JOBS_AT_ONCE,
                "use_listen_notify": False,
                "log_level": "WARNING",
            }
        )

        @DBOS.workflow(name=_WORKFLOW)
        def answer_event(event_id: str, queue: str = _QUEUE) -> None:  # 0.1.0 queued only the id.
            logs.event_id.set(event_id)
            self._running.add(event_id)
            try:
                has_priority.set(queue == _URGENT_QUEUE)
                self._job(event_id)
            finally:
                # DBOS frees the job's place before it records the end, on a thread that the next
                # job needs. Left to queue, such threads would take the urgent lane's too.
                has_priority.set(True)
                self._running.discard(event_id)
                self._wake_soon(queue)

        with unhurried():  # It migrates its own tables.
            DBOS.launch()
        for name, jobs in ((_QUEUE, JOBS_AT_ONCE), (_URGENT_QUEUE, URGENT_JOBS_AT_ONCE)):
            DBOS.register_queue(
                name,
                partition_concurrency=1,
                worker_concurrency=jobs,
                polling_interval_sec=_POLL_SECONDS,
                on_conflict="always_update",
            )
        self._client = DBOSClient(
            system_database_url=url, system_database_engine=engine, application_name=_APPLICATION
        )
        threading.Thread(target=self._wake_queues, daemon=True).start()

    def enqueue(self, events: Sequence[Event]) -> None:
        """Store and queue the events in one transaction, dropping any seen before."""
        # LINE's timestamps can tie, and the batch's own order then decides.
        ordered = sorted(events, key=lambda event: event.timestamp)
        queues = [_URGENT_QUEUE if self._is_urgent(event) else _QUEUE for event in ordered]
        with self._store.engine.begin() as connection:
            for event, queue in zip(ordered, queues, strict=True):
                if position := self._store.inbox.add(connection, event):
                    self._add(connection, event, queue, position)
        for queue in set(queues):
            if queue == _URGENT_QUEUE or len(self._running) < _RUSH_JOBS:
                DBOS.wake_queue(queue)
            else:
                self._wake_soon(queue)

    def holds(self, workflow_id: str) -> bool:
        """Whether this instance is running a job, about to, or recording its end.

        Restarting such a job parks its thread until a second copy ends. Under load, enough of
        those would leave no thread for the copies. DBOS has no public way to ask.
        """
        return self._dbos._active_workflows_set.is_active(workflow_id)

    def requeue(self, event: Event) -> None:
        """Queue a stored event again, ahead of the rest of its chat."""
        with self._store.engine.begin() as connection:
            self._add(connection, event, _QUEUE, 1)

    def _add(self, connection: sa.Connection, event: Event, queue: str, position: int) -> None:
        # Each member of a group has an urgent lane of their own.
        lane = event.chat_id + (event.user_id or "") * (queue == _URGENT_QUEUE)
        options: EnqueueOptions = {
            "workflow_name": _WORKFLOW,
            "queue_name": queue,
            "app_version": _VERSION,
            "queue_partition_key": pseudonym(lane),
            # DBOS would otherwise order a chat by the clock, which can step back.
            "priority": position,
            "workflow_id": f"{event.timestamp:015}-{position:05}-{event.id}",
        }
        self._client.enqueue_in_transaction(connection, options, event.id, queue)

    def _wake_soon(self, queue: str) -> None:
        self._to_wake.add(queue)
        self._wanted.set()

    def _wake_queues(self) -> None:
        while self._wanted.wait() and not self._is_draining:
            time.sleep(_RUSH_PAUSE_SECONDS if len(self._running) >= _RUSH_JOBS else _SETTLE_SECONDS)
            self._wanted.clear()
            while self._to_wake and not self._is_draining:
                DBOS.wake_queue(self._to_wake.pop())

    def prune(self) -> None:
        """Delete the workflows that have ended."""
        ended = ["SUCCESS", "ERROR", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]
        while found := DBOS.list_workflows(
            status=ended, limit=_PRUNE_ROWS, load_input=False, load_output=False
        ):
            DBOS.delete_workflows([each.workflow_id for each in found])
            if len(found) < _PRUNE_ROWS:
                return

    def drain(self) -> None:
        """Take no more events, and let those under way finish."""
        self._is_draining = True
        self._wanted.set()
        DBOS.destroy(destroy_registry=True, workflow_completion_timeout_sec=DRAIN_SECONDS)


def event_of(workflow_id: str) -> str:
    """Return the id of the event that a workflow answers."""
    return workflow_id.split("-", 2)[2]
