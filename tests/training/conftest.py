from functools import partial

import pytest
import torch

from cged.training import runs
from cged.training.data.gathering import gather
from cged.training.fitting.hardware import hardware
from cged.training.sources import Files
from tests.training import tiny


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    """Tiny matrices gain nothing from more, and lose much on a busy machine."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(before)


@pytest.fixture(scope="session", autouse=True)
def offline():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HF_HUB_OFFLINE", "1")
        yield


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache") / "gathered"
    monkeypatch.setattr("cged.training.data.caching.FOLDER", folder)
    return folder


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    """Few enough units for tests that do not need the model to learn."""
    folder = tmp_path_factory.mktemp("files")
    return Files(
        train=(tiny.write_xml(folder / "train.xml", tiny.TRAIN[:40]),),
        dev=tiny.write_xml(folder / "dev.xml", tiny.DEV[::6]),
        corpora=folder / "no-corpora",
    )


@pytest.fixture(scope="session")
def all_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("all-files")
    return Files(
        train=(tiny.write_xml(folder / "train.xml", tiny.TRAIN),),
        dev=tiny.write_xml(folder / "dev.xml", tiny.DEV),
        corpora=folder / "no-corpora",
    )


@pytest.fixture
def preset(tmp_path_factory):
    return partial(tiny.make_preset, tmp_path_factory.mktemp("preset"))


@pytest.fixture
def fit():
    """Train to a checkpoint, without the time that an export takes."""

    def fit(preset, files, out, **options):
        with hardware("cpu") as machine:
            return runs.fit(preset, gather(preset, files), out, machine, **options)

    return fit


@pytest.fixture(scope="session")
def bert(tmp_path_factory):
    return {"kind": "pretrained", "name": str(tiny.write_bert(tmp_path_factory.mktemp("bert")))}


@pytest.fixture(scope="session")
def trained(tmp_path_factory, all_files):
    """A finished run that has learnt the made-up learner's mistakes. Do not change it."""
    folder = tmp_path_factory.mktemp("trained")
    preset = tiny.make_preset(folder, heads=tiny.CORRECTING, stages=[tiny.stage(6)])
    runs.train(preset, all_files, folder / "model", device="cpu")
    return folder / "model"


@pytest.fixture(scope="session")
def roberta(tmp_path_factory):
    folder = tiny.write_roberta(tmp_path_factory.mktemp("roberta"))
    return {"kind": "pretrained", "name": str(folder), "word_pieces": True}
