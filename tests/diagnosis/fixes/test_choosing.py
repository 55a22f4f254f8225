import pytest
from hypothesis import given
from hypothesis import strategies as st

from cged.diagnosis.fixes.advice import Advice, Setting
from cged.diagnosis.fixes.choosing import Wanted, choose
from cged.diagnosis.folder import OperatingPoint
from tests.diagnosis.fixes.support import fix_of, reading_of

POINT = OperatingPoint(
    thresholds={"S": 0.2}, helpful_threshold=0.4, sure_threshold=0.6, correcting_threshold=0.3
)
TEXT = "也我想去图书馆看一本很有意思的中文书和报纸。"


def chosen(*fixes, text=TEXT, point=POINT, traditional=False, **wanted):
    reading = reading_of(text)
    marks = choose([fix_of(reading, *fix) for fix in fixes], point, Wanted(**wanted))
    setting = Setting(reading.sentence, text, traditional)
    return sorted((setting.mistake(Advice.of(mark)) for mark in marks), key=lambda m: m.start)


def test_a_mark_is_sure_by_its_chance_of_helping_not_by_its_confidence():
    found = chosen(
        (3, 4, "S", "到", 0.3, 0.9), (7, 8, "S", "读", 0.7, 0.1), (18, 19, "R", "", 0.3, 0.1)
    )
    assert [(mark.start, mark.sure) for mark in found] == [(3, False), (7, True)]


@pytest.mark.parametrize(("confidence", "sure"), [(0.49, False), (0.5, True)])
def test_without_a_weigher_a_confidence_of_a_half_is_sure(confidence, sure):
    point = OperatingPoint(thresholds={"S": 0.2})
    assert [m.sure for m in chosen((3, 4, "S", "到", None, confidence), point=point)] == [sure]


@pytest.mark.parametrize(
    ("other", "sure"),
    [
        ((2, 2, "M", "也", 0.45), [False, False]),
        ((2, 2, "M", "也", 0.7), [True, True]),
        ((1, 2, "S", "你", 0.45), [False, False]),
        ((2, 2, "M", "很", 0.45), [True, False]),
        ((19, 19, "M", "也", 0.45), [True, False]),
    ],
)
def test_half_a_fix_is_never_sure_alone(other, sure):
    assert [mark.sure for mark in chosen((0, 1, "R", "", 0.9), other)] == sure


def test_only_a_runner_up_that_is_likely_too_may_reach_a_copy():
    fixes = [
        (7, 8, "S", a, helps) for a, helps in (("借", 0.2), ("读", 0.8), ("吃", 0.01), ("找", 0.55))
    ]
    (mark,) = chosen(*fixes)
    assert (mark.suggestions, mark.likely_suggestions) == (("读", "找", "借"), 2)


def test_two_ways_to_the_same_sentence_are_one_mark():
    found = chosen((1, 3, "R", "", 0.7), (4, 6, "R", "", 0.8), text="我了好了了好。")
    assert len(found) == 2
    assert len(chosen((1, 2, "R", "", 0.7), (3, 4, "R", "", 0.8), text="我了了了好。")) == 1


def test_correcting_has_a_threshold_of_its_own():
    fixes = (3, 4, "S", "到", 0.2, 0.9), (7, 8, "S", "读", 0.35, 0.1)
    assert [(m.start, m.sure) for m in chosen(*fixes, for_correction=True)] == [(7, False)]


def test_a_character_that_the_fix_leaves_keeps_the_writers_form():
    (mark,) = chosen((2, 4, "S", "台湾", 0.9), text="我們台彎很熱。", traditional=True)
    assert mark.suggestions == ("台灣",)


SHARE = st.floats(0, 1)


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(1, 3), SHARE, SHARE)), SHARE, SHARE)
def test_raising_the_confidence_hides_only_the_marks_below_it(spans, one, other):
    fixes = [(first, first + size, "S", "好", *chances) for first, size, *chances in spans]
    low, high = sorted((one, other))
    shown = chosen(*fixes, min_confidence=low)
    assert chosen(*fixes, min_confidence=high) == [m for m in shown if m.confidence >= high]
    assert all(mark in shown for mark in chosen(*fixes) if mark.confidence >= low)
