"""Wires the whole bot together, starts it and stops it."""

import logging
from collections.abc import Callable, Sequence
from functools import partial

from flask import Flask

from config.serving import require_serving_settings
from config.settings import Settings
from domain.clock import Clock, utc_now
from domain.events import Event
from domain.report import TurnReport
from handlers.admission import Admission
from handlers.delivery import Delivery
from handlers.dispatch import Dispatcher
from handlers.exchange import load_exchange
from handlers.finishing import Finisher
from handlers.job import Job, Observer
from handlers.lanes import Triage
from handlers.webhook import webhook
from places.gazetteer import Gazetteer
from providers.line import Line
from providers.line_sender import LineSender
from runtime.components import Components
from runtime.monitoring import monitoring
from runtime.periodic import PeriodicTasks
from runtime.queue import DurableQueue
from runtime.recovery import HEARTBEAT_SECONDS, Recovery
from runtime.telemetry import Telemetry
from runtime.warm_up import warm_up
from tools.schedules.due import enqueue_due
from tools.schedules.push_budget import promised_pushes
from tools.staff.notices import tell_staff_once

log = logging.getLogger(__name__)


def build_job(components: Components, observer: Observer) -> Job:
    providers, store = components.providers, components.store
    settings, clock = providers.settings, providers.clock
    sender = LineSender(providers[Line], store.counters, settings.monthly_pushes)
    delivery = Delivery(sender, store.inbox, settings.chat_share, partial(promised_pushes, store))
    load = partial(load_exchange, providers, store, components.assistant)

    def observe(event_id: str, report: TurnReport) -> None:
        observer(event_id, report)
        tell_staff_once(providers, store, report)

    return Job(settings, clock, store, load, Dispatcher(clock), delivery, Finisher(store), observe)


def build_app(components: Components, enqueue: Callable[[Sequence[Event]], None]) -> Flask:
    settings = components.providers.settings
    assert settings.line_channel_secret
    secret = settings.line_channel_secret.get_secret_value()
    app = Flask(__name__, static_folder=None)
    app.register_blueprint(webhook(secret, Admission(settings, components.store), enqueue))
    return app


class RunningBot:
    def __init__(self, settings: Settings, clock: Clock, observer: Observer | None) -> None:
        self._components = components = Components(settings, clock)
        telemetry = Telemetry(components.store.counters)

        def observe(event_id: str, report: TurnReport) -> None:
            telemetry.record(report)
            if observer:
                observer(event_id, report)

        self._job = job = build_job(components, observe)
        triage = Triage(components.toolbox, components.providers[Gazetteer], clock)
        self._queue = queue = DurableQueue(components.store, job, triage.is_urgent)
        self._recovery = recovery = Recovery(components.store, queue)
        self.app = build_app(components, queue.enqueue)
        self.app.register_blueprint(
            monitoring(
                lambda: recovery.fault() or job.finisher.fault(),
                telemetry.registry,
                settings.metrics_token,
            )
        )
        self._tasks, self._heartbeat = PeriodicTasks(), PeriodicTasks()

    def start(self) -> None:
        components, queue, tasks = self._components, self._queue, self._tasks
        self._recovery.beat()
        queue.start()
        self._heartbeat.every(HEARTBEAT_SECONDS, self._recovery.beat)
        tasks.every(1, self._recovery.sweep)
        tasks.every(2, self._job.finisher.finish_leftovers)
        tasks.every(2, components.store.erasure.finish_scrubbing)
        tasks.every(2, components.store.counters.flush)
        monthly_pushes = components.providers.settings.monthly_pushes
        tasks.every(2, partial(enqueue_due, components.store, monthly_pushes, queue.enqueue))
        tasks.every(5, queue.prune)
        tasks.every(30, components.store.erasure.erase_expired)
        components.providers.start(partial(warm_up, components))
        log.info("ready", extra={"tools": [spec.name for spec in components.toolbox.specs]})

    def stop(self) -> None:
        self._tasks.stop()
        self._queue.drain()
        self._heartbeat.stop()  # Only now, or another instance would take over what is draining.
        self._recovery.leave()
        self._components.close()


def start_bot(
    settings: Settings, clock: Clock = utc_now, observer: Observer | None = None
) -> RunningBot:
    """Build and start the bot. Only one can run in a process, since DBOS is a singleton."""
    require_serving_settings(settings)
    bot = RunningBot(settings, clock, observer)
    bot.start()
    return bot
