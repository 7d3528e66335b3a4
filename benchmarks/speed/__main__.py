"""`python -m benchmarks.speed`: prints Markdown, and fails if a reply was not a real answer."""

import os
import platform
import shutil
import sys
import time
from functools import partial
from pathlib import Path

import click
import psutil

from benchmarks.speed import interfaces, latency, load, prompt, scale, stage, start
from benchmarks.speed.cases import data_folder
from benchmarks.speed.report import Report, ms

NEED_DATA = ("typed", "conversations", "cpu", "load", "prompt")
PARTS = ("typed", "taps", "conversations", "cpu", "load", "prompt", "start", "scale", "interfaces")


def _conditions() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return (
        f"# Speed\n\n{next(models, platform.machine())}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GB, {platform.system()}, Python "
        f"{platform.python_version()}; load average {os.getloadavg()[0]:.1f} at the start.\n\n"
        f"**The delays are simulated**, by stand-ins on loopback: the model takes "
        f"{ms(stage.FIRST_TOKEN_SECONDS)} plus {stage.TOKENS_PER_SECOND} tokens a second for "
        f"what it writes, providers {ms(stage.PROVIDER_SECONDS)} and LINE "
        f"{ms(stage.LINE_SECONDS)}. Tokens are estimated to match o200k, and priced as "
        f"{stage.default_settings().openai_model}'s."
    )


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--short", is_flag=True, help="Fewer messages: a check, not a measurement.")
@click.option(
    "--profile",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Keep a py-spy profile of the bot in `cpu`: an .svg, or else folded stacks.",
)
def main(parts: tuple[str, ...], short: bool, profile: Path | None) -> None:
    """Measure the bot against stand-ins, beside two baselines. By default, every part.

    CONTRACT_DATA names the folder that holds cases/massive and cases/conversations.md.
    With TEST_POSTGRES_URL, `load` also runs on that server.
    """
    parts = parts or PARTS
    if not data_folder() and (blocked := [part for part in parts if part in NEED_DATA]):
        raise click.UsageError(
            f"Set CONTRACT_DATA to the folder that holds cases/massive, for {', '.join(blocked)}."
        )
    if profile and not shutil.which("py-spy"):
        raise click.UsageError("--profile needs py-spy on the PATH.")
    runs = {
        "typed": latency.run_typed,
        "taps": latency.run_taps,
        "conversations": latency.run_conversations,
        "cpu": partial(load.run_cpu, profile=profile),
        "load": load.run_load,
        "prompt": prompt.run,
        "start": start.run,
        "scale": scale.run,
        "interfaces": interfaces.run,
    }
    report, began = Report(), time.monotonic()
    report.say(_conditions())
    for part in parts:
        runs[part](report, short)
    report.say(
        f"## Summary\n\n{'A short' if short else 'The'} run took {time.monotonic() - began:.0f} s."
    )
    if report.headlines:
        report.table(["Target", "Measured", "Result"], report.headlines)
    report.say(f"Missed: {'; '.join(report.missed)}." if report.missed else "No target was missed.")
    for fault in report.faults:
        report.say(f"**Fault.** {fault}")
    sys.exit(bool(report.faults))


if __name__ == "__main__":
    main()
