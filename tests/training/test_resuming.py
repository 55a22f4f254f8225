import json
import shutil
from dataclasses import replace
from itertools import count
from pathlib import Path
from unittest import mock

import pytest
from safetensors import safe_open
from safetensors.torch import save_file

import cged
from cged.datasets import catalogue
from cged.errors import CgedError, InputError
from cged.training import checkpoint, runs
from cged.training.checkpoint import CHECKPOINT, model_name
from cged.training.fitting import loop
from cged.training.fitting.optimising import Optimiser
from cged.training.preset import load_preset
from cged.training.sources import Files
from tests.diagnosis.frozen import MODEL_V3
from tests.training import tiny

FROZEN = Path(__file__).parent / "run-v1"
"""Stopped inside its second epoch, as format version 1 wrote it; the later ones share its data.

Never make any of them again.
"""


def epochs_logged(folder):
    entries = map(json.loads, (folder / "log.jsonl").read_text().splitlines())
    return [(e["stage"], e["epoch"], e["steps"], e["development_score"]) for e in entries]


@pytest.fixture
def killed(fit, monkeypatch):
    """Trains, saving after every step, and is killed once it has taken `steps` more."""
    take_step = Optimiser.step

    def killed(steps, *arguments, **options):
        taken = count()

        def step(*given):
            if next(taken) == steps:
                raise KeyboardInterrupt
            take_step(*given)

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(loop, "_WORK_PER_SAVE", 0)
            patch.setattr(Optimiser, "step", step)
            fit(*arguments, resume=True, **options)

    return killed


@pytest.mark.parametrize("kind", ["adamw", "adadelta", "pruned"])
def test_a_run_killed_at_every_step_ends_as_if_it_never_was(
    kind, preset, files, bert, fit, killed, tmp_path
):
    first = tiny.stage(1, batch_tokens=400, schedule="linear")
    second = tiny.stage(2, batch_tokens=400, mix={"annotated": 1, "injected": 0.5})
    changes = {"heads": {"sentence": {"weight": "learned"}}, "stages": [first, second]}
    if kind == "pruned":
        changes |= {"encoder": bert, "stages": [first, second | {"width": 0.5}]}
    optimizer = "adadelta" if kind == "adadelta" else "adamw"
    chosen = preset(**changes, training={"average_decay": 0.9, "optimizer": optimizer})
    whole, broken = tmp_path / "whole", tmp_path / "broken"
    fit(chosen, files, whole)
    for _ in range(checkpoint.read_run(whole).progress.steps_taken - 1):
        killed(1, chosen, files, broken)
    with (broken / "log.jsonl").open("a") as log:
        log.write('{"stage": 2, "epo')
    fit(chosen, files, broken, resume=True)
    for group in ("network", "best", "optimiser"):
        assert tiny.weights(broken, group) == tiny.weights(whole, group), group
    assert epochs_logged(broken) == epochs_logged(whole)


def test_a_finished_run_goes_on_with_more_epochs(preset, files, fit, tmp_path):
    fit(preset().with_epochs(3), files, tmp_path / "whole")
    fit(preset().with_epochs(1), files, tmp_path / "parts")
    fit(preset().with_epochs(3), files, tmp_path / "parts", resume=True)
    assert tiny.weights(tmp_path / "parts") == tiny.weights(tmp_path / "whole")


def test_fewer_epochs_do_not_skip_a_later_stages_narrowing(
    preset, files, bert, fit, killed, tmp_path
):
    stages = [tiny.stage(2, batch_tokens=400), tiny.stage(1, width=0.5)]
    killed(4, preset(encoder=bert, stages=stages), files, tmp_path)
    progress = checkpoint.read_run(tmp_path).progress
    assert (progress.stage, progress.epoch) == (0, 1) and progress.step
    finished = fit(preset(encoder=bert, stages=stages).with_epochs(1), files, tmp_path, resume=True)
    layers = finished.network.encoder.model.encoder.layer
    assert sum(layer.intermediate.dense.out_features for layer in layers) < 2 * 128


def test_what_has_changed_is_named_and_refused(preset, files, fit, tmp_path):
    out = tmp_path / "model"
    fit(preset(), files, out)
    before = (out / CHECKPOINT).read_bytes()
    relabelled = [replace(tiny.TRAIN[0], mistakes=()), *tiny.TRAIN[1:40]]
    other = tiny.write_xml(tmp_path / "train.xml", relabelled)
    for cause, chosen, given, seed in [
        ("the data", preset(), replace(files, train=(other,)), 1),
        ("the data", preset(), replace(files, dev=tiny.write_xml(tmp_path / "d", tiny.DEV)), 1),
        ("the preset", preset(encoder={"dropout": 0.2}), files, 1),
        ("the seed", preset(), files, 2),
    ]:
        with pytest.raises(CgedError, match=f"cannot be resumed: {cause} changed"):
            runs.train(chosen, given, out, seed=seed, resume=True)
    assert (out / CHECKPOINT).read_bytes() == before


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_a_checkpoint_of_each_format_version_still_resumes(version, tmp_path):
    out = tmp_path / "model"
    out.mkdir()
    shutil.copy(FROZEN.with_name(f"run-v{version}") / CHECKPOINT, out)
    (out / ".0123456789ab.part").write_text("half a checkpoint")
    stopped = checkpoint.read_run(out)
    assert (stopped.format_version, stopped.progress.epoch) == (version, 1)
    files = Files(train=(FROZEN / "train.xml",), dev=FROZEN / "dev.xml", corpora=tmp_path)
    # Long enough to learn the pattern surely, whatever dropout draws.
    longer = load_preset(FROZEN / "tiny.toml").with_epochs(20)
    runs.train(longer, files, out, resume=True, device="cpu")
    assert epochs_logged(out)[0][:2] == (1, 2)
    assert [m.type for m in cged.load(out).diagnose("他上午吃了了饭。")] == ["R"]
    assert not list(out.glob(".*"))


def test_a_run_resumes_after_its_bundled_preset_has_changed(files, tmp_path, monkeypatch):
    monkeypatch.setattr("cged.training.preset.PRESETS", tmp_path)
    tiny.write_preset(tmp_path)
    runs.train(load_preset("tiny").with_epochs(1), files, tmp_path / "model")
    tiny.write_preset(tmp_path, tiny.PRESET.replace("hidden = 16", "hidden = 8"))
    config = runs.train(load_preset("tiny").with_epochs(3), files, tmp_path / "model", resume=True)
    assert config.made_by["preset"]["encoder"]["hidden"] == 16
    assert len(epochs_logged(tmp_path / "model")) == 3


@pytest.mark.parametrize(
    ("version", "mark"), [(1, "d1c97c2c"), (2, "c163944c"), (3, "a9b4fc03"), (4, "63f31d0b")]
)
def test_an_older_teacher_keeps_the_name_that_its_students_recorded(version, mark):
    assert model_name(FROZEN.with_name(f"run-v{version}")) == f"tiny, seed 1 ({mark})"


def test_an_older_model_folder_keeps_the_name_that_its_students_recorded():
    assert model_name(MODEL_V3) == "tiny, seed 1 (682e46e1)"


def test_a_checkpoint_opens_although_its_preset_used_what_is_gone(tmp_path):
    with safe_open(FROZEN / CHECKPOINT, "pt") as file:
        stored = json.loads(file.metadata()["run"])
    mix = {"annotated": 1, "repeated": 1, "masked": 1, "slips": 2}
    stored["preset"]["stages"][0] |= {"mix": mix, "taught": ["annotated"], "imitation": 0.5}
    save_file({}, tmp_path / CHECKPOINT, {"run": json.dumps(stored)})
    (stage,) = checkpoint.read_run(tmp_path).preset.stages
    assert stage.mix == {"annotated": 1, "grammar-errors": 2}
    assert (stage.taught, stage.state_distillation) == (True, 0.5)


def test_a_newer_checkpoint_is_refused_by_name(tmp_path):
    save_file({}, tmp_path / CHECKPOINT, {"run": '{"format_version": 99}'})
    with pytest.raises(InputError, match="format version 99: upgrade cged"):
        checkpoint.read_run(tmp_path)


@pytest.mark.parametrize("size", [0, 100, -100])
def test_a_damaged_checkpoint_is_named(tmp_path, size):
    (tmp_path / CHECKPOINT).write_bytes((FROZEN / CHECKPOINT).read_bytes()[:size])
    with pytest.raises(InputError, match=f"{CHECKPOINT}: is damaged"):
        checkpoint.read_run(tmp_path)


def test_an_older_run_resumes_although_newer_sets_hold_its_text(preset, files, fit, tmp_path):
    passage = catalogue.load("textbook-passages-correct")[0]
    files = replace(files, train=(tiny.write_xml(tmp_path / "own", [*tiny.TRAIN[:40], passage]),))
    out = tmp_path / "model"
    with mock.patch.dict(catalogue.KNOWN):
        del catalogue.KNOWN["textbook-passages-correct"]
        fit(preset().with_epochs(1), files, out)
    groups = {name: checkpoint.read_tensors(out, name) for name in ("network", "optimiser", "best")}
    checkpoint.save(out, checkpoint.read_run(out).model_copy(update={"format_version": 3}), groups)
    for epochs in (2, 3):
        runs.train(preset().with_epochs(epochs), files, out, resume=True, exports=False)
    assert len(epochs_logged(out)) == 3
