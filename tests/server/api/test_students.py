import pytest

from tests.intake.essay_files import unzipped
from tests.server.support import Teacher


@pytest.fixture
def three(teacher):
    for name in ("林晓舟", "xiaozhou", "唐一帆"):
        teacher.paste(f"我们叫他{name}。", name)
    return teacher.essays()


def names(teacher):
    return [essay["student"] for essay in teacher.essays()]


def test_a_new_name_reaches_the_report_and_the_copy_and_the_old_one_stays_masked(teacher, three):
    teacher.call("PUT", f"/api/students/{three[0]['student_id']}", json={"name": "A/林小周"})
    assert "A/林小周" in teacher.download("report").text
    assert "A_林小周.html" in unzipped(teacher.download("page-copies").content)
    anonymous = teacher.download("report", anonymous=True).text
    assert not any(name in anonymous for name in ("林晓舟", "林小周"))


def test_a_stale_rename_is_refused(client, teacher, three):
    path = f"/api/students/{three[0]['student_id']}"
    statuses = [client.put(path, json={"name": n, "was": "林晓舟"}).status_code for n in "甲甲乙"]
    assert (statuses, names(teacher)[0]) == ([204, 204, 409], "甲")


def test_students_merge_and_an_essay_moves(teacher, three):
    first, second, third = (essay["student_id"] for essay in three)
    teacher.call("POST", f"/api/students/{second}/merge", json={"into": first})
    teacher.call("POST", f"/api/students/{first}/merge", json={"into": first})
    assert names(teacher) == ["林晓舟", "林晓舟", "唐一帆"]
    teacher.call("PUT", f"/api/essays/{three[0]['id']}/student", json={"id": third})
    teacher.call("PUT", f"/api/essays/{three[2]['id']}/student", json={"name": "新生"})
    assert names(teacher) == ["唐一帆", "林晓舟", "新生"]
    copies = unzipped(teacher.download("corrected").content)
    assert copies["唐一帆.txt"].decode() == "我们叫他林晓舟。"


def test_a_student_of_another_assignment_or_one_merged_away_takes_nothing(client, teacher, three):
    other = Teacher(client, "Week 4")
    first, second = three[0]["student_id"], three[1]["student_id"]
    teacher.call("POST", f"/api/students/{second}/merge", json={"into": first})
    for target in (other.essay(other.paste())["student_id"], second):
        merging = client.post(f"/api/students/{first}/merge", json={"into": target})
        moving = client.put(f"/api/essays/{three[0]['id']}/student", json={"id": target})
        assert (merging.status_code, moving.status_code) == (404, 404)


def test_a_later_file_joins_its_renamed_student_and_a_namesake_does_not(teacher):
    def send(number, file, text):
        name = f"Wei Li_{number}_assignsubmission_file_/{file}.txt"
        return teacher.upload(name, text.encode())["added"][0]

    teacher.call(
        "PUT", f"/api/students/{send(7, 'a', '你好。')['student_id']}", json={"name": "李伟"}
    )
    assert [send(n, "b", f"第{n}篇。")["student"] for n in (7, 8)] == ["李伟", "Wei Li"]
