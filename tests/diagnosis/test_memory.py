"""Memory on inputs that no learner writes."""

import random
import tracemalloc
from dataclasses import replace

import pytest

import cged
from cged.diagnosis import diagnoser, pipeline, streaming
from cged.diagnosis.proposers.tagger.proposing import Tagger
from tests.diagnosis.frozen import MODEL_V3

NONSENSE = "".join(random.Random(0).choices("我门们了去学校昨天", k=4000))


@pytest.fixture(scope="module")
def tiny():
    return cged.load(MODEL_V3, threads=1)


def peak(work, *arguments):
    tracemalloc.start()
    try:
        work(*arguments)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_window_of_nonsense_is_reranked_in_portions_that_change_no_mark(tiny, monkeypatch):
    sizes, propose = [], Tagger.propose

    def watched(tagger, predictions):
        sizes.append(sum(len(each.candidates) for each in predictions[:-1]))
        return propose(tagger, predictions)

    whole = tiny.diagnose(NONSENSE, min_confidence=0)
    monkeypatch.setattr(Tagger, "propose", watched)
    monkeypatch.setattr(pipeline, "_SPANS_AT_ONCE", 50)
    found = tiny.diagnose(NONSENSE, min_confidence=0)
    assert max(sizes) < 50 < len(whole)
    assert [replace(m, confidence=0, chance=0) for m in found] == [
        replace(m, confidence=0, chance=0) for m in whole
    ]
    assert [m.confidence for m in found] == pytest.approx([m.confidence for m in whole], abs=1e-4)


def test_one_long_line_takes_under_fifty_bytes_a_character(tiny, monkeypatch):
    monkeypatch.setattr(streaming, "_WINDOW_TOKENS", 1024)
    monkeypatch.setattr(diagnoser, "_LONGEST_STRETCH", 1024)
    line = "他上午看了电影，妈妈今天买了苹果。" * 1200
    tiny.diagnose(line[:34])
    assert peak(tiny.diagnose, line) < 50 * len(line)
