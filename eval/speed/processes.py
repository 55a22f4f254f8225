"""The time and peak memory of a whole command."""

from __future__ import annotations

import subprocess
import sys
from typing import NamedTuple


class Process(NamedTuple):
    seconds: float
    megabytes: float


def process(*arguments: object) -> Process:
    """Through a small parent, since a child's peak memory starts from its parent's."""
    measure = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-S", "-c", measure, sys.executable, "-m", *map(str, arguments)]
    seconds, kilobytes = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.split()
    return Process(float(seconds), int(kilobytes) * 1024 / 1e6)


def diagnose_process(model: str, threads: int, *inputs: object) -> Process:
    options = ("--model", model, "--threads", threads, "--format", "jsonl")
    return process("cged", "diagnose", *inputs, *options)
