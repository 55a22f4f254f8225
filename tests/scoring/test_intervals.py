from math import comb, sqrt

import pytest

from cged.annotation import Document, Mistake
from cged.scoring.intervals import Interval, intervals, paired_test, pooled
from cged.scoring.scores import score


def marking(marked, units=400):
    gold = [Document(str(number), None) for number in range(units)]
    found = [Document(u.id, None, (Mistake(0, 1, "S"),) * (int(u.id) in marked)) for u in gold]
    return score(gold, found)


def test_the_interval_of_a_share_is_the_textbook_one():
    interval = intervals(marking(range(100)))["fpr"]
    margin = 1.96 * sqrt(0.25 * 0.75 / 400)
    assert (interval.low, interval.high) == pytest.approx((0.25 - margin, 0.25 + margin), abs=0.006)


def test_the_paired_test_of_a_share_is_the_exact_sign_test():
    result = paired_test(marking(range(100)), marking(range(3, 109)))["fpr"]
    assert result.difference == pytest.approx(6 / 400)
    assert result.p_value == pytest.approx(
        2 * sum(comb(12, k) for k in range(4)) / 2**12, abs=0.015
    )
    assert -0.01 < result.interval.low < result.difference < result.interval.high < 0.04


def test_a_system_does_not_differ_from_itself():
    for result in paired_test(marking({1, 2}), marking({1, 2})).values():
        assert (result.difference, result.interval, result.p_value) == (0, Interval(0, 0), 1)


def test_differences_are_those_of_the_scores():
    text = "a b c"
    marks = [Mistake(start, start + 1, "E") for start in (0, 2, 4)]
    gold = [Document("1", text, marks[:2])]
    first, second = (score(gold, [Document("1", text, found)]) for found in (marks, marks[:1]))
    difference = paired_test(first, second)["token"].difference
    assert difference == pytest.approx(second.token.f05 - first.token.f05)


def test_the_order_of_units_changes_nothing():
    scores = marking(range(50))
    assert intervals(type(scores)(dict(reversed(scores.units.items())))) == intervals(scores)


def test_no_units_give_empty_intervals():
    assert intervals(score([], []))["position"] == Interval(0, 0)


def test_seeds_pool_by_unit():
    both = pooled([marking(range(100)), marking(range(200))])
    assert (len(both.units), both.fpr) == (400, 0.375)
