from hypothesis import given
from hypothesis import strategies as st

from cged.diagnosis.fixes.leads import all_leads
from cged.diagnosis.fixes.proposing import propose
from cged.diagnosis.folder import AnswerBonuses
from tests.diagnosis.fixes.support import KNOWS, fix_of, heard, reading_of


def proposed(text, others, *spans):
    _, fixes = propose(
        all_leads([heard("来家。", {}), heard(text, others, *spans)], KNOWS), KNOWS, AnswerBonuses()
    )
    return [(fix.span.first, fix.span.end, fix.answer, fix.tagged) for fix in fixes]


def test_the_character_head_proposes_marks_that_cover_their_word():
    found = proposed("我门己经来。", {1: ("们", -1), 2: ("已", -1)})
    assert found == [(0, 2, "我们", False), (2, 4, "已经", False)]


def test_an_unlikely_character_is_proposed_only_if_it_sounds_or_looks_alike():
    found = proposed("我门己经来。", {1: ("们", -4), 2: ("已", -4), 4: ("家", -4)})
    assert [answer for _, _, answer, _ in found] == ["我们", "已经"]


def test_the_tagger_and_the_character_head_share_one_fix():
    assert proposed("我门来。", {1: ("们", -1)}, (1, 2, "S", 0.6)) == [(0, 2, "我们", True)]


def test_one_character_of_a_word_is_proposed_only_if_it_sounds_or_looks_alike():
    assert proposed("我门家。", {1: ("来", -1)}) == [(1, 2, "来", False)]
    assert proposed("我来家。", {1: ("们", -1)}) == []


def test_nothing_is_proposed_for_a_number_or_an_unknown_character():
    assert proposed("我3𠮷。", {1: ("们", -1), 2: ("们", -1)}) == []


@given(st.data(), st.text("我们已经", min_size=1, max_size=8), st.text("我们已经", max_size=4))
def test_the_edit_is_what_the_fix_changes(data, text, answer):
    first = data.draw(st.integers(0, len(text)))
    fix = fix_of(reading_of(text), first, data.draw(st.integers(first, len(text))), "S", answer, 0)
    start, removed, added = fix.start, fix.removed, fix.added
    assert text[:start] + added + text[start + len(removed) :] == fix.fixed
    assert not (removed and added) or (removed[0] != added[0] and removed[-1] != added[-1])
