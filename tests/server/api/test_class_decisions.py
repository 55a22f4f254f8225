import pytest

from tests.server.support import Teacher


@pytest.fixture
def essays(teacher):
    texts = ("阿卜杜拉买了一个书。", "我吃了了饭，借了一个书。", "他有一个书架。")
    return [teacher.paste(text, name) for text, name in zip(texts, "甲乙丙", strict=True)]


def send(teacher, marks, **more):
    body = {"marks": marks, "new_revision": "one", **more}
    return teacher.call("POST", f"{teacher.path}/decisions", json=body)


def test_the_sure_marks_are_accepted_at_once_and_taken_back(teacher, essays):
    sure = teacher.call("GET", f"{teacher.path}/sure-marks")
    assert send(teacher, sure) == send(teacher, sure) == {"decided": 4, "left": 0}
    assert list(map(teacher.decisions, essays)) == [["open", "本"], ["", "本"], ["本"]]
    send(teacher, [{**mark, "revision": "one"} for mark in sure], status="open", new_revision="two")
    assert [essay["undecided"] for essay in teacher.essays()] == [2, 2, 1]


def test_what_was_decided_or_deleted_meanwhile_is_left_alone(teacher, essays):
    sure = teacher.call("GET", f"{teacher.path}/sure-marks")
    teacher.decide(essays[1], 0, "dismissed")
    teacher.call("DELETE", f"/api/essays/{essays[2]}")
    assert send(Teacher(teacher.client, "Week 4"), sure) == {"decided": 0, "left": 4}
    assert send(teacher, sure) == {"decided": 2, "left": 2}
    assert teacher.decisions(essays[1]) == ["dismissed", "本"]


@pytest.mark.parametrize(("correction", "advised"), [("本", [True, True]), ("册", [True, False])])
def test_the_same_mark_takes_her_correction_but_only_its_like_is_advised(
    teacher, essays, correction, advised
):
    Teacher(teacher.client, "Week 4").paste()
    teacher.decide(essays[0], 1, "accepted", correction)
    alike = teacher.call("GET", f"/api/essays/{essays[0]}/marks/1/alike")
    assert [mark["advised"] for mark in alike] == advised
    send(teacher, alike)
    assert list(map(teacher.decisions, essays[1:])) == [["open", correction], [correction]]
