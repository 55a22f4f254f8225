import pytest
from hypothesis import given
from hypothesis import strategies as st

from cged.annotation import Document, Mistake
from cged.datasets.answers import with_answers


def answers(text, correction, *spans):
    unit = Document("1", text, tuple(Mistake(*span) for span in spans), corrections=(correction,))
    return [mistake.suggestions for mistake in with_answers(unit).mistakes]


@pytest.mark.parametrize(
    ("text", "correction", "spans", "expected"),
    [
        ("猫是很胖。", "猫很胖。", [(1, 2, "R")], [""]),
        ("我们参加了博物馆。", "我们参观了博物馆。", [(2, 4, "S")], ["参观"]),
        ("我已经吃饱", "我已经吃饱了", [(5, 5, "M")], ["了"]),
        ("我看书在家。", "我在家看书。", [(1, 5, "W")], ["在家看书"]),
        ("我们参加博物馆。", "我们参观了博物馆。", [(2, 4, "S"), (4, 4, "M")], ["参观", "了"]),
        ("他跑的快，跳的高。", "他跑得快，跳得高。", [(2, 3, "S"), (6, 7, "S")], ["得", "得"]),
        ("我們參加博物館，", "天氣真好。我們參觀博物館。很有趣。", [(2, 4, "S")], ["參觀"]),
    ],
)
def test_answers_are_read_off_the_correction(text, correction, spans, expected):
    assert answers(text, correction, *spans) == [(answer,) for answer in expected]


@pytest.mark.parametrize(
    ("correction", "spans"),
    [
        ("明天会下雨。", [(2, 4, "S")]),
        ("我们参加了博物馆。", [(2, 4, "S")]),
        ("我们参观了博物馆。", [(2, 5, "W")]),
        ("我们参加了博物馆。", [(20, 22, "S")]),
        ("我们都参加了博物馆。", [(2, 4, "M")]),
        ("我们博物馆参观了。", [(2, 4, "S"), (2, 8, "W")]),
    ],
)
def test_doubtful_answers_stay_empty(correction, spans):
    assert answers("我们参加了博物馆。", correction, *spans) == [()] * len(spans)


def test_a_given_answer_is_kept():
    assert answers("他跑的快。", "他跑得快。", (2, 3, "S", None, ("地",))) == [("地",)]


texts = st.text("我了的学校，", max_size=12)
offsets = st.integers(0, 13)


@given(texts, texts, st.lists(st.tuples(offsets, offsets, st.sampled_from("RMSW")), max_size=5))
def test_spans_never_change(text, correction, raw):
    mistakes = tuple(Mistake(min(a, b), max(a, b), kind) for a, b, kind in raw)
    unit = Document("1", text, mistakes, corrections=(correction,))
    for before, after in zip(unit.mistakes, with_answers(unit).mistakes, strict=True):
        assert (before.start, before.end, before.type) == (after.start, after.end, after.type)
        assert all(answer in correction for answer in after.suggestions)
