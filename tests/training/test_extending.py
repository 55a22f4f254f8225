import json
import shutil
from pathlib import Path
from unittest import mock

import pytest

import cged
from cged.datasets.catalogue import KNOWN
from cged.training.encoders import ENCODERS
from cged.training.heads import HEADS
from tests.documented import DOCS, code_blocks
from tests.training import tiny


def test_the_documented_example_trains_a_model_that_needs_none_of_its_code(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(DOCS.parent / "corpora/sample", "corpora/sample")
    tiny.write_xml(Path("corpora/mine/marked.xml"), tiny.DEV[::6])
    Path("convolution.toml").write_text(*code_blocks("extending.md", "toml"))
    with mock.patch.dict(ENCODERS), mock.patch.dict(HEADS), mock.patch.dict(KNOWN):
        exec("\n".join(code_blocks("extending.md", "python")), {})

    first, *_, last = map(json.loads, Path("runs/convolution/log.jsonl").read_text().splitlines())
    assert last["mistake_count_loss"] < first["mistake_count_loss"]
    diagnoser = cged.load("runs/convolution", threads=1)
    assert list(diagnoser.config.made_by["data"]["units"]) == ["sample"]
    texts = ["我昨天去了了学校", "我们早上七点就出发了，比平时早得多。"]
    together = next(diagnoser.diagnose_many(texts, min_confidence=0)).mistakes
    alone = diagnoser.diagnose(texts[0], min_confidence=0)
    assert alone
    assert [m.confidence for m in together] == pytest.approx(
        [m.confidence for m in alone], abs=1e-4
    )
