import subprocess
from pathlib import Path

import pytest

from cged.cli.main import main
from tests.cli.stand_in import DOUBLED, standing_in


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
