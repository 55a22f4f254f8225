import pytest
from hypothesis import given
from hypothesis import strategies as st

from cged.annotation import Mistake
from cged.server.review.carrying import carry_decisions
from cged.server.review.essay import Essay
from cged.server.review.marks import Decision
from tests.fake_diagnoser import FakeDiagnoser


def diagnosed(text):
    return Essay.from_document(next(FakeDiagnoser().diagnose_many([text])))


@pytest.mark.parametrize(
    ("new_text", "expected"),
    [
        ("题目\n他很高心，我买了一个书。", "题目\n他很高兴，我买了一册书。"),
        ("他很高兴，我买了一本书。", "他很高兴，我买了一本书。"),
        ("他很高心，我卖了一个书。", "他很高兴，我卖了一册书。"),
        ("他很高心情也好，我买了一个包。", "他很高心情也好，我买了一个包。"),
        ("我买了一个书。\n他很高心，", "我买了一册书。\n他很高兴，"),
    ],
    ids=["shifted", "mended", "raised again", "other words", "reordered"],
)
def test_only_decisions_that_still_apply_are_carried(new_text, expected):
    old, new = diagnosed("他很高心，我买了一个书。"), diagnosed(new_text)
    old.decide(0, Decision(status="accepted", correction="册"))
    old.add(Mistake(3, 4, "S"), Decision(status="accepted", correction="兴"))
    old.finish(True)
    carry_decisions(old, new)
    assert (new.corrected_text, new.finished) == (expected, False)


def test_the_same_text_stays_finished_and_its_own_decisions_stand():
    old, new = diagnosed("吃了了"), diagnosed("吃了了")
    old.decide(0, Decision(status="dismissed"))
    old.finish(True)
    new.decide(0, Decision(status="accepted", correction="过"))
    carry_decisions(old, new)
    assert (new.corrected_text, new.reviewed) == ("吃了过", True)


TEXTS = st.text("我你好😀，。\n", max_size=14).map("他{}".format)


@given(TEXTS, TEXTS, st.data())
def test_a_carried_mark_covers_the_same_characters(old_text, more, data):
    start = data.draw(st.integers(0, len(old_text)))
    end = data.draw(st.integers(start, len(old_text)))
    cut = data.draw(st.integers(0, len(old_text)))
    old, new = diagnosed(old_text), diagnosed(old_text[:cut] + more + old_text[cut:])
    old.add(
        Mistake(start, end, "M" if start == end else "S"),
        Decision(status="accepted", correction="改"),
    )
    carry_decisions(old, new)
    for mark in new.marks:
        assert 0 <= mark.flag.start <= mark.flag.end <= len(new.text)
        assert new.text[mark.flag.start : mark.flag.end] == old_text[start:end]
