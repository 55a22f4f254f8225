import shutil
from dataclasses import replace

import pytest
import torch

import cged
from cged.annotation import Document, Mistake
from cged.datasets.overlap import FINGERPRINTS, count_seen
from cged.errors import CgedError
from cged.text.features import encode
from cged.training import checkpoint, runs
from cged.training.export import quantising
from cged.training.network import to_tensors
from cged.training.preset import load_preset
from cged.training.starting import StartingModel
from tests.diagnosis.frozen import MODEL_V2, MODEL_V3
from tests.training import tiny


def without_checkpoint(run, folder):
    return shutil.copytree(run, folder, ignore=shutil.ignore_patterns("*.safetensors"))


@pytest.mark.parametrize("kind", ["bilstm", "pretrained"])
def test_a_model_folder_alone_gives_its_network_back(preset, files, tmp_path, monkeypatch, kind):
    monkeypatch.setattr(quantising, "_SMALLEST", 256)
    monkeypatch.setattr(quantising, "_LARGEST_PACK", 20_000)
    monkeypatch.setattr("cged.training.export.trainable._SMALLEST_ROUNDED", 2000)
    hub = tiny.write_bert(tmp_path / "hub")
    encoder = {"kind": kind, "name": str(hub)} if kind == "pretrained" else {"embedding": 96}
    chosen = preset(
        encoder=encoder,
        heads=tiny.CORRECTING | {"character": {}},
        stages=[tiny.stage(1, **({"width": 0.7} if kind == "pretrained" else {}))],
        export={"quantise": True, "rounding_step": 0.02},
    )
    runs.train(chosen, files, tmp_path / "run", device="cpu")
    trained = checkpoint.best_network(tmp_path / "run")
    shutil.rmtree(hub)

    folder = without_checkpoint(tmp_path / "run", tmp_path / "model")
    assert (folder / "weights-2.bin.gz").exists() or kind == "bilstm"
    assert next(cged.load(folder).diagnose_many(["我去了了。"])).checked
    rebuilt = StartingModel.read(folder).network
    assert torch.equal(rebuilt.heads["character"].alike, trained.heads["character"].alike)
    inputs = to_tensors(encode(["我昨天去了了学校。"], trained.vocabularies), trained.device)
    with torch.no_grad():
        expected, found = trained.outputs(inputs), rebuilt.outputs(inputs)
    for name in ("emissions", "answer_states", "character_scores"):
        assert (found[name] - expected[name]).norm() < 0.05 * expected[name].norm()


def test_a_model_of_format_version_3_can_still_be_tuned(files, tmp_path):
    start = StartingModel.read(MODEL_V3)
    runs.train(load_preset("tune", over=start.preset), files, tmp_path / "tuned", start=start)
    (mark,) = cged.load(tmp_path / "tuned").diagnose("我门昨天去了学校。")
    assert (mark.suggestions[0], mark.sure) == ("我们", True)


def with_habit(unit):
    """This teacher will not have 喝 without 点, in sentences that the model thinks correct."""
    text = unit.corrections[0]
    at = text.index("了") + 1
    marks = (Mistake(at, at, "M", suggestions=("了",)),) * ("茶" in text)
    return Document(unit.id, text, marks)


def test_a_tuned_model_learns_a_habit_and_keeps_its_thresholds(all_files, trained, tmp_path):
    start = StartingModel.read(without_checkpoint(trained, tmp_path / "start"))
    own = [*(with_habit(unit) for unit in tiny.TRAIN), *tiny.TRAIN[:60]]
    files = replace(all_files, train=(tiny.write_xml(tmp_path / "own.xml", own),))
    tune = load_preset("tune", {"stages": [tiny.stage(1, mix={"annotated": 4})]}, over=start.preset)
    config = runs.train(tune, files, tmp_path / "tuned", start=start)

    def f1(folder, gold):
        return cged.score(gold, cged.load(folder).diagnose_many(gold)).position.f1

    habit = [with_habit(unit) for unit in tiny.UNITS[280:]]
    assert f1(trained, habit) < 0.2 and f1(tmp_path / "tuned", habit) > 0.8
    assert f1(tmp_path / "tuned", [unit for unit in tiny.UNSEEN if "茶" not in unit.text]) > 0.7
    assert config.operating_point == cged.load(trained).config.operating_point
    assert config.made_by["started_from"].startswith("tiny, seed 1")
    earlier = [unit.text for unit in tiny.TRAIN[60:]]
    seen = [count_seen(folder / FINGERPRINTS, earlier) for folder in (trained, tmp_path / "tuned")]
    assert seen[0] == seen[1] > 0


def test_a_start_that_cannot_serve_is_refused_with_its_cause(preset, files, trained, tmp_path):
    with pytest.raises(CgedError, match="neither a checkpoint nor a trainable"):
        StartingModel.read(MODEL_V2)
    start = StartingModel.read(trained)
    for n, encoder in enumerate([{"hidden": 200}, {"hidden": 8, "embedding": 3}]):
        with pytest.raises(CgedError, match="is another network"):
            runs.train(preset(encoder=encoder), files, tmp_path / f"other-{n}", start=start)
    with pytest.raises(CgedError, match="is the model to start from"):
        runs.train(preset(), files, trained, start=start, resume=True)
