"""The fault runs. `python -m benchmarks.faults` exits non-zero if a guarantee is broken."""

import itertools
import sys
from typing import Any

import click

from benchmarks.faults.deployment import deployed
from benchmarks.faults.run import Run
from benchmarks.faults.scenarios import SCENARIOS, SETTINGS

DATABASES = ("sqlite", "postgres")


@click.command()
@click.argument("scenarios", nargs=-1, type=click.Choice(list(SCENARIOS)))
@click.option("--database", type=click.Choice(DATABASES), help="The default is each in turn.")
@click.option("--seed", default=1, show_default=True)
@click.option("--log", type=click.File("w"), help="Save the instances' logs here.")
def main(scenarios: tuple[str, ...], database: str | None, seed: int, log: Any) -> None:
    """Run the named scenarios, or all, on one instance with SQLite and on two with Postgres."""
    passes = []
    for name, kind in itertools.product(
        scenarios or SCENARIOS, [database] if database else DATABASES
    ):
        click.echo(f"\n## {name}, on {kind}\n\n{SCENARIOS[name].__doc__}\n")
        with deployed(kind, **SETTINGS.get(name, {})) as deployment:
            run = Run(deployment, seed)
            SCENARIOS[name](run)
            run.settle()
            click.echo(run.report())
            passes.append(run.has_passed())
            if log:
                log.writelines(server.log for server in deployment.servers)
    sys.exit(0 if all(passes) else 1)


if __name__ == "__main__":
    main()
