"""Runs `cged` with a stand-in for a model, in this process or, as a module, in another."""

import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from unittest import mock

import pytest

from cged.annotation import Mistake
from cged.cli.main import main

ROOT = Path(__file__).parents[2]
DOUBLED = "我昨天去了了学校。"
PATTERNS = [
    ("(?<=了)了", "R", 0.9, [""]),
    ("(?<=一)个(?=书)", "S", 0.4, ["本", "些", "套"]),
]


class StandIn:
    def diagnose_many(self, documents, *, min_confidence=None, ignore=()):
        for document in documents:
            if document.reason:
                yield document
                continue
            if "中断" in document.text:
                raise KeyboardInterrupt
            if "断电" in document.text:
                os._exit(9)
            found = [
                Mistake(*match.span(), kind, confidence, suggestions)
                for pattern, kind, confidence, suggestions in PATTERNS
                for match in re.finditer(pattern, document.text)
                if confidence >= (min_confidence or 0) and match.group() not in ignore
            ]
            yield replace(document, mistakes=found, checked=True)


def standing_in():
    return mock.patch("cged.diagnosis.diagnoser.load", return_value=StandIn())


@pytest.fixture
def diagnose(tmp_path, monkeypatch, capsys):
    """Runs `cged diagnose` beside a folder `essays` of two, and gives its status and output."""
    monkeypatch.chdir(tmp_path)
    Path("essays/late").mkdir(parents=True)
    Path("essays/张三.txt").write_text(DOUBLED, encoding="utf-8")
    Path("essays/late/李四.txt").write_text("李四买了一个书。", encoding="utf-8")

    def run(*arguments):
        with pytest.raises(SystemExit) as ending:
            main(["diagnose", *arguments])
        return subprocess.CompletedProcess(arguments, ending.value.code, *capsys.readouterr())

    with standing_in() as run.load:
        yield run


def start(*arguments, environment=(), **streams):
    command = [sys.executable, "-m", "tests.cli.stand_in", "diagnose", *arguments]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    variables = os.environ | {"PYTHONPATH": str(ROOT)} | dict(environment)
    return subprocess.Popen(command, env=variables, **streams)


def files(folder):
    """The content of every file under a folder, hidden ones too."""
    found = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


if __name__ == "__main__":
    with standing_in():
        main()
