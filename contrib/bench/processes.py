"""Measures the time and peak memory of a process. It needs a POSIX system."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

_MEGABYTE = 1 << 20 if sys.platform == "darwin" else 1 << 10


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak resident size of the process, or of its largest child."""


def measure(command: Sequence[str | Path], folder: Path) -> Cost:
    """The seconds are those that the command prints as its only output, or else the whole process's."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = perf_counter() - start, os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{errors.read().decode()}")
        printed = output.read().decode().strip()
    return Cost(float(printed) if printed[:1].isdigit() else seconds, usage.ru_maxrss / _MEGABYTE)


def collect_as_the_command_does() -> None:
    """The command and its servers tune the garbage collector. Version 0.1 has no such call: it always tunes it."""
    if find_spec("opencore.collector"):
        import_module("opencore.collector").take_over()


def typical(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(median, zip(*costs, strict=True)))


def milliseconds(cost: Cost) -> str:
    return f"{cost.seconds * 1000:,.{1 if cost.seconds < 0.1 else 0}f} ms"


def verdict(ratio: float, target: float | None) -> str:
    figure = f"{ratio:.{3 if ratio < 0.1 else 2}f}"
    return figure if target is None else f"{figure} ({'≤' if ratio <= target else 'MISSES'} {target:g})"
