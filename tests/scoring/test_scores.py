import pytest
from hypothesis import given
from hypothesis import strategies as st

from cged.annotation import Document, Mistake
from cged.errors import CgedError
from cged.formats.cged_lines import parse_verdicts
from cged.scoring.counts import Counts
from cged.scoring.scores import score


def verdicts(lines):
    return list(parse_verdicts(lines.split("|"), "test"))


def test_each_level_compares_its_own_sets():
    gold = verdicts("a,1,2,S,甲,乙|a,4,4,S|a,6,6,M,丙|b,correct|c,correct|d,1,1,R")
    found = verdicts("a,1,2,S,乙,丁|a,5,5,M,丙|a,7,8,W|b,1,1,R|c,correct|d,correct")
    scores = score(gold, found)
    assert scores.detection == Counts(1, 2, 2)
    assert scores.identification == Counts(2, 4, 3)
    assert scores.position == Counts(1, 4, 4)
    assert scores.correction == Counts(1, 3, 3)
    assert scores.by_type["S"] == Counts(1, 1, 2)
    assert scores.fpr == 0.5
    assert scores.accuracy("position") == 2 / 6
    assert scores.composite == pytest.approx((1 / 2 + 4 / 7 + 1 / 4 + 1 / 3 - 1 / 2) / 4)
    assert score(gold, found, top=1).correction == Counts(1, 2, 3)


def test_unanswered_units_count_as_flagged_and_unknown_ones_as_predicted():
    scores = score(verdicts("a,correct|b,correct|c,"), verdicts("b,|c,1,1,R|z,1,1,R"))
    assert (scores.fpr, scores.position) == (1.0, Counts(0, 2, 0))
    assert (scores.missing, scores.unknown) == (("a", "b"), ("z",))


def test_no_predictions_score_zero():
    position = score(verdicts("a,1,1,R"), []).position
    assert (position.precision, position.recall, position.f1) == (0, 0, 0)


def test_rule_findings_are_not_scored():
    rule = Mistake(1, 2, "S", 1.0, ("，",), "ascii-punctuation")
    assert score([Document("a", "好,好")], [Document("a", "好,好", (rule,))]).fpr == 0


def test_repeats_are_pooled_unless_their_texts_differ():
    gold = verdicts("a,1,1,R|a,2,2,R")
    assert score(gold, verdicts("a,1,1,R") + verdicts("a,2,2,R") * 2).position == Counts(2, 2, 2)
    with pytest.raises(CgedError, match="two different texts in the gold"):
        score([Document("a", "甲"), Document("a", "乙")], [])


def test_english_counts_tokens_whatever_the_spans():
    text = "She like the owl ."
    gold = [Document("1", text, (Mistake(4, 8, "E"), Mistake(13, 16, "E")))]
    spans = [(4, 6), (6, 12), (16, 16)]
    scores = score(gold, [Document("1", text, [Mistake(*span, "E") for span in spans])])
    assert (scores.language, scores.token) == ("en", Counts(1, 3, 2))
    assert scores.token.f05 == pytest.approx(1.25 * (1 / 3 * 1 / 2) / (0.25 / 3 + 1 / 2))


rows = st.sets(st.tuples(st.sampled_from("abc"), st.integers(1, 3), st.sampled_from("RMSW")))


@given(rows, rows)
def test_sums_over_units_equal_sets_over_the_corpus(gold, found):
    scores = score(
        *(verdicts("|".join(f"{u},{s},{s},{t}" for u, s, t in x)) for x in (gold, found))
    )
    for level, key in ("detection", [0]), ("identification", [0, 2]), ("position", [0, 1, 2]):
        right, guess = ({tuple(row[i] for i in key) for row in side} for side in (gold, found))
        assert scores.counts(level) == Counts(len(right & guess), len(guess), len(right))
