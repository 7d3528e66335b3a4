"""Runs the checks under one deadline, so that nothing they wait on can hold up the report."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import closing
from functools import partial

from agent.models import ModelClient
from config.settings import Settings, SettingsError, load_settings
from domain.clock import Clock, Deadline
from providers.base import Providers, Value
from tabibot.doctor.business import check_commercial_use, check_location
from tabibot.doctor.database import check_database
from tabibot.doctor.findings import Finding
from tabibot.doctor.line import check_account, check_pushes, check_staff, check_webhook
from tabibot.doctor.model import check_model, check_shutdown
from tabibot.doctor.operator_files import check_facts, check_plugins
from tabibot.doctor.services import check_services
from tabibot.doctor.settings import check_settings, check_spelling
from tools.catalogue import configured_tools
from tools.tool import Tool

# The least time that the checks get, even if slow imports have used up the limit.
LEAST_SECONDS = 5.0
# Extra time for a check that has timed out to report that itself.
GRACE_SECONDS = 2.0

Check = Callable[[Deadline], Iterator[Finding]]


class _DetachedProviders(Providers):
    def start(self, fetch: Callable[[], Value]) -> Future[Value]:
        """Fetch on a daemon thread, so that a hung DNS lookup cannot delay the exit."""
        future: Future[Value] = Future()
        future.set_running_or_notify_cancel()

        def run() -> None:
            try:
                future.set_result(fetch())
            except Exception as error:  # noqa: BLE001 - raised again by `result`
                future.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        return future


def examine(clock: Clock, limit: Deadline) -> list[Finding]:
    findings: list[Finding] = []
    logging.disable()  # Whatever matters becomes a finding.
    try:
        findings += check_spelling()
        findings += _examine_links(load_settings(), clock, limit)
    except SettingsError as error:
        cure = "Correct it in .env or the host's settings. The other checks need that first."
        findings.append(Finding("FAULT", "Settings", " ".join(str(error).split()), cure))
    finally:
        logging.disable(logging.NOTSET)
    return findings


def _tools(settings: Settings) -> list[Tool]:
    try:
        return configured_tools(settings)
    except SettingsError:  # The facts file has a check of its own.
        return configured_tools(settings.model_copy(update={"facts_file": None}))


def _examine_links(settings: Settings, clock: Clock, limit: Deadline) -> Iterator[Finding]:
    providers = _DetachedProviders(settings, clock)
    with closing(providers), closing(ModelClient(settings)) as model:
        # Loaded first, or a slow machine's imports would pass for slow services.
        model.warm_up()
        tools = _tools(settings)
        yield from check_settings(settings, tools)
        checks: dict[str, Check] = {
            "LINE token": partial(check_account, providers),
            "Webhook": partial(check_webhook, providers),
            "Pushes": partial(check_pushes, providers),
            "Staff": partial(check_staff, providers),
            "Model": partial(check_model, providers, model, tools),
            "Shutdown date": partial(check_shutdown, providers, model),
            "Database": partial(check_database, providers),
            "Facts file": partial(check_facts, providers),
            "Location": partial(check_location, providers),
            "Commercial": partial(check_commercial_use, providers),
            "Plugins": partial(check_plugins, providers),
            "Providers": partial(check_services, providers),
        }
        deadline = max(limit, Deadline.after(LEAST_SECONDS))
        found: dict[str, list[Finding]] = {link: [] for link in checks}
        running = {
            link: providers.start(partial(_collect, link, check(deadline), found[link]))
            for link, check in checks.items()
        }
        late = wait(running.values(), deadline.remaining + GRACE_SECONDS).not_done
        for link, future in running.items():
            yield from list(found[link])
            if future in late:
                cure = "Check this machine's network and DNS, and run doctor again."
                yield Finding("FAULT", link, "No answer came in time.", cure)


def _collect(link: str, findings: Iterator[Finding], found: list[Finding]) -> None:
    """Append findings as they come, so that a check that then hangs keeps its earlier ones."""
    try:
        for finding in findings:
            found.append(finding)
    except Exception as error:  # noqa: BLE001 - only the type, since the text may hold a key
        text = f"The check broke off with {type(error).__name__}."
        found.append(Finding("FAULT", link, text, "Look for a stray character in its settings."))
