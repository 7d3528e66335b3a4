"""`tabibot stats`: totals from the database, over all instances."""

from collections.abc import Mapping
from contextlib import closing
from datetime import timedelta
from itertools import accumulate

import click

from config.settings import Settings
from domain.clock import utc_now
from runtime.components import open_store
from store.counters import PUSHES, SPEND, period_of


def print_stats(settings: Settings, days: int) -> None:
    periods = [period_of(utc_now() - timedelta(back), "day") for back in range(days)]
    with closing(open_store(settings, utc_now)) as store:
        routes, seconds, failures = (
            _strip_prefix(prefix, store.counters.totals(periods, prefix))
            for prefix in ("stat:route:", "stat:seconds:", "stat:failure:")
        )
        spend, pushes = (store.counters.used(name, "month") for name in (SPEND, PUSHES))
    click.echo(f"From {periods[-1]} to {periods[0]} (UTC)")
    _section("Messages answered", routes)
    if seconds:
        click.echo(f"Reply time: median {_quantile(seconds, 0.5)}, p95 {_quantile(seconds, 0.95)}")
    _section("Failures", failures)
    click.echo("This month")
    click.echo(f"  model spend  ${spend:.4f} of ${settings.monthly_spend_usd:.2f}")
    click.echo(f"  pushes       {pushes:.0f} of {settings.monthly_pushes}")


def _strip_prefix(prefix: str, totals: Mapping[str, float]) -> dict[str, float]:
    return {name.removeprefix(prefix): total for name, total in totals.items()}


def _section(title: str, counts: Mapping[str, float]) -> None:
    click.echo(f"{title}: {sum(counts.values()):.0f}")
    for name, count in sorted(counts.items(), key=lambda item: -item[1]):
        click.echo(f"  {name:<28} {count:>7.0f}")


def _quantile(buckets: Mapping[str, float], share: float) -> str:
    limits = sorted(buckets, key=float)
    so_far = accumulate(buckets[limit] for limit in limits)
    wanted = share * sum(buckets.values())
    limit = next(limit for limit, count in zip(limits, so_far, strict=True) if count >= wanted)
    return "over a minute" if limit == "inf" else f"within {limit} s"
