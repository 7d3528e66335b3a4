"""What a run under load needs around it: meters, a profiler and a database."""

import gc
import signal
import subprocess
import threading
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import psutil
import psycopg
import sqlalchemy as sa

from benchmarks.speed.report import Report


def cpu_seconds(processes: Sequence[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


@contextmanager
def watching_memory(processes: Sequence[psutil.Process]) -> Iterator[list[float]]:
    sizes: list[float] = []
    is_over = threading.Event()

    def watch() -> None:
        while not is_over.wait(0.25):
            sizes.append(sum(process.memory_info().rss for process in processes) / 1e6)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield sizes
    finally:
        is_over.set()


@contextmanager
def light_harness() -> Iterator[None]:
    """Turn off the stand-ins' costliest checks, and our garbage collector's pauses."""
    gc.collect()
    gc.disable()
    try:
        with (
            patch("simulator.standins.openai.check_request", lambda *_: None),
            patch("simulator.standins.line.find_faults", lambda _: []),
        ):
            yield
    finally:
        gc.enable()


@contextmanager
def scratch_database(server: str) -> Iterator[str]:
    name = f"speed_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield sa.make_url(server).set(database=name).render_as_string(hide_password=False)
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def profiling(report: Report, worker: psutil.Process, path: Path | None) -> Iterator[None]:
    if path is None:
        yield
        return
    shape = "flamegraph" if path.suffix == ".svg" else "raw"
    options = f"record --gil --nonblocking --rate 100 --format {shape} --pid {worker.pid}"
    command = ["py-spy", *options.split(), "--output", str(path)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as spy:
        try:
            yield
        finally:
            spy.send_signal(signal.SIGINT)
            complaint = spy.communicate(timeout=30)[1].decode().strip()
    if spy.returncode:
        report.faults.append(f"py-spy kept no profile: {complaint}")
