import shutil

import pytest

import cged
from cged.diagnosis.model_folder.config import FORMAT_VERSION
from cged.diagnosis.model_folder.files import drafting
from tests.diagnosis.frozen import ENGLISH_V4, ENGLISH_V5, MODEL, MODEL_V2, MODEL_V3, MODEL_V4


def test_a_model_of_format_version_1_still_diagnoses():
    diagnoser = cged.load(MODEL)
    assert diagnoser.config.format_version == 1
    (mistake,) = diagnoser.diagnose("我昨天去了了学校。")
    assert (mistake.start, mistake.end, mistake.type) == (5, 6, "R")
    assert mistake.confidence == pytest.approx(0.9796, abs=1e-3)


@pytest.mark.parametrize(
    ("folder", "version"), [(MODEL, 1), (MODEL_V2, 2), (MODEL_V3, 3), (MODEL_V4, 4)]
)
def test_a_model_of_each_format_version_still_suggests(folder, version):
    diagnoser = cged.load(folder)
    assert diagnoser.config.format_version == version
    (mistake,) = diagnoser.diagnose("我门昨天去了学校。")
    expected = (0, 2, "我们") if version >= 3 else (1, 2, "们")
    assert (mistake.start, mistake.end, mistake.suggestions[0]) == expected


@pytest.mark.parametrize(
    ("folder", "expected"),
    [(ENGLISH_V4, {4: 0.8599, 27: 0.9801}), (ENGLISH_V5, {15: 0.0213, 27: 0.9987})],
)
def test_an_english_model_of_each_format_version_gives_what_it_gave(folder, expected):
    text = "Dad WALKED, didn't he? Mum walk to the café."
    found = cged.load(folder).diagnose(text, min_confidence=0)
    assert {m.start: m.confidence for m in found} == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("content", [None, b"", b"PK\x03\x04", b'{"a": 3}'])
@pytest.mark.parametrize("name", ["trigrams.npz", "replacements.json"])
def test_missing_or_damaged_counts_are_named(tmp_path, name, content):
    path = shutil.copytree(MODEL_V2, tmp_path / "model") / name
    path.unlink()
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(cged.InputError, match=name):
        cged.load(path.parent)


def test_the_digest_covers_the_suggestions(tmp_path):
    folder = shutil.copytree(MODEL_V2, tmp_path / "model")
    assert cged.load(folder).digest == cged.load(MODEL_V2).digest
    (folder / "replacements.json").write_text("{}")
    assert cged.load(folder).digest != cged.load(MODEL_V2).digest


def test_a_newer_format_is_refused_by_name(changed_model):
    folder = changed_model(format_version=FORMAT_VERSION + 1, labels="of another shape")
    with pytest.raises(cged.InputError, match=rf"config.json.*version {FORMAT_VERSION + 1}.*upgr"):
        cged.load(folder)


def test_keys_from_a_later_release_are_passed_over(changed_model):
    assert cged.load(changed_model(added_later=1)).diagnose("我昨天去了了学校。")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format_version": None}, "not a cged model"),
        ({"labels": ["O"]}, "one score for each label"),
        ({"text": {"language": "fr"}}, "text.language"),
    ],
)
def test_a_bad_config_names_its_fault(changed_model, changes, cause):
    with pytest.raises(cged.InputError, match=cause):
        cged.load(changed_model(**changes))


@pytest.mark.parametrize("content", [None, b"", b"\xff{", b"[]"])
@pytest.mark.parametrize(
    "name", ["config.json", "model.onnx", "vocabularies.json", "answers.npz", "readings.json"]
)
def test_a_missing_or_damaged_file_is_named(changed_model, name, content):
    path = changed_model() / name
    path.unlink()
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(cged.CgedError, match=name):
        cged.load(path.parent).diagnose("我门昨天去了学校。")


@pytest.mark.parametrize("content", ['{"tokens": 3}', '{"answers": []}'])
def test_vocabularies_of_another_shape_are_named(changed_model, content):
    folder = changed_model()
    (folder / "vocabularies.json").write_text(content)
    with pytest.raises(cged.InputError, match=r"vocabularies\.json"):
        cged.load(folder)


def test_an_unknown_model_lists_the_known_ones():
    with pytest.raises(cged.CgedError, match=r"quick is neither a model \(accurate, fast\)"):
        cged.load("quick")


def test_a_draft_replaces_the_model_only_when_whole(tmp_path):
    (tmp_path / "config.json").write_text("old")
    with pytest.raises(KeyboardInterrupt), drafting(tmp_path) as draft:
        (draft / "config.json").write_text("half")
        raise KeyboardInterrupt
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"config.json": "old"}
    with drafting(tmp_path) as draft:
        (draft / "config.json").write_text("new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"config.json": "new"}
