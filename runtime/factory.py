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
from handlers.job import Job, Observer
from handlers.scheduled import enqueue_due
from handlers.webhook import webhook
from providers.line import Line
from providers.line_sender import LineSender
from runtime.components import Parts
from runtime.monitoring import monitoring
from runtime.periodic import Chores
from runtime.queue import HEARTBEAT_SECONDS, DurableQueue
from runtime.telemetry import Telemetry
from runtime.warm_up import warm_up
from tools.weather.sources.forecasts import Forecasts

log = logging.getLogger(__name__)


def build_job(parts: Parts, observer: Observer) -> Job:
    providers = parts.providers
    sender = LineSender(providers[Line], parts.store.counters, providers.settings.monthly_pushes)
    delivery = Delivery(sender, parts.store.inbox)
    return Job(
        providers, parts.store, parts.assistant, Dispatcher(providers.clock), delivery, observer
    )


def build_app(parts: Parts, enqueue: Callable[[Sequence[Event]], None]) -> Flask:
    settings = parts.providers.settings
    assert settings.line_channel_secret
    secret = settings.line_channel_secret.get_secret_value()
    app = Flask(__name__, static_folder=None)
    app.register_blueprint(webhook(secret, Admission(settings, parts.store), enqueue))
    return app


class RunningBot:
    def __init__(self, settings: Settings, clock: Clock, observer: Observer | None) -> None:
        self._parts = parts = Parts(settings, clock)
        telemetry = Telemetry(parts.store.counters)

        def observe(event_id: str, report: TurnReport) -> None:
            telemetry.record(report)
            if observer:
                observer(event_id, report)

        self._queue = queue = DurableQueue(parts.store, build_job(parts, observe))
        self.app = build_app(parts, queue.enqueue)
        self.app.register_blueprint(
            monitoring(queue.fault, telemetry.registry, settings.metrics_token)
        )
        self._chores, self._heart = Chores(), Chores()

    def start(self) -> None:
        parts, queue, chores = self._parts, self._queue, self._chores
        queue.start()
        self._heart.every(HEARTBEAT_SECONDS, queue.beat)
        chores.every(1, queue.recover)
        chores.every(2, parts.store.counters.flush)
        monthly_pushes = parts.providers.settings.monthly_pushes
        chores.every(2, partial(enqueue_due, parts.store, monthly_pushes, queue.enqueue))
        chores.every(3, queue.prune)
        chores.every(30, parts.store.erasure.erase_expired)
        chores.every(60, lambda: parts.providers[Forecasts].refresh_popular())
        parts.providers.start(partial(warm_up, parts))
        log.info("ready", extra={"tools": [spec.name for spec in parts.toolbox.specs]})

    def stop(self) -> None:
        self._chores.stop()
        self._queue.drain()
        self._heart.stop()  # Only now, or another instance would take over what is draining.
        self._queue.leave()
        self._parts.close()


def start_bot(
    settings: Settings, clock: Clock = utc_now, observer: Observer | None = None
) -> RunningBot:
    """One at a time in a process, since DBOS is a singleton."""
    require_serving_settings(settings)
    bot = RunningBot(settings, clock, observer)
    bot.start()
    return bot
