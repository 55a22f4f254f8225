from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.support import CORRECTED, ESSAY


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


def test_a_review_cannot_be_finished_with_a_flag_undecided(teacher):
    essay = teacher.paste("吃了了")
    assert teacher.finish(essay).status_code == 400
    teacher.accept_all(essay)
    assert teacher.finish(essay).json()["reviewed"]
    assert not teacher.decide(essay, 0, "open")["reviewed"]
    assert not teacher.decide(essay, 0, "dismissed")["reviewed"]


def test_an_essay_that_was_not_checked_cannot_be_reviewed(teacher):
    assert "not checked" in teacher.finish(teacher.paste("Hello")).json()["detail"]


def test_the_ignore_list_hides_undecided_flags_while_their_term_is_on_it(teacher):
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
