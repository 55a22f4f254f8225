import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cged.diagnosis.lexicon.confusions import Confusions
from cged.diagnosis.lexicon.counts import Counts, Trigrams
from cged.diagnosis.model_folder.config import AnswerBonuses
from cged.diagnosis.proposers.tagger.answers import Answers, Question
from cged.text.features import RESERVED, Vocabulary
from cged.training.heads.answer.counting import count_trigrams, write_trigrams

READINGS = {"men": "们门", "guan": "关", "jian": "健键"}
CORRECT = ["我喝茶。", "他喝水。", "我吃饭。", "他吃饭。", "我喝茶。"]
TRIGRAMS = count_trigrams(CORRECT)
UNLIKELY = dict.fromkeys(map(str, range(50)), -1.0)


def answers_of(scores, counts=None):
    bias = np.array([*[0] * len(RESERVED), *scores.values()])
    return Answers(Vocabulary(scores), np.zeros((len(bias), 1)), bias, Confusions(READINGS), counts)


def best(scores, written, before="", after="", counts=None, **bonuses):
    question = Question(np.zeros(1), before, written, after)
    (shortlist,) = answers_of(scores, counts).shortlists([question], 40)
    return list(shortlist.best(AnswerBonuses(**bonuses))[0])


def test_far_less_likely_answers_and_the_written_word_are_left_out():
    assert best({"门": 20, "们": 9, "家": 7, "个": 2}, "门") == ["们", "家"]


def test_the_same_sound_can_win():
    assert best({"家": 9, "们": 8}, "门", same_sound=2) == ["们", "家"]


def test_a_word_of_the_same_sound_is_considered_however_unlikely():
    assert best(UNLIKELY | {"关键": -5}, "关健", same_sound_word=9) == ["关键"]


def test_a_past_replacement_is_considered_however_unlikely():
    counts = Counts(TRIGRAMS, {"吃": {"喝": 9, "not an answer": 1}})
    assert best(UNLIKELY | {"喝": -5}, "吃", counts=counts, past_replacements=5) == ["喝"]


@pytest.mark.parametrize(("after", "first"), [("茶。", "喝"), ("饭。", "吃")])
def test_the_neighbours_decide_between_equal_answers(after, first):
    counts = Counts(TRIGRAMS, {})
    assert best({"吃": 0, "喝": 0}, "", "我", after, counts, fluency=1)[0] == first


@pytest.mark.parametrize("size", [41, 700, 1500])
def test_the_shortlist_holds_the_forty_highest_scores(size):
    scores = {str(score): score for score in np.random.default_rng(0).permutation(size)}
    (shortlist,) = answers_of(scores).shortlists([Question(np.zeros(1), "", "", "")], 40)
    assert sorted(map(int, shortlist.answers)) == list(range(size - 40, size))


def test_a_model_with_no_answers_suggests_nothing():
    assert best({}, "门", counts=Counts(TRIGRAMS, {})) == []


def test_counts_survive_their_file_and_rare_runs_can_be_left_out(tmp_path):
    write_trigrams(tmp_path, TRIGRAMS)
    read = Trigrams.read(tmp_path)
    assert (read.alphabet, *read.keys) == (TRIGRAMS.alphabet, *TRIGRAMS.keys)
    assert read.counts.tolist() == TRIGRAMS.counts.tolist()
    # Seen once: ^他喝, 他喝水, 喝水。, 水。^, ^我吃, 我吃饭, ^他吃 and 他吃饭.
    assert len(TRIGRAMS.keys) - len(count_trigrams(CORRECT, 2).keys) == 8


_WORDS = st.text("我他喝吃茶饭。𠮷", max_size=10)


@given(_WORDS, _WORDS, _WORDS)
def test_fluency_is_the_smoothed_chance_of_each_character_after_its_two(before, answer, after):
    corpus = "^^".join(["", *CORRECT, ""])

    def seen(run):
        return sum(corpus.startswith(run, at) for at in range(len(corpus)))

    text, expected = f"^^{before}"[-2:] + answer + f"{after}^^"[:2], 0.0
    for end in range(2, len(text)):
        chance = (seen(text[end]) + 0.5) / len(corpus)
        for history in (text[end - 1 : end], text[end - 2 : end]):
            novel = 3 + seen(history) ** 0.75
            chance = (seen(history + text[end]) + novel * chance) / (seen(history) + novel)
        expected += np.log(chance)
    found = TRIGRAMS.fluency(TRIGRAMS.around([before], [after]), TRIGRAMS.spellings([answer], 10))
    assert found.tolist() == pytest.approx([expected])


@given(st.lists(st.tuples(_WORDS, _WORDS, _WORDS), min_size=1, max_size=5))
def test_a_shortlist_does_not_depend_on_the_other_questions(spans):
    answers = answers_of({"吃": 0, "喝茶": 1, "我吃饭。": 2}, Counts(TRIGRAMS, {"吃": {"喝茶": 2}}))
    questions = [Question(np.zeros(1), *span) for span in spans]
    (together,) = answers.shortlists(questions, 40)
    for question, among_others in zip(questions, together.singly(), strict=True):
        (alone,) = answers.shortlists([question], 40)
        assert list(alone.answers) == list(among_others.answers)
        assert np.isfinite(alone.features).all()
        np.testing.assert_array_equal(alone.features, among_others.features)
