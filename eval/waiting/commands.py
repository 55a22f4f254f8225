"""Whole commands, each in a process of its own."""

from __future__ import annotations

import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from threading import Thread

from eval.waiting.inputs import SIZES
from eval.waiting.timing import seconds, shown

STARTS = ["Command", "Time", "Against Python with numpy and onnxruntime"]
RUNS = ["Model", "Command", f"{SIZES[0]} essays", f"{SIZES[1]}", "Ratio"]

_CGED = (sys.executable, "-m", "cged")
_SENTENCE = "我昨天去了了学校。"


def _run(*command: object) -> float:
    return seconds(subprocess.run, list(map(str, command)), capture_output=True, check=True)


def start_rows(serving: Mapping[str, float]) -> Iterator[list[str]]:
    def best(*command: object) -> float:
        return min(_run(*command) for _ in range(2))

    bare = "import os; os.environ['ORT_DISABLE_TELEMETRY'] = '1'; import numpy, onnxruntime"
    floor, times = best(sys.executable, "-c", bare), {"`cged --help`": best(*_CGED, "--help")}
    for model, start_up in serving.items():
        one = best(*_CGED, "diagnose", "--text", _SENTENCE, "--model", model)
        times[f"`cged diagnose` on a sentence, `{model}`"] = one
        times[f"`cged serve` until it answers, `{model}`"] = start_up
    yield from ([title, shown(took), f"{took / floor:.1f}"] for title, took in times.items())


def _correcting(model: str, texts: Sequence[str]) -> tuple[float, float]:
    """Until the first line comes out of the pipe, and until the last."""
    lines = [paragraph for text in texts for paragraph in text.split("\n\n")]
    command, start = [*_CGED, "correct", "-", "--model", model], time.perf_counter()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*command, "--layout", "lines"], encoding="utf-8", **pipes) as process:

        def feed() -> None:
            with process.stdin as stream:
                stream.writelines(f"{line}\n" for line in lines)

        Thread(target=feed).start()
        arrivals = [time.perf_counter() - start for _ in process.stdout]
    assert (process.returncode, len(arrivals)) == (0, len(lines))
    return arrivals[0], time.perf_counter() - start


def run_rows(
    model: str,
    sizes: Sequence[int],
    folders: Mapping[int, Path],
    texts: Sequence[str],
    scratch: Path,
) -> Iterator[list[str]]:
    diagnosing = [
        _run(*_CGED, "diagnose", folders[n], "--model", model, "--out", scratch / f"{model}-{n}")
        for n in sizes
    ]
    first, last = zip(*(_correcting(model, texts[:size]) for size in sizes), strict=True)
    for title, (few, *many) in {
        "`cged diagnose FOLDER --out FOLDER`": diagnosing,
        "`cged correct -`, first line": first,
        "`cged correct -`, last line": last,
    }.items():
        growth = [shown(many[0]), f"{many[0] / few:.1f}"] if many else ["", ""]
        yield [f"`{model}`", title, shown(few), *growth]
