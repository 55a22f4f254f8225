import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cged.grammar.catalogue import points
from cged.grammar.making import own_sentences, slips


def faulty(text):
    return {text[: s.start] + s.written + text[s.end :]: s.point for s in slips(text)}


@pytest.mark.parametrize(
    ("text", "wrong", "point"),
    [
        ("叔叔养了两条鱼。", "叔叔养了二条鱼。", "liang-measure"),
        ("叔叔养了两条鱼。", "叔叔养了两张鱼。", "measure-choice"),
        ("阿姨想跟医生见面。", "阿姨想见面医生。", "separable-object"),
        ("邻居比我胖。", "邻居比我很胖。", "bi-no-hen"),
        ("司机在门口休息。", "司机休息在门口。", "place-before-verb"),
        ("他们走了两个小时。", "他们两个小时走了。", "duration-after-verb"),
    ],
)
def test_slips_in_sentences_that_are_not_examples(text, wrong, point):
    assert text not in own_sentences()
    assert faulty(text)[wrong] == point


def test_no_slip_starts_inside_a_word():
    assert not [slip for slip in slips("这种理想去年就有。") if slip.point == "le-with-modal"]
    assert [slip for slip in slips("这种人想去北京。") if slip.point == "le-with-modal"]


def test_no_slip_gives_a_sentence_known_to_be_correct():
    correct = set(own_sentences())
    assert len(correct) > 1000
    assert [wrong for text in correct for wrong in faulty(text) if wrong in correct] == []


def test_an_example_gives_its_own_slip():
    for point in points().values():
        example = point.examples[0]
        assert example.wrong in faulty(example.right), point.id


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.text("我他在把被比了的很不没两个书去是，。？a\n", max_size=30))
def test_each_slip_changes_the_text_in_its_own_way(text):
    made = slips(text)
    assert len(faulty(text)) == len(made) and text not in faulty(text)
    assert all(0 <= slip.start <= slip.end <= len(text) for slip in made)
