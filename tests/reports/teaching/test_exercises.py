from random import Random

import pytest

from cged.grammar.catalogue import Example, points
from cged.reports.teaching.exercises import BLANK, exercises
from cged.reports.teaching.sentences import from_catalogue, from_reviews
from cged.text.script import is_traditional
from tests.reports.essays import essay, pointed


@pytest.mark.parametrize("traditional", [False, True])
def test_every_exercise_from_the_catalogue_can_be_solved_and_is_not_solved_already(traditional):
    tasks = set()
    for point in points():
        examples = list(from_catalogue(point, traditional=traditional))
        assert examples or point in ("traditional-form", "mixed-script"), point
        assert traditional or not any(is_traditional(example.right) for example in examples)
        for _, task, question, options, example in exercises(point, examples, Random(0)):
            tasks.add(task)
            fix = example.right[example.start : example.end]
            if task == "mend":
                assert question != example.right
            elif task == "choose":
                assert [question.replace(BLANK, o) for o in options].count(example.right) == 1
                assert len(options) > 1
            else:
                assert question.replace(BLANK, fix) == example.right
                assert sorted("".join(options)) == sorted(fix)
                assert "".join(options) != fix
    assert tasks == {"choose", "order", "mend"}


def test_the_pieces_to_order_are_words():
    example = Example.parse("我[在图书馆看书>看书在图书馆]。")
    (exercise,) = exercises("place-before-verb", [example], Random(0))
    assert sorted(exercise.options) == sorted(["在", "图书馆", "看书"])


def test_a_traditional_sentence_has_traditional_wrong_forms():
    examples = list(from_catalogue("liang-measure", traditional=True))
    assert ("我有兩個姐姐。", "我有二個姐姐。") in [(e.right, e.wrong) for e in examples]


def test_a_reviewed_sentence_keeps_one_mistake_and_has_the_others_mended():
    reviewed = pointed(essay("a", "题目\n\n你好。我买了{了|R}{二|S|两}本书。"), "p")
    assert [(e.wrong, e.right) for e in from_reviews([reviewed])["p"]] == [
        ("我买了了两本书。", "我买了两本书。"),
        ("我买了二本书。", "我买了两本书。"),
    ]


@pytest.mark.parametrize(
    "marked_up",
    [
        "我{很|S}买了{二|S|两}本书。",
        "我买了{二|S|两}本{书。他|S|书，他}也买了。",
        "他说：“我买了{二|S|两}本书。”",
        "我买了{二|S|两}本书" + "，也买了别的东西" * 6 + "。",
    ],
    ids=["a mark with no fix", "a mark that runs on", "half a quotation", "too long"],
)
def test_a_sentence_whose_answer_is_in_doubt_is_not_used(marked_up):
    assert not from_reviews([pointed(essay("a", marked_up), "p")])
