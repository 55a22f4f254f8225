import numpy as np
import pytest

from cged.diagnosis.model_folder.config import Decoder, OperatingPoint, Search
from cged.diagnosis.proposers.tagger.candidates import CandidateFinder
from cged.text.features import Vocabulary
from cged.text.sentences import TextSettings, sentences
from cged.text.tags import LABELS

CHINESE = LABELS["zh"]


def found(text, *wishes, choice="probability", **search):
    """`wishes` give, for each position, the probability of each tag but O."""
    zeros = [0.0] * len(CHINESE)
    decoder = Decoder(kind="crf", choice=choice, start=zeros, transitions=[zeros] * 8, end=zeros)
    rows = [{"O": 1 - sum(wish.values())} | wish for wish in wishes]
    scores = np.log([[[row.get(label, 0) + 1e-9 for label in CHINESE] for row in rows]])
    finder = CandidateFinder(CHINESE, decoder, Vocabulary("我去了"), Search(**search))
    (prediction,) = finder.find(list(sentences(text, TextSettings())), {"emissions": scores})
    return [candidate[:3] for candidate in prediction.apart()]


def test_of_overlapping_spans_the_likeliest_is_kept():
    assert found("我去", {"B-S": 0.3, "B-R": 0.6}, {"B-M": 0.2}, {}) == [(0, 1, "R"), (1, 1, "M")]


def test_a_narrower_search_leaves_out_the_unlikely_spans():
    wishes = {"B-R": 0.6}, {"B-M": 0.05}, {}
    assert found("我去", *wishes) == [(0, 1, "R"), (1, 1, "M")]
    assert found("我去", *wishes, least_span=0.1) == [(0, 1, "R")]


def test_the_best_path_offers_only_its_own_spans():
    assert found("我去", {"B-R": 0.6}, {"B-M": 0.2}, {}, choice="best-path") == [(0, 1, "R")]


@pytest.mark.parametrize(("spans_vote", "expected"), [(False, 0.5), (True, 0.75)])
def test_the_likeliest_span_may_have_a_say_on_the_sentence(spans_vote, expected):
    zeros = [0.0] * len(CHINESE)
    moves = {"start": zeros, "transitions": [zeros] * 8, "end": zeros}
    decoder = Decoder(kind="crf", choice="probability", spans_vote=spans_vote, **moves)
    rows = [{"O": 0.8, "B-S": 0.2}, {"O": 0.1, "B-R": 0.9}, {"O": 1}]
    scores = np.log([[[row.get(label, 1e-9) for label in CHINESE] for row in rows]])
    outputs = {"emissions": scores, "sentence": np.zeros(1)}
    finder = CandidateFinder(CHINESE, decoder, Vocabulary("我去"), Search())
    (prediction,) = finder.find(list(sentences("我去", TextSettings())), outputs)
    assert prediction.probability == pytest.approx(expected)


def test_only_a_missing_word_can_lie_past_the_last_token():
    assert found("我", {}, {"B-R": 0.7, "B-M": 0.2}) == [(1, 1, "M")]


def test_only_one_copy_of_a_doubled_word_is_redundant():
    assert found("了了", {"B-R": 0.4}, {"B-R": 0.6}, {}) == [(1, 2, "R")]
    assert found("去了", {"B-R": 0.4}, {"B-R": 0.6}, {}) == [(0, 1, "R"), (1, 2, "R")]


def test_a_title_is_not_missing_its_first_word():
    assert found("去了。", {"B-M": 0.9}, {}, {}, {}) == [(0, 0, "M")]
    assert found("去了", {"B-M": 0.9}, {}, {}) == []


@pytest.mark.parametrize("text", ["iPad", "2023", "𠮷", "さくら"])
def test_what_the_model_cannot_read_is_not_called_wrong(text):
    assert found(text, {"B-S": 0.5, "B-R": 0.4}, {}) == []


def test_a_type_that_calibration_never_met_is_not_marked_freely():
    point = OperatingPoint(thresholds={"R": 0.4, "S": 0.5})
    assert not point.passes("W", 0.05, 1.0)
    assert point.passes("W", 0.9, 1.0)
