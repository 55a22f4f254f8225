import json
import shutil
from dataclasses import replace
from itertools import count, islice

import pytest

import cged
from cged.diagnosis import diagnoser, spreading
from cged.diagnosis.streaming import Stream
from tests.diagnosis.frozen import MODEL_V4
from tests.diagnosis.test_processes import until
from tests.training.tiny import UNITS

TEXTS = [*(unit.text for unit in UNITS[:120]), "", "No Chinese.", "他說：“我門去了了學校。"]


def without_numbers(documents):
    return [[replace(m, confidence=0, chance=0) for m in each.mistakes] for each in documents]


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(spreading, "_PORTION", 100)
    monkeypatch.setattr(spreading, "_FIRST_PORTION", 1)
    monkeypatch.setattr(spreading, "_WORTH_PROCESSES", 200)


@pytest.mark.parametrize("choices", [{}, {"min_confidence": 0, "ignore": ["我门"]}])
def test_another_process_gives_the_same_marks(eager, monkeypatch, choices):
    expected = list(cged.load(MODEL_V4, threads=1).diagnose_many(TEXTS, **choices))
    shared, here, portion = cged.load(MODEL_V4, threads=2), [], Stream.portion
    list(shared.diagnose_many(TEXTS))
    until(lambda: shared._for_corpora._processes._idle)
    monkeypatch.setattr(
        Stream, "portion", lambda s, *given: here.extend(given[0]) or portion(s, *given)
    )
    found = list(shared.diagnose_many(TEXTS, **choices))
    shared.forget()
    assert len(here) < len(TEXTS) - 1
    assert [each.text for each in found] == TEXTS
    assert without_numbers(found) == without_numbers(expected)
    ours, theirs = (
        [m.confidence for each in side for m in each.mistakes] for side in (found, expected)
    )
    assert len(ours) > 50
    assert ours == pytest.approx(theirs, abs=1e-4)


def test_a_model_that_was_replaced_on_disk_is_not_mixed_in(tmp_path):
    folder = shutil.copytree(MODEL_V4, tmp_path / "model")
    loaded = cged.load(folder).config
    config = json.loads((folder / "config.json").read_bytes())
    (folder / "config.json").write_text(json.dumps(config | {"made_by": {"seed": 2}}))
    with pytest.raises(cged.InputError, match="has changed"):
        spreading._set_up(folder, loaded)


@pytest.mark.parametrize("threads", [1, 2, 8])
def test_at_most_1024_texts_are_read_ahead(threads):
    numbers = count()
    found = cged.load(MODEL_V4, threads=threads).diagnose_many("好" for _ in numbers)
    assert len(list(islice(found, 1))) == 1
    assert next(numbers) <= 1024


@pytest.mark.parametrize("threads", [1, 2])
def test_a_long_text_has_the_same_marks_in_stretches(monkeypatch, threads):
    texts, model = (
        ["".join(TEXTS[:60]), "我门去了了。", "".join(TEXTS[60:90])],
        cged.load(MODEL_V4, threads=threads),
    )
    whole = without_numbers(model.diagnose_many(texts))
    monkeypatch.setattr(diagnoser, "_LONGEST_STRETCH", 70)
    assert without_numbers(model.diagnose_many(texts)) == whole
    assert len(whole[0]) > 30
