from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from cged.annotation import Mistake
from cged.text.tags import LABELS, may_follow, to_tags


def named(spans, count, language="zh"):
    return [LABELS[language][tag] for tag in to_tags(spans, count, LABELS[language])]


def test_a_missing_word_tags_the_token_after_it_or_the_last_gap():
    spans = [Mistake(0, 2, "R"), Mistake(2, 2, "M"), Mistake(4, 4, "M")]
    assert named(spans, 4) == ["B-R", "I-R", "B-M", "O", "B-M"]


def test_the_shorter_of_two_overlapping_spans_wins():
    assert named([Mistake(0, 3, "W"), Mistake(1, 2, "S")], 3) == ["O", "B-S", "O", "O"]


def test_english_marks_each_token():
    assert named([Mistake(0, 2, "E")], 2, "en") == ["B-E", "B-E", "O"]


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(1, 3), st.sampled_from("RMSW"))))
def test_tags_are_always_a_legal_sequence(triples):
    spans = [Mistake(at, at + size * (kind != "M"), kind) for at, size, kind in triples]
    tags = named(spans, 8)
    assert len(tags) == 9
    assert all(may_follow(*pair) for pair in pairwise(["O", *tags]))
