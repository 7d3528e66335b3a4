"""The checks' findings and their report, with the faults last, where they are seen first."""

import shutil
import sys
import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import click

Severity = Literal["ok", "warn", "FAULT"]

_COLOURS: dict[Severity, str] = {"ok": "green", "warn": "yellow", "FAULT": "red"}
_LEVEL_WIDTH, _LINK_WIDTH = 7, 14
_UNSEEN = """\
No API shows these, so check them by eye:
  Auto-response and greeting messages off   Official Account Manager > Response settings
  Webhook redelivery on                     Developers Console > Messaging API
  Joining group chats allowed, if wanted    Official Account Manager > Account settings"""


@dataclass(frozen=True)
class Finding:
    """One line of the report. It must hold no secret, and so no text of a library's exception."""

    level: Severity
    link: str
    text: str
    cure: str = ""


def print_report(findings: Sequence[Finding]) -> None:
    for level in _COLOURS:
        for finding in findings:
            if finding.level == level:
                _print(finding)
        if level == "ok":
            click.secho(f"\n{_UNSEEN}\n", dim=True)
    counts = Counter(finding.level for finding in findings)
    verdict = f"Faults: {counts['FAULT']}. Warnings: {counts['warn']}."
    click.secho(f"\n{verdict}", fg="red" if counts["FAULT"] else "green", bold=True)


def _print(finding: Finding) -> None:
    level = click.style(finding.level.ljust(_LEVEL_WIDTH), _COLOURS[finding.level], bold=True)
    click.echo(f"{level}{finding.link:<{_LINK_WIDTH}}{_wrapped(finding.text)}")
    if finding.cure:
        click.echo(f"{'-> ':>{_LEVEL_WIDTH + _LINK_WIDTH}}{_wrapped(finding.cure)}")


def _wrapped(text: str) -> str:
    """Wrap text to the terminal's width. A file or pipe gets whole lines, for grep."""
    if not sys.stdout.isatty():
        return text
    indent = _LEVEL_WIDTH + _LINK_WIDTH
    width = max(40, shutil.get_terminal_size().columns - indent)
    lines = textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
    return ("\n" + " " * indent).join(lines)
