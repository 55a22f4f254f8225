from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cged.annotation import Document, collide, corrected
from cged.datasets import catalogue
from cged.datasets.align import LONGEST_TEXT, align, align_document
from cged.scoring.scores import score

PIECES = [
    "我",
    "了",
    "的",
    "学校",
    "学习",
    "喜欢",
    "很",
    "在",
    "，",
    "。",
    " ",
    "A",
    "3",
    "😀",
    "\n",
]
texts = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


def spans(text, mistakes):
    return [(m.type, m.start, text[m.start : m.end], *m.suggestions) for m in mistakes]


def pair(text, *corrections):
    return align_document(Document("1", text, checked=False, corrections=corrections))


@pytest.mark.parametrize(
    ("text", "correction", "expected"),
    [
        ("我的猫是很胖。", "我的猫很胖。", [("R", 3, "是", "")]),
        ("这是我买自行车。", "这是我买的自行车。", [("M", 4, "", "的")]),
        ("我已经吃饱", "我已经吃饱了", [("M", 5, "", "了")]),
        ("他跑的很快。", "他跑得很快。", [("S", 2, "的", "得")]),
        ("我们参加了博物馆。", "我们参观了博物馆。", [("S", 2, "参加", "参观")]),
        ("谢谢你的帮。", "谢谢你的帮助。", [("S", 4, "帮", "帮助")]),
        ("我看书在图书馆。", "我在图书馆看书。", [("W", 1, "看书在图书馆", "在图书馆看书")]),
        ("也他带一个伞。", "他也带一把伞。", [("W", 0, "也他", "他也"), ("S", 4, "个", "把")]),
        ("我們參加了博物館。", "我們參觀了博物館。", [("S", 2, "參加", "參觀")]),
        ("我們喜歡熊貓。", "我们喜欢熊猫。", []),
    ],
)
def test_spans_are_cut_as_annotators_cut_them(text, correction, expected):
    assert spans(text, align(text, correction)) == expected


@settings(max_examples=300)
@given(texts, texts)
def test_suggestions_give_the_correction(text, correction):
    mistakes = align(text, correction)
    assert corrected(text, mistakes) == correction
    assert not any(collide(*two) for two in combinations(mistakes, 2))
    for kind, _, old, new in spans(text, mistakes):
        assert old != new
        assert (kind == "M", kind == "R") == (not old, not new)
        if kind == "W":
            assert sorted(filter(str.isalnum, old)) == sorted(filter(str.isalnum, new))


def test_the_closest_usable_correction_is_taken():
    unit = pair("我的猫是很胖。", "我家的小猫非常胖。", "我的猫是很胖。棒", "我的猫很胖。")
    assert unit.corrections == ("我的猫很胖。",)
    assert unit.checked
    assert spans(unit.text, unit.mistakes) == [("R", 3, "是", "")]


@pytest.mark.parametrize("corrections", [(), ("你好，小猫。",), ("你好, 小貓!",)])
def test_correct_sentences_and_punctuation_give_no_mistakes(corrections):
    unit = pair("你好，小猫。", *corrections)
    assert (unit.mistakes, unit.checked) == ((), True)


def test_punctuation_is_left_out_beside_a_real_mistake():
    unit = pair("他跑的很快,我追不上.", "他跑得很快，我追不上。")
    assert spans(unit.text, unit.mistakes) == [("S", 2, "的", "得")]


@pytest.mark.parametrize(
    "correction",
    [
        "我的猫是很胖。我的猫很胖。",
        "我的猫很胖。加油！",
        "我的猫很胖（去掉是）。",
        "我的猫很胖/肥。",
        "这只宠物该减肥了。",
        "？",
    ],
)
def test_junk_corrections_are_refused(correction):
    assert pair("我的猫是很胖。", correction) is None


def test_an_overlong_text_is_refused():
    assert pair("猫" * (LONGEST_TEXT + 1), "猫" * LONGEST_TEXT) is None


def test_agreement_with_annotators_on_units_that_were_not_fitted(corpora):
    gold = [unit for unit in catalogue.load("hsk2018-train", corpora) if unit.corrections]
    found = [replace(unit, mistakes=align(unit.text, unit.corrections[0])) for unit in gold]
    assert score(gold, found).position.f1 > 0.82
