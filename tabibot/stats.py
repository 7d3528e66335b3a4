"""`tabibot stats`: totals from the database, over all instances."""

from collections.abc import Mapping
from contextlib import closing
from itertools import accumulate

import click

from config.settings import Settings
from domain.clock import utc_now
from runtime.components import open_store
from tools.staff.activity import read_activity


def print_stats(settings: Settings, days: int) -> None:
    with closing(open_store(settings, utc_now)) as store:
        activity = read_activity(store.counters, settings, days)
    click.echo(f"From {min(activity.days)} to {max(activity.days)} (UTC)")
    _section("Messages answered", activity.totals("route"))
    if seconds := activity.totals("seconds"):
        click.echo(f"Reply time: median {_quantile(seconds, 0.5)}, p95 {_quantile(seconds, 0.95)}")
    _section("Failures", activity.totals("failure"))
    _section("Model text rejected by code", activity.totals("catch"))
    click.echo("This month")
    click.echo(f"  model spend  ${activity.spend.used:.4f} of ${activity.spend.limit:.2f}")
    click.echo(f"  pushes       {activity.pushes.used:.0f} of {activity.pushes.limit}")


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
