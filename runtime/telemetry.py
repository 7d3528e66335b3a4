"""Records each answer's report as a log line, Prometheus metrics and daily totals for `stats`."""

import logging
from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector

from domain.report import TurnReport
from domain.results import Unavailable
from store.counters import Counters

REPLY_BUCKETS = (0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10, 20, 60, float("inf"))

log = logging.getLogger(__name__)


class Telemetry:
    def __init__(self, counters: Counters) -> None:
        self._counters = counters
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._replies = Histogram(
            "tabibot_reply_seconds",
            "From webhook to reply.",
            ["route"],
            buckets=REPLY_BUCKETS,
            registry=registry,
        )
        self._failures = Counter("tabibot_failures", "Failures.", ["cause"], registry=registry)
        self._spend = Counter("tabibot_model_spend_usd", "Chat model spend.", registry=registry)

    def record(self, report: TurnReport) -> None:
        self._replies.labels(report.route).observe(report.seconds)
        self._spend.inc(report.usage.cost_usd)
        bucket = next(limit for limit in REPLY_BUCKETS if report.seconds <= limit)
        self._counters.add_later(f"stat:route:{report.route}", "day")
        self._counters.add_later(f"stat:seconds:{bucket}", "day")
        for kind in report.catches:
            self._counters.add_later(f"stat:catch:{kind}", "day")
        causes = list(_failures(report))
        for cause in causes:
            self._failures.labels(cause).inc()
            self._counters.add_later(f"stat:failure:{cause}", "day")
        details = {
            "route": report.route,
            "ms": round(report.seconds * 1000),
            # A model can make up any name, even one that holds the user's words.
            "tools": [
                each.status if each.status == "bad_arguments" else f"{each.call.name}:{each.status}"
                for each in report.outcomes
            ],
            "model_calls": report.usage.calls,
            "usd": round(report.usage.cost_usd, 6),
            "catches": report.catches or None,
            "failures": causes or None,
        }
        log.info("answered", extra=details)


def _failures(report: TurnReport) -> Iterator[str]:
    if report.has_crashed:
        yield "crash"
    if report.fault:
        yield f"model:{report.fault}"
    if report.undelivered:
        yield f"line:{report.undelivered}"
    for outcome in report.outcomes:
        if isinstance(outcome.result, Unavailable):
            yield f"service:{outcome.result.service}"
