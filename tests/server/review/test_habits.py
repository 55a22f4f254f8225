import io

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cged.server.review.places import Place, neighbours
from tests.server.support import Teacher, connect, serving

BOOK = "我买了一个书。"
GLAD = "今天他很高心，因为放假。"


def pasted(teacher, text, names):
    return [teacher.paste(f"{text}我是{name}。", name) for name in names]


def waiting(teacher):
    return [essay["undecided"] for essay in teacher.essays()]


def habits(teacher):
    return teacher.call("GET", "/api/habits")


def mend(teacher, *essays):
    for essay in essays:
        teacher.add_mark(essay, 5, 6, "兴")


def test_a_mark_dismissed_twice_goes_from_waiting_and_later_essays_until_one_is_undone(teacher):
    first, second, _ = pasted(teacher, BOOK, "甲乙丙")
    teacher.paste("我买了一个书架。", "丁")
    teacher.decide(first, 0, "dismissed")
    assert waiting(teacher) == [0, 1, 1, 1]
    teacher.decide(second, 0, "dismissed")
    assert waiting(teacher) == [0, 0, 0, 1]
    later = Teacher(teacher.client, "Week 4")
    later.paste("昨天他也借了一个书。")
    assert not list(docx.Document(io.BytesIO(later.download("word-copies").content)).comments)
    teacher.decide(second, 0, "open")
    assert (waiting(teacher), waiting(later)) == ([0, 1, 1, 1], [1])


@pytest.mark.parametrize("correction", ["本", "些", "册", None])
def test_a_mark_that_was_ever_accepted_is_never_silenced(teacher, correction):
    accepted, *dismissed, _ = pasted(teacher, BOOK, "甲乙丙丁")
    teacher.decide(accepted, 0, "accepted", correction)
    teacher.call("DELETE", "/api/habits")
    for essay in dismissed:
        teacher.decide(essay, 0, "dismissed")
    assert (waiting(teacher)[-1], habits(teacher)) == (1, [])


def test_two_versions_of_one_essay_count_once(teacher):
    old = teacher.paste(BOOK)
    teacher.decide(old, 0, "dismissed")
    new = teacher.answer(teacher.paste(BOOK + "很好看。"), "version")["id"]
    for status in ("open", "dismissed"):
        teacher.decide(new, 0, status)
    assert habits(teacher) == []


def test_a_correction_added_twice_is_proposed_but_reaches_no_student_unread(teacher):
    first, second, finished = pasted(teacher, GLAD, "甲乙丙")
    teacher.finish(finished)
    later = Teacher(teacher.client, "Week 4")
    essay = later.paste("😀我也很高心，他很高心地走了。")
    mend(teacher, first)
    assert waiting(later) == [0]
    mend(teacher, second)
    (mark,) = later.essay(essay)["marks"]
    assert (mark["flag"]["start"], mark["flag"]["suggestions"], mark["proposed"]) == (
        5,
        ["兴"],
        True,
    )
    assert waiting(teacher) == [0, 0, 0]
    assert teacher.essay(finished)["reviewed"]
    for wishes in ({}, {"min_confidence": 0.5}):
        assert "兴" not in later.download("page-copies", **wishes).text
    later.decide(essay, mark["id"], "accepted", "兴")
    teacher.call("DELETE", "/api/habits")
    assert later.essay(essay)["corrected"] == "😀我也很高兴，他很高心地走了。"


def test_a_proposal_that_is_accepted_replaces_the_models_mark(teacher):
    *typed, third = pasted(teacher, BOOK, "甲乙丙")
    for essay in typed:
        teacher.decide(essay, 0, "accepted", "册")
    _, proposal = teacher.essay(third)["marks"]
    answer = teacher.decide(third, proposal["id"], "accepted", "册")
    assert (answer["undecided"], answer["corrected"][:7]) == (0, "我买了一册书。")


def test_a_proposal_stops_once_dismissed_as_often_as_it_was_added(teacher):
    essays = pasted(teacher, GLAD, "甲乙丙丁戊")
    mend(teacher, *essays[:2])
    for essay, left in ((essays[2], 2), (essays[3], 0)):
        teacher.decide(essay, teacher.essay(essay)["marks"][0]["id"], "dismissed")
        assert sum(waiting(teacher)) == left


def test_one_habit_is_forgotten_for_good_and_the_decisions_stay(teacher):
    essays = pasted(teacher, GLAD + BOOK, "甲乙丙")
    mend(teacher, *essays[:2])
    for essay in essays[:2]:
        teacher.decide(essay, 0, "dismissed")
    silenced, proposed = habits(teacher)
    assert list(silenced.values()) == ["一", "个", "本", "书", "silence", 2]
    teacher.call("POST", "/api/habits/forget", json=silenced)
    for essay in essays[:2]:
        teacher.finish(essay)
    assert (habits(teacher), waiting(teacher)) == ([proposed], [0, 0, 2])
    assert teacher.decisions(essays[0]) == ["dismissed", "兴"]


def test_forgetting_reopens_no_finished_essay(teacher):
    *dismissed, finished, _ = pasted(teacher, BOOK, "甲乙丙丁")
    for essay in dismissed:
        teacher.decide(essay, 0, "dismissed")
    teacher.finish(finished)
    teacher.call("DELETE", "/api/habits")
    assert (teacher.essay(finished)["reviewed"], waiting(teacher)) == (True, [0, 0, 0, 1])


@pytest.mark.parametrize("what", ["everything", "assignment"])
def test_what_was_learnt_is_erased_from_the_file_with_its_essays(tmp_path, what):
    with serving(tmp_path) as address, connect(address) as client:
        teacher = Teacher(client)
        mend(teacher, *pasted(teacher, GLAD, "甲乙"))
        assert habits(teacher)
        client.delete("/api/everything" if what == "everything" else teacher.path)
        assert habits(teacher) == []
    assert "兴".encode() not in (tmp_path / "reviews.sqlite").read_bytes()


@given(st.text("我们很高兴了，。 \nab😀", max_size=12), st.data())
def test_a_place_is_found_where_it_was_taken_from(text, data):
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, len(text)))
    before, after = neighbours(text, start, end)
    place = Place(before, text[start:end], "改", after)
    assert start in place.starts_in(text) or not before + place.written + after
