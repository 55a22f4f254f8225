import json
import shutil

import pytest

import cged
from tests.diagnosis.frozen import MODEL


@pytest.fixture(scope="session")
def diagnoser():
    return cged.load(MODEL, threads=2)


@pytest.fixture
def changed_model(tmp_path):
    """Copies the frozen model, with other values in its config."""

    def copy(**changes):
        folder = shutil.copytree(MODEL, tmp_path / "model")
        config = json.loads((folder / "config.json").read_bytes())
        (folder / "config.json").write_text(json.dumps(config | changes), encoding="utf-8")
        return folder

    return copy
