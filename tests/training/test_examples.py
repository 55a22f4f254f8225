import pytest

from cged.annotation import Document, Mistake
from cged.text.sentences import TextSettings
from cged.training.examples import examples


def spans(text, *mistakes, **settings):
    found = examples(Document("", text, mistakes), TextSettings(**settings))
    return [[(s.start, s.end, s.type, *s.suggestions) for s in e.spans] for e in found]


@pytest.mark.parametrize(
    ("text", "mistake", "expected"),
    [
        ("我 2023年去了了。", Mistake(9, 10, "R"), [[(5, 6, "R")]]),
        ("我門去。", Mistake(1, 2, "S", suggestions=("們",)), [[(1, 2, "S", "们")]]),
        ("好。去了。", Mistake(2, 2, "M"), [[], [(0, 0, "M")]]),
        ("我去", Mistake(2, 2, "M"), [[(2, 2, "M")]]),
        ("我去学校", Mistake(2, 4, "M"), [[(2, 2, "M")]]),
        ("我 去", Mistake(1, 2, "R"), [[]]),
    ],
)
def test_mistakes_are_counted_in_tokens(text, mistake, expected):
    assert spans(text, mistake) == expected


def test_a_mistake_inside_a_word_marks_the_word_and_loses_its_answer():
    mistake = Mistake(3, 4, "S", suggestions=("校",))
    assert spans("我去学生。", mistake, tokens="word") == [[(2, 3, "S")]]


def test_every_piece_that_shows_a_mistake_is_taught_it():
    first, second = spans("好" * 60, Mistake(30, 31, "R"), max_tokens=48)
    assert (first, second) == ([(30, 31, "R")], [(6, 7, "R")])
