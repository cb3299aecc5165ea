"""What every benchmark shares: timing, peak memory and the row it reports."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

Answer = TypeVar("Answer")


@dataclass
class Result:
    """One piece of work."""

    work: str
    seconds: float | None = None
    peer: str = ""
    peer_seconds: float | None = None
    peak_gb: float | None = None
    note: str = ""


@dataclass
class Usage:
    seconds: float
    cpu_seconds: float
    peak_gb: float


def timed(work: Callable[[], Answer], repeats: int = 1) -> tuple[float, Answer]:
    """The best wall time of `repeats` calls, and the last answer."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        answer = work()
        times.append(time.perf_counter() - start)
    return min(times), answer


def timed_command(command: Sequence[str], cwd: Path | None = None) -> Usage:
    """Run a command in its own process, start-up included."""
    # A child's peak memory starts at its parent's, so a small process stands between.
    finished = subprocess.run(
        [sys.executable, "-c", _MEASURE, *command], cwd=cwd, stdout=subprocess.PIPE, check=True
    )
    return Usage(*json.loads(finished.stdout.splitlines()[-1]))


def timed_run(directory: Path, out: Path, **settings: Any) -> Usage:
    """`cutline run` as a user types it."""
    assignments = [f"--set={name}={json.dumps(value)}" for name, value in settings.items()]
    arguments = ["run", os.fspath(directory), "--out", os.fspath(out), *assignments]
    return timed_command([sys.executable, "-m", "cutline", *arguments])


_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
seconds, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
bytes_per_unit = 1 if sys.platform == "darwin" else 1024
print([seconds, used.ru_utime + used.ru_stime, used.ru_maxrss * bytes_per_unit / 1e9])
"""
