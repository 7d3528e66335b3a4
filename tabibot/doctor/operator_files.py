"""The facts file, and each plugin."""

from collections.abc import Iterator, Sequence
from contextlib import closing

from config.plugins import PluginEntry, read_plugins
from config.settings import SettingsError
from domain.clock import Deadline
from providers.base import Providers
from tabibot.doctor.findings import Finding
from tools.facts.file import is_long, read_facts
from tools.plugins.offer import offer_of
from tools.plugins.results import RemoteTool
from tools.plugins.service import Plugins

# Kept back for stopping a plugin that hangs, so that no process is left behind.
STOP_SECONDS = 2.0
_WILL_NOT_START = "Correct that; until then the bot will not start."


def check_facts(providers: Providers, _deadline: Deadline) -> Iterator[Finding]:
    if not (path := providers.settings.facts_file):
        return
    try:
        facts = read_facts(providers.settings)
    except SettingsError as error:
        yield Finding("FAULT", "Facts file", str(error), _WILL_NOT_START)
        return
    if facts:
        use = "searched by the model" if is_long(facts) else "given to the model whole"
        yield Finding("ok", "Facts file", f"{path}: {len(facts):,} characters, {use}.")
    else:
        yield Finding("warn", "Facts file", f"{path} is empty.", "Write your facts in it.")


def check_plugins(providers: Providers, deadline: Deadline) -> Iterator[Finding]:
    if not (path := providers.settings.plugins_file):
        return
    listed: dict[str, Sequence[RemoteTool]] = {}
    with closing(Plugins(providers)) as plugins:
        try:
            entries = read_plugins(path)
            soon = deadline.within(deadline.remaining - STOP_SECONDS)
            plugins.connect(entries, listed.__setitem__, soon)
        except SettingsError as error:
            yield Finding("FAULT", "Plugins", str(error), _WILL_NOT_START)
            return
        for name, entry in entries.items():
            yield from _verdicts(name, entry, listed.get(name))


def _verdicts(
    name: str, entry: PluginEntry, tools: Sequence[RemoteTool] | None
) -> Iterator[Finding]:
    if tools is None:
        cure = "Check its url and headers." if entry.url else "Run its command by hand to see why."
        slow = "If it is only slow to start, the bot will still pick it up."
        yield Finding("FAULT", "Plugins", f"{name} does not answer.", f"{cure} {slow}")
        return
    offer = offer_of(name, entry, tools)
    for each in offer.left_out:
        what = f"{name}: {each.tool} is not offered" if each.tool else f"{name} offers nothing"
        yield Finding("FAULT", "Plugins", f"{what}, since {each.cause}.", each.cure)
    if offered := offer.tools.values():
        names = (tool.name + (" (read-only)" if tool.is_read_only else "") for tool in offered)
        yield Finding("ok", "Plugins", f"{name}: {', '.join(names)}.")
    elif not offer.left_out:
        yield Finding("warn", "Plugins", f"{name} has no tools to offer.", "Check its entry.")
