import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cged.scoring.edits.alignment import alignments


def applied(text, edits):
    for start, end, new, _ in reversed(edits):
        text = text[:start] + new + text[end:]
    return text


@pytest.mark.parametrize(
    ("text", "correction", "edits"),
    [
        ("我去了了学校", "我去了学校", [(2, 3, "", "R")]),
        ("我朋友来了", "我的朋友来了", [(1, 1, "的", "M")]),
        ("我们参加了博物馆", "我们参观了博物馆", [(3, 4, "观", "S")]),
        ("他很可能来", "他一定会来", [(1, 4, "一定会", "S")]),
        ("我看书在图书馆。", "我在图书馆看书。", [(1, 7, "在图书馆看书", "W")]),
        ("我欢喜你", "我喜欢你", [(1, 3, "喜欢", "W")]),
        ("音乐对我的朋友", "朋友对我的音乐", [(0, 7, "朋友对我的音乐", "W")]),
        ("他，回来了我走", "他回来了，我走", [(1, 2, "", "R"), (5, 5, "，", "M")]),
        ("让我高兴", "[缺失成分]让我很高兴", [(0, 0, "[缺失成分]", "M"), (2, 2, "很", "M")]),
        ("你好", "", [(0, 2, "", "R")]),
        ("你好", "你好", []),
    ],
)
def test_edits_are_cut_as_cherrant_cuts_them(text, correction, edits):
    assert alignments(text, correction) == [tuple(edits)]


def test_equally_cheap_alignments_are_all_given():
    assert alignments("他，来了我走", "他来了，我走") == [
        ((1, 4, "来了，", "W"),),
        ((1, 2, "", "R"), (4, 4, "，", "M")),
    ]


texts = st.text("我你他了的，。😀", max_size=14)


@given(texts, texts)
def test_every_alignment_gives_the_correction(text, correction):
    found = alignments(text, correction)
    assert found
    assert {applied(text, edits) for edits in found} == {correction}


def test_a_long_text_is_aligned_in_pieces():
    rng = random.Random(0)
    text = "".join(chr(0x4E00 + rng.randrange(3000)) for _ in range(20_000))
    edits = tuple((at, at + 1, "〇", "S") for at in range(10, len(text), 40))
    assert alignments(text, applied(text, edits)) == [edits]
    assert alignments(text, "〇" * 9000) == [((0, len(text), "〇" * 9000, "S"),)]
