"""Every default tool through each way in, with no simulated delay. A failure is timed as None."""

import asyncio
import itertools
import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from statistics import median
from typing import Any

import requests

from benchmarks.speed.report import Report, ms
from benchmarks.speed.stage import Stage, default_settings, open_stage
from benchmarks.speed.tool_inputs import LARGE, SMALL
from benchmarks.speed.traffic import PATIENCE_SECONDS, Tap, Trial, add_reports, chat, send
from domain.dialogue import ToolCall
from domain.taps import encode_tap
from scripts.support.server import environment, free_port
from tools.catalogue import configured_tools

_COMMAND = (sys.executable, "-m", "tabibot")

Times = dict[ToolCall, list[float | None]]


def through_webhook(stage: Stage, calls: Sequence[ToolCall], repeats: int) -> Times:
    bot, chats = stage.launch().wait_until_ready(), map(chat, itertools.count())
    trials = {c: [Trial(Tap(encode_tap(c)), next(chats)) for _ in range(repeats)] for c in calls}
    add_reports(bot, send(stage, bot, list(itertools.chain(*trials.values()))))
    bot.kill()
    return {c: [t.seconds if t.is_answered else None for t in trials[c]] for c in calls}


def through_simulator(stage: Stage, calls: Sequence[ToolCall], repeats: int) -> Times:
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    options = ("simulate", "--offline", "--no-browser", "--port", str(port))
    with _running(stage, *options), requests.Session() as page:
        page.trust_env, page.headers["Origin"] = False, url
        position = {"run_id": _setup(page, url)["run_id"], "after": 0}

        def tap(call: ToolCall) -> bool:
            gesture = {"type": "tap", "chat": "private", "data": encode_tap(call)}
            page.post(f"{url}/api/gestures", json=gesture, timeout=PATIENCE_SECONDS)
            deadline = time.monotonic() + PATIENCE_SECONDS
            while time.monotonic() < deadline:
                news = page.get(f"{url}/api/entries", params=position, timeout=30).json()
                for entry in news["entries"]:
                    position["after"] = entry["number"]
                    if entry["kind"] == "report":
                        return [each["status"] for each in entry["calls"]] == ["ok"]
            raise TimeoutError("The simulator gave no reply.")

        return _timed(tap, calls, repeats)


def through_command(stage: Stage, calls: Sequence[ToolCall], _repeats: int) -> Times:
    """Time `tabibot tool` once for each call, since each run is a new process."""

    def run_tool(call: ToolCall) -> bool:
        with _running(stage, "tool", call.name, call.arguments) as process:
            process.communicate(timeout=PATIENCE_SECONDS)
            return process.returncode == 0

    return _timed(run_tool, calls, 1)


def through_mcp(stage: Stage, calls: Sequence[ToolCall], repeats: int) -> Times:
    return asyncio.run(_through_mcp(stage, calls, repeats))


async def _through_mcp(stage: Stage, calls: Sequence[ToolCall], repeats: int) -> Times:
    from mcp import Client, StdioServerParameters

    server = StdioServerParameters(
        command=_COMMAND[0],
        args=[*_COMMAND[1:], "mcp"],
        env=environment(stage.settings),
        cwd=stage.folder,
    )
    async with asyncio.timeout(3 * PATIENCE_SECONDS), Client(server) as client:
        served = {tool.name for tool in (await client.list_tools()).tools}
        times: Times = {call: [] for call in calls if call.name in served}
        for call, _ in itertools.product(times, range(repeats)):
            started = time.monotonic()
            result = await client.call_tool(call.name, json.loads(call.arguments))
            times[call].append(None if result.is_error else time.monotonic() - started)
        return times


def _timed(act: Callable[[ToolCall], bool], calls: Sequence[ToolCall], repeats: int) -> Times:
    times: Times = {call: [] for call in calls}
    for call, _ in itertools.product(calls, range(repeats)):
        started = time.monotonic()
        times[call].append(time.monotonic() - started if act(call) else None)
    return times


@contextmanager
def _running(stage: Stage, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(
        [*_COMMAND, *arguments],
        cwd=stage.folder,
        env=environment(stage.settings),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def _setup(page: requests.Session, url: str) -> Any:
    for _ in range(300):
        with suppress(requests.ConnectionError):
            return page.get(f"{url}/api/setup", timeout=60).json()
        time.sleep(0.1)
    raise TimeoutError("The simulator did not start.")


def _cell(times: list[float | None] | None) -> str:
    if times is None:
        return "not offered"
    if None in times:
        return "**failed**"
    first, *later = filter(None, times)
    return f"{median(later) * 1000:.1f} ms ({ms(first)})" if later else ms(first)


def run(report: Report, is_short: bool) -> None:
    tools = configured_tools(default_settings())
    names = {tool.spec.name: tool.is_offered and not tool.is_for_staff for tool in tools}
    calls = [call for call in (*SMALL, *LARGE) if call.name in names]
    calls.sort(key=lambda call: call.name)
    repeats = 2 if is_short else 3  # More would reach the limit on one user of the simulator.
    ways = {
        "Webhook (a tap)": through_webhook,
        "Simulator": through_simulator,
        "`tabibot tool`": through_command,
        "MCP on stdio": through_mcp,
    }
    results: dict[str, Times] = {}
    with open_stage(has_delays=False) as stage:
        for way, measure in ways.items():
            results[way] = measure(stage, calls, repeats)
            if failed := {call.name for call, times in results[way].items() if None in times}:
                report.faults.append(f"{way}: no result from {', '.join(sorted(failed))}")
    report.say(
        f"## Tools and interfaces\n\nNo simulated delay. The median of {repeats - 1} repeats, then "
        "in brackets the first call, which fetches and loads what it needs. The command starts a "
        "process for each call. MCP serves only the tools that need no chat."
    )
    report.table(
        ["Tool", "Input", *ways],
        [
            [f"`{call.name}`", "large" if call in LARGE else "small"]
            + [_cell(times.get(call)) for times in results.values()]
            for call in calls
        ],
    )
    if untimed := {name for name in names if names[name]} - {call.name for call in calls}:
        report.faults.append(f"tool_inputs.py has no call of {', '.join(sorted(untimed))}")
