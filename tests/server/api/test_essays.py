from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.support import CORRECTED, ESSAY, Teacher


def test_only_accepted_corrections_are_applied(teacher):
    essay = teacher.paste()
    assert teacher.essay(essay)["corrected"] == ESSAY
    teacher.decide(essay, 0, "dismissed")
    answer = teacher.decide(essay, 2, "accepted", "册")
    assert (answer["corrected"], answer["undecided"]) == (ESSAY.replace("个", "册"), 2)
    teacher.accept_all(essay)
    assert teacher.essay(essay)["corrected"] == CORRECTED


@pytest.mark.parametrize(
    ("text", "correction", "kind"),
    [
        ("吃了了", "过", "S"),
        ("吃了了", None, "R"),
        ("一个书", "", "R"),
        ("在见", "再", "wrong-character"),
        ("在见", "回头", "S"),
    ],
)
def test_the_kind_follows_the_correction(teacher, text, correction, kind):
    (mark,) = teacher.decide(teacher.paste(text), 0, "accepted", correction)["marks"]
    assert mark["kind"] == kind


@pytest.mark.parametrize(
    ("mark", "cause"),
    [
        ({"start": 2, "end": 9, "type": "S"}, "within the text"),
        ({"start": -1, "end": 1, "type": "S"}, "within the text"),
        ({"start": 1, "end": 1, "type": "S"}, "marks a gap"),
        ({"start": 1, "end": 2, "type": "M"}, "marks a gap"),
        ({"start": 1, "end": 2, "type": "S", "correction": "你"}, "the same"),
    ],
)
def test_an_impossible_mark_is_refused(client, teacher, mark, cause):
    essay = teacher.paste("😀你好")
    assert cause in client.post(f"/api/essays/{essay}/marks", json=mark).json()["detail"]
    assert teacher.essay(essay)["marks"] == []


def test_a_review_cannot_be_finished_with_a_mark_undecided(teacher):
    essay = teacher.paste("吃了了")
    assert teacher.finish(essay).status_code == 400
    teacher.accept_all(essay)
    assert teacher.finish(essay).json()["reviewed"]
    assert not teacher.decide(essay, 0, "open")["reviewed"]
    assert not teacher.decide(essay, 0, "dismissed")["reviewed"]


def test_an_essay_that_was_not_checked_cannot_be_reviewed(teacher):
    assert "not checked" in teacher.finish(teacher.paste("Hello")).json()["detail"]


def test_the_ignore_list_hides_undecided_marks_while_their_term_is_on_it(teacher):
    undecided, accepted = (teacher.paste("他叫阿卜杜拉。", name) for name in "甲乙")
    teacher.accept_all(accepted)
    teacher.ignore(" 阿卜杜拉", "", "阿卜杜拉")
    assert teacher.call("GET", "/api/ignore-list") == {"terms": ["阿卜杜拉"]}
    assert [teacher.essay(e)["marks"][0]["ignored"] for e in (undecided, accepted)] == [True, False]
    assert teacher.finish(undecided).json()["reviewed"]
    teacher.ignore()
    assert [(e["undecided"], e["reviewed"]) for e in teacher.essays()] == [(1, False), (0, False)]


def test_sixteen_decisions_at_once_are_all_kept(teacher):
    essay = teacher.paste("吃了了。" * 16)
    with ThreadPoolExecutor(16) as pool:
        list(pool.map(lambda mark: teacher.decide(essay, mark, "accepted", ""), range(16)))
    assert teacher.essay(essay)["corrected"] == "吃了。" * 16


def test_what_was_deleted_is_gone_and_its_id_is_not_reused(client, teacher):
    essay = teacher.paste()
    assert client.put(f"/api/essays/{essay}/marks/9", json={}).status_code == 404
    client.delete(f"/api/essays/{essay}")
    assert teacher.paste() != essay
    assert client.get(f"/api/essays/{essay}").status_code == 404
    client.delete(teacher.path)
    assert client.get(teacher.path).status_code == 404
    assert (
        client.post(f"{teacher.path}/texts", json={"name": "甲", "text": "好"}).status_code == 404
    )


def test_a_decision_against_an_outdated_revision_overwrites_nothing(client, teacher):
    essay = teacher.paste()
    seen = teacher.essay(essay)["marks"][2]["revision"]
    teacher.decide(essay, 2, "accepted", "册")
    stale = {"status": "dismissed", "revision": seen}
    refusal = client.put(f"/api/essays/{essay}/marks/2", json=stale)
    assert (refusal.status_code, refusal.json()["code"]) == (409, "changed-elsewhere")
    assert "别处" in refusal.json()["causes"]["zh"]
    assert client.put(f"/api/essays/{essay}/marks/1", json=stale).is_success
    assert teacher.decisions(essay) == ["open", "dismissed", "册", "open"]


def test_a_change_that_arrives_twice_or_late_counts_once(teacher):
    essay = teacher.paste("吃了了")
    first = {"status": "dismissed", "revision": "", "new_revision": "a"}
    second = {"status": "accepted", "correction": "过", "revision": "a", "new_revision": "b"}
    for change in (first, first, second, first):
        teacher.call("PUT", f"/api/essays/{essay}/marks/0", json=change)
        teacher.add_mark(essay, 0, 1, "喝", id=77)
    assert teacher.decisions(essay) == ["过", "喝"]


@pytest.mark.parametrize("own_first", [False, True])
@pytest.mark.parametrize(
    ("span", "correction", "expected"),
    [
        ((1, 7), "在家学习", "他在家学习。"),
        ((0, 8), "她在家。", "她在家。"),
        ((4, 7), "教室", "他学习在教室。"),
        ((0, 3), "她看书", "她看书在图书馆。"),
    ],
)
def test_the_teachers_own_correction_wins(teacher, own_first, span, correction, expected):
    essay = teacher.paste("他学习在图书馆。")
    steps = [
        lambda: teacher.decide(essay, 0, "accepted", "在图书馆学习"),
        lambda: teacher.add_mark(essay, *span, correction),
    ]
    for step in reversed(steps) if own_first else steps:
        step()
    assert teacher.essay(essay)["corrected"] == expected


def test_a_mark_that_the_teacher_replaced_needs_no_decision_until_hers_goes(teacher):
    essay = teacher.paste("我买了一个书。")
    answer = teacher.add_mark(essay, 3, 5, "两册")
    assert (answer["undecided"], answer["fully_corrected"]) == (0, True)
    assert "“本”" not in teacher.download("page-copies").text
    assert teacher.add_mark(essay, 3, 6, "杂志")["corrected"] == "我买了杂志。"
    teacher.decide(essay, 2, "dismissed")
    assert teacher.decide(essay, 1, "dismissed")["undecided"] == 1


def test_a_type_that_fits_the_correction_is_kept(teacher):
    essay = teacher.paste("我很非常高兴。")
    for kind, correction in (("R", "非常"), ("S", "非常很"), ("W", "十分")):
        assert teacher.add_mark(essay, 1, 4, correction, kind)["marks"][-1]["kind"] == kind


def test_two_assignments_cannot_have_one_name(client, teacher):
    other = Teacher(client, "week  3")
    assert other.call("GET", other.path)["name"] == "week  3 (2)"
    assert client.put(other.path, json={"name": "Ｗeek 3"}).status_code == 409
    assert client.put(teacher.path, json={"name": "WEEK 3"}).is_success
    assert client.put(teacher.path, json={"name": "Week 4", "revision": 0}).status_code == 409


def test_a_marks_point_follows_its_correction(teacher):
    def point(answer):
        return answer["marks"][-1]["point"]

    essay = teacher.paste("我买了一个书。我有二个哥哥。")
    raised = point(teacher.essay(essay))
    assert raised["en"]["id"] == teacher.essay(essay)["marks"][0]["flag"]["point"]
    assert "本 (běn)" in raised["en"]["explanation"]
    assert "量词" in raised["zh"]["name"]
    assert point(teacher.decide(essay, 0, "accepted", "本")) == raised
    assert point(teacher.decide(essay, 0, "accepted", None)) is None
    assert point(teacher.decide(essay, 0, "accepted", "本很好看的")) != raised
    assert "两" in point(teacher.add_mark(essay, 9, 10, "两"))["en"]["explanation"]
