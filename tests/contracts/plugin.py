"""Runs the checks marked `contract` against the stand-ins, or with `--live` the real services."""

from collections import Counter
from pathlib import Path

import pytest

from config.settings import SettingsError, load_settings
from domain.results import Unavailable
from tests.contracts.live_run import LiveRun
from tests.contracts.traffic import Traffic

RUN = pytest.StashKey[LiveRun]()
TRAFFIC = pytest.StashKey[Traffic]()
FOLDER = Path(__file__).parent


def pytest_addoption(parser):
    parser.addoption(
        "--live",
        action="store_true",
        help="Run only the contract checks, against the real services, with the keys in .env. "
        "Add --collect-only to see the cost and stop.",
    )


def pytest_configure(config):
    for marker in (
        "contract(service, requests=1): a check of one service, in at most so many requests",
        "fields(only=None, optional=()): which of the fields that an adapter reads must be present",
    ):
        config.addinivalue_line("markers", marker)
    if not config.getoption("live"):
        return
    if config.getoption("numprocesses", None):
        raise pytest.UsageError("--live runs in one process, to keep within rate limits.")
    try:
        config.stash[RUN] = LiveRun(load_settings())
    except SettingsError as error:
        raise pytest.UsageError(str(error)) from None


def contract_of(item):
    """Return a check's service and its most requests. Another test has no service."""
    marker = item.get_closest_marker("contract")
    return (marker.args[0], marker.kwargs.get("requests", 1)) if marker else (None, None)


def live_run_of(item):
    """Return the live run that this test is part of. Only such a test may leave this machine."""
    return item.config.stash.get(RUN, None) if contract_of(item)[0] else None


def pytest_ignore_collect(collection_path, config):
    if RUN in config.stash and collection_path.is_file() and collection_path.parent != FOLDER:
        return True
    return None


def pytest_collection_modifyitems(config, items):
    if not (run := config.stash.get(RUN, None)):
        return
    items[:] = filter(live_run_of, items)
    for item in items:
        service, _ = contract_of(item)
        if obstacle := service.obstacle(run.settings):
            item.add_marker(pytest.mark.skip(reason=f"{service.name}: {obstacle}"))


def pytest_report_collectionfinish(config, items):
    if not (run := config.stash.get(RUN, None)):
        return []
    planned = Counter()
    for service, requests in map(contract_of, items):
        if not service.obstacle(run.settings):
            planned[service] += requests
    return run.before(planned)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Fail a check whose replies differ, even if its adapter made do with them."""
    if not (traffic := item.stash.get(TRAFFIC, None)):
        return (yield)
    marker = item.get_closest_marker("fields")
    try:
        return (yield)
    except Unavailable as error:
        traffic.differs(error.service, f"the adapter gave up ({error.reason})")
    finally:
        if differences := traffic.differences(**(marker.kwargs if marker else {})):
            raise AssertionError("\n".join(differences)) from None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """Report a live failure by its message alone, since a traceback shows keys as arguments."""
    report = yield
    if run := item.config.stash.get(RUN, None):
        report.sections = []
        if report.failed and call.excinfo:
            report.longrepr = run.hide(call.excinfo.exconly(tryshort=True))
    return report


def pytest_terminal_summary(terminalreporter, config):
    if (run := config.stash.get(RUN, None)) and not config.getoption("collectonly"):
        terminalreporter.section("live checks")
        for line in run.after():
            terminalreporter.line(run.hide(line))
