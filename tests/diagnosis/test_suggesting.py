import numpy as np

from cged.diagnosis.folder import AnswerBonuses
from cged.diagnosis.suggesting import Answers
from cged.text.features import Vocabulary

ANSWERS = Answers(Vocabulary([]), np.zeros((4, 1)), np.zeros(4), {"men": "们门"})


def test_far_less_likely_answers_and_the_written_word_are_left_out():
    shortlist = [("门", 20.0), ("们", 9.0), ("家", 7.0), ("个", 2.0)]
    assert ANSWERS.ranked("门", shortlist, AnswerBonuses()) == ["们", "家"]


def test_the_same_sound_can_win():
    shortlist = [("家", 9.0), ("们", 8.0)]
    assert ANSWERS.ranked("门", shortlist, AnswerBonuses(same_sound=2)) == ["们", "家"]


def test_a_word_of_the_same_sound_is_considered_however_unlikely():
    words = Vocabulary([*map(str, range(50)), "关键"])
    bias = np.array([0.0] * 54 + [-5.0])
    answers = Answers(words, np.zeros((55, 1)), bias, {"guan": "关", "jian": "健键"})
    (shortlist,) = answers.shortlists([np.zeros(1)], ["关健"])
    assert answers.ranked("关健", shortlist, AnswerBonuses(same_sound_word=9)) == ["关键"]
