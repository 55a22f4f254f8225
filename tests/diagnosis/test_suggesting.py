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
