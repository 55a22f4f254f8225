"""Runs `cged` with a stand-in for a model, in this process or, as a module, in another."""

import itertools
import os
import subprocess
import sys
from pathlib import Path
from unittest import mock

from cged.cli.main import main
from tests.fake_diagnoser import FakeDiagnoser

ROOT = Path(__file__).parents[2]
DOUBLED = "我昨天去了了学校。"
PATTERNS = [
    ("(?<=了)了", "R", 0.9, [""]),
    ("(?<=一)个(?=书)", "S", 0.4, ["本", "些", "套"]),
    ("二(?=个)", "S", 0.9, ["两"], None, True, 1, "liang-measure"),
]


def standing_in():
    return mock.patch("cged.diagnosis.diagnoser.load", return_value=FakeDiagnoser(PATTERNS))


def start(*arguments, environment=(), **streams):
    command = [sys.executable, "-m", "tests.cli.stand_in", "diagnose", *arguments]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    variables = os.environ | {"PYTHONPATH": str(ROOT)} | dict(environment)
    return subprocess.Popen(command, env=variables, **streams)


def files(folder):
    """The content of every file under a folder, hidden ones too."""
    found = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def die_at_move(number):
    """As a power cut would, just before that many files have been moved."""
    moves, real = itertools.count(1), os.replace
    os.replace = lambda *paths: os._exit(9) if next(moves) == number else real(*paths)


if __name__ == "__main__":
    die_at_move(int(os.environ.get("DIE_AT_MOVE", 0)))
    with standing_in():
        main()
