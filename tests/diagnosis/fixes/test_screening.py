import pytest

import cged
from cged.diagnosis.fixes.screening import suspects
from cged.diagnosis.folder import OperatingPoint
from tests.diagnosis.fixes.support import KNOWS, heard
from tests.diagnosis.frozen import MODEL_V3

POINT = OperatingPoint(sentence_threshold=0.6, helpful_threshold=0.5)


@pytest.mark.parametrize(
    ("probability", "others", "spans", "wrong", "suspect"),
    [
        (0.5, {}, [(0, 1, "R", 0.4)], 0, False),
        (0.6, {}, [], 0, True),
        (0.5, {}, [(0, 1, "R", 0.5)], 0, True),
        (0.5, {1: ("们", -1)}, [], 0, True),
        (0.5, {1: ("们", -3)}, [], 0, False),
        (0.5, {1: ("们", -3)}, [], 0.22, True),
        (0.5, {1: ("家", -1)}, [], 0, False),
        (0.5, {1: ("家", -0.5)}, [], 0, True),
    ],
)
def test_a_sentence_under_its_threshold_needs_a_likely_fix(
    probability, others, spans, wrong, suspect
):
    clean, reading = heard("我来了。", {}), heard("我门来。", others, *spans)
    clean.probability, reading.probability, reading.wrong[1] = 0.1, probability, wrong
    assert suspects([clean, reading], KNOWS, POINT) == [1] * suspect


def test_no_sentence_is_passed_over_when_a_confidence_is_asked_for(monkeypatch):
    monkeypatch.setattr("cged.diagnosis.fixes.marker.suspects", lambda *_: [])
    diagnoser, text = cged.load(MODEL_V3), "我昨天去了了学校。"
    assert not diagnoser.diagnose(text)
    assert diagnoser.diagnose(text, min_confidence=0.1)
    assert diagnoser.diagnose(text, for_correction=True)
