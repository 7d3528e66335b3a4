"""One small request to each provider, through the adapter that the bot uses."""

from collections.abc import Iterator
from functools import partial

from domain.clock import Deadline
from domain.results import NothingFound, Unavailable
from providers.base import Provider, Providers
from providers.probe import Probe
from tabibot.doctor.findings import Finding

LINK = "Providers"
_CRASHED = "its check broke off with"
# Reasons that a dead network does not explain.
_REACHED = ("HTTP", _CRASHED)


def check_services(providers: Providers, deadline: Deadline) -> Iterator[Finding]:
    probes: list[Probe] = []
    for kind in _services():
        try:
            probes += providers[kind].probes()
        except Exception as error:  # noqa: BLE001 - only the type, since the text may quote a key
            text = f"The check of {kind.__name__} broke off with {type(error).__name__}."
            yield Finding("FAULT", LINK, text, "Look for a stray character in its settings.")
    results = providers.gather([partial(_ask, probe, deadline) for probe in probes], deadline)
    outcomes = list(zip(probes, results, strict=True))
    working = [probe.name for probe, failure in outcomes if failure is None]
    if working:
        yield Finding("ok", LINK, ", ".join(working) + ".")
    unreached = [each for each in results if each and not each.reason.startswith(_REACHED)]
    if len(unreached) == len(probes):
        text = f"None of the {len(probes)} can be reached, so the bot has no live data."
        yield Finding("FAULT", LINK, text, "Check this machine's network, DNS and proxy.")
        return
    for probe, failure in outcomes:
        if failure:
            cure = f"If this lasts, check {probe.settings} and the service's status."
            text = f"{probe.name} fails ({failure.reason})."
            if probe.fallback in working:
                text += f" {probe.fallback} covers {probe.purpose}."
                yield Finding("warn", LINK, text, cure)
            else:
                yield Finding("FAULT", LINK, f"{text} That affects {probe.purpose}.", cure)


def _ask(probe: Probe, deadline: Deadline) -> Unavailable | None:
    try:
        probe.ask(deadline)
    except NothingFound:
        return Unavailable(probe.name, "an empty answer")
    except Unavailable as error:
        return error
    except Exception as error:  # noqa: BLE001 - only the type, since the text may quote a key
        return Unavailable(probe.name, f"{_CRASHED} {type(error).__name__}")
    return None


def _services(base: type[Provider] = Provider) -> Iterator[type[Provider]]:
    """Yield every imported kind of provider that declares probes."""
    for kind in base.__subclasses__():
        if "probes" in vars(kind):
            yield kind
        yield from _services(kind)
