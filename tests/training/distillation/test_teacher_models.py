import json
import shutil
from dataclasses import replace

import onnx
import pytest
import torch

import cged
from cged.errors import CgedError
from cged.training import checkpoint, runs
from cged.training.distillation.teacher_models import TeacherModels
from cged.training.examples import Example, examples
from cged.training.starting import StartingModel
from tests.training import tiny
from tests.training.export.support import build


def test_a_student_learns_what_only_its_teacher_knows(preset, all_files, trained, tmp_path):
    """The labels call every sentence but one correct, and the student is told to ignore them."""
    unmarked = [tiny.TRAIN[0], *(replace(unit, mistakes=()) for unit in tiny.TRAIN[1:])]
    files = replace(all_files, train=(tiny.write_xml(tmp_path / "unmarked.xml", unmarked),))
    student = preset(
        encoder={"bigram_embedding": 8},
        heads={"sentence": {}},
        stages=[tiny.stage(4, mix={"annotated": 1, "corrected": 1, "unlabelled": 5})],
        training={"teacher_share": 1},
    )
    config = runs.train(student, files, tmp_path / "model", teachers=[trained, trained])
    gold = tiny.with_correct(tiny.UNSEEN)
    assert cged.score(gold, cged.load(tmp_path / "model").diagnose_many(gold)).position.f1 > 0.7
    assert [name[:12] for name in config.made_by["teachers"]] == ["tiny, seed 1"] * 2


def test_a_pruned_student_starts_from_its_teacher_and_exports(preset, files, bert, fit, tmp_path):
    teacher, out = tmp_path / "teacher", tmp_path / "student"
    fit(preset(encoder=bert, heads=tiny.CORRECTING).with_epochs(1), files, teacher, seed=9)
    still = {"learning_rate": 1e-9, "pretrained_learning_rate": 1e-9, "state_distillation": 1}
    student = preset(
        encoder=bert,
        heads=tiny.CORRECTING,
        stages=[tiny.stage(1, width=0.5, **still)],
        training={"start_from_teacher": True},
        export={"quantise": True},
    )
    config = runs.train(student, files, out, teachers=[teacher], device="cpu")
    taught, learnt = (checkpoint.best_network(folder) for folder in (teacher, out))
    assert learnt.tagger.layers.weight.allclose(taught.tagger.layers.weight, atol=1e-5)
    stored = sum(tensor.ByteSize() for tensor in onnx.load(out / "model.onnx").graph.initializer)
    assert stored < 2 * sum(p.numel() for p in taught.parameters())
    assert json.loads((out / "log.jsonl").read_text())["imitation_loss"] > 0
    assert config.batched
    assert next(cged.load(out).diagnose_many(["我昨天去了了学校。"])).checked


def test_a_stage_thaws_layers_and_prunes_frozen_ones(preset, files, bert, fit, tmp_path):
    def lowest_layer(name, *later):
        stages = [tiny.stage(1), *later]
        fit(preset(encoder=bert | {"frozen_layers": 1}, stages=stages), files, tmp_path / name)
        return checkpoint.best_network(tmp_path / name).encoder.model.encoder.layer[0].output

    frozen, pruned = lowest_layer("a"), lowest_layer("b", tiny.stage(1, width=0.4))
    assert pruned.dense.in_features < frozen.dense.in_features
    assert torch.equal(pruned.LayerNorm.weight, frozen.LayerNorm.weight)
    thawed = lowest_layer("c", tiny.stage(1, frozen_layers=0))
    assert not torch.equal(thawed.LayerNorm.weight, frozen.LayerNorm.weight)


def test_a_teacher_must_be_a_run_that_reads_text_the_same_way(preset, files, trained, tmp_path):
    with pytest.raises(CgedError, match="is not a training run"):
        runs.train(preset(), files, tmp_path / "model", teachers=[tmp_path])
    with pytest.raises(CgedError, match="reads text another way"):
        runs.train(preset(text={"tokens": "word"}), files, tmp_path / "model", teachers=[trained])


def test_a_missing_teacher_is_noticed(preset, files, tmp_path, caplog):
    runs.train(
        preset(stages=[tiny.stage(1, mix={"annotated": 1, "unlabelled": 1})]), files, tmp_path
    )
    assert "meant for a --teacher" in caplog.text


def test_a_model_folder_teaches_what_its_run_teaches(trained, tmp_path):
    exported, cpu = tmp_path / "exported", torch.device("cpu")
    shutil.copytree(trained, exported, ignore=shutil.ignore_patterns("*.safetensors"))
    network = checkpoint.best_network(trained)
    batch = [e for unit in tiny.UNSEEN for e in examples(unit, network.preset.text)]
    task = network.task(batch, list(network.heads)).to(cpu)
    expected = TeacherModels.read([trained], network.preset, cpu).soft_targets(task)
    teachers = TeacherModels.read([exported], network.preset, cpu)
    assert expected.keys() == {"share", "tags", "moves", "wrong", "answers"}
    for _fresh_then_remembered in range(2):
        torch.testing.assert_close(teachers.soft_targets(task), expected, atol=0.01, rtol=0)


def test_a_model_folder_with_bigrams_teaches_any_bilstm(preset, files, trained, fit, tmp_path):
    wide = tmp_path / "wide"
    runs.train(preset(encoder={"bigram_embedding": 8}).with_epochs(1), files, wide)
    (wide / checkpoint.CHECKPOINT).unlink()

    narrower = preset(encoder={"bigram_embedding": 8, "hidden": 8}).with_epochs(1)
    fit(narrower, files, tmp_path / "narrow", teachers=[wide], start=StartingModel.read(wide))
    assert checkpoint.best_network(tmp_path / "narrow").encoder.size == 16

    plain = tmp_path / "plain"
    runs.train(preset().with_epochs(1), files, plain, teachers=[wide])
    assert next(cged.load(plain).diagnose_many(["我昨天去了了学校。"])).checked
    with pytest.raises(CgedError, match="has other vocabularies"):
        fit(preset(), files, tmp_path / "no", teachers=[wide], start=StartingModel.read(trained))


def test_a_stage_that_is_not_taught_ignores_the_teacher(preset, all_files, trained, fit, tmp_path):
    def weights(name, taught, share):
        stages = [tiny.stage(1, taught=taught)]
        student = preset(stages=stages, training={"teacher_share": share})
        fit(student, all_files, tmp_path / name, teachers=[trained])
        return checkpoint.read_tensors(tmp_path / name, "best")["encoder.embedding.weight"]

    untaught = weights("a", False, 1)
    assert torch.equal(untaught, weights("b", False, 0.5))
    assert not torch.equal(untaught, weights("c", True, 1))


def test_teachers_are_averaged_and_alone_label_what_the_data_does_not(preset):
    chosen, cpu = preset(training={"teacher_share": 0.25}), torch.device("cpu")
    networks = [build(chosen), build(chosen)]
    torch.nn.init.normal_(networks[1].tagger.layers.bias)
    batch = [Example(tuple("我去学校")), Example(tuple("他吃饭"), None)]
    task = networks[0].task(batch, ["tagger"]).to(cpu)
    each = [TeacherModels.of_start(network, chosen, cpu) for network in networks]
    both = TeacherModels([one.models[0] for one in each], 0.25).soft_targets(task)
    first, second = (one.soft_targets(task)["tags"] for one in each)
    torch.testing.assert_close(both["tags"], (first + second) / 2)
    assert both["share"].tolist() == [0.25, 1]
