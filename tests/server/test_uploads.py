import pytest

from cged.reports.terminal import TerminalReport
from cged.server import uploads
from tests.intake.essay_files import revised, zipped
from tests.server.support import AMBIGUOUS_SHEET, ESSAY


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_a_file_is_read_whatever_its_encoding(teacher, encoding):
    (added,) = teacher.upload("三班/学生一.TXT", ESSAY.encode(encoding))["added"]
    assert (added["student"], added["undecided"]) == ("学生一", 4)
    assert teacher.essay(added["id"])["text"] == ESSAY


def test_an_archives_unreadable_files_are_listed_with_their_cause(teacher):
    files = {"甲.txt": ESSAY, "乙.wps": "?", "丙.txt": "", ".DS_Store": "?", "丁.txt": "Hello"}
    teacher.upload("class.zip", zipped(files))
    reasons = {essay["student"]: essay["reason"] for essay in teacher.essays()}
    assert reasons.keys() == set("甲乙丙丁")
    assert reasons["甲"] is None
    assert ".docx" in reasons["乙"]
    assert "empty" in reasons["丙"]
    assert reasons["丁"] == "no Chinese text"


def test_sending_a_file_again_keeps_the_decisions(teacher):
    archive = zipped({"甲.txt": ESSAY, "乙.wps": "?"})
    essay = teacher.upload("class.zip", archive)["added"]
    (checked,) = (entry["id"] for entry in essay if not entry["reason"])
    teacher.decide(checked, 0, "dismissed")
    assert teacher.upload("class.zip", archive)["kept"] == 1
    assert sorted(entry["undecided"] for entry in teacher.essays()) == [0, 3]


def test_another_text_of_the_same_name_replaces_nothing(teacher):
    teacher.upload("作文.txt", ESSAY.encode())
    teacher.upload("作文.txt", "你好。".encode())
    assert [essay["name"] for essay in teacher.essays()] == ["作文.txt", "作文.txt (2)"]


def test_an_ambiguous_sheet_offers_its_columns_and_is_settled_alone(teacher):
    other = "姓名,作文\n学生三,我今天在家吃了了晚饭。\n"
    archive = zipped({"unclear.csv": AMBIGUOUS_SHEET, "clear.csv": other, "乙.wps": "?"})
    (sheet,) = (
        essay for essay in teacher.upload("class.zip", archive)["added"] if essay["columns"]
    )
    assert [column["label"] for column in sheet["columns"]] == ["A · 姓名", "B · 甲", "C · 乙"]
    teacher.upload("class.zip", archive, column=sheet["columns"][1]["key"], only=sheet["path"])
    flags = {essay["student"]: essay["undecided"] for essay in teacher.essays()}
    assert flags == {"学生一": 1, "学生二": 1, "学生三": 1, "乙": 0}


@pytest.mark.parametrize(
    ("header", "keys"),
    [
        ("姓名,A,B\n", ["姓名", "A", "B"]),
        ("姓名,甲,甲\n", ["姓名", "B", "C"]),
        ('姓名,"one, “two”",\n', ["姓名", "B", "C"]),
        ("姓名,,B\n", ["姓名", "2", "B"]),
        ('姓名,"“甲”, C “乙”",丙\n', ["姓名", "B", "丙"]),
        ("", ["A", "B", "C"]),
    ],
)
def test_each_offered_column_reads_that_column(teacher, header, keys):
    sheet = header.encode() + AMBIGUOUS_SHEET.partition(b"\n")[2]
    (entry,) = teacher.upload("a.csv", sheet)["added"]
    assert [column["key"] for column in entry["columns"]] == keys
    added = teacher.upload("a.csv", sheet, column=keys[1])["added"]
    assert [essay["undecided"] for essay in added] == [1, 1]


def test_a_readers_notices_go_to_the_page_and_not_the_log(teacher, caplog):
    broken = (ESSAY * 20).encode() + b"\xff" + ESSAY.encode()
    (notice,) = teacher.upload("甲.txt", broken)["notices"]
    assert "甲.txt" in notice
    assert not caplog.records


def test_a_folders_earlier_output_is_skipped_with_a_notice(teacher):
    teacher.paste()
    copy = teacher.download("word-copies").content
    earlier = {
        "report.html": teacher.download("report").content,
        "report.xlsx": teacher.download("workbook").content,
        "report.txt": TerminalReport().totals().encode(),
        "学生一.docx": copy,
        "hand-back/学生一.docx": revised(copy),
    }
    for name, content in earlier.items():
        receipt = teacher.upload(f"class/{name}", content, root="class")
        assert receipt["added"] == []
        assert "skipped" in receipt["notices"][0]
    assert teacher.upload("class/学生一.docx", revised(copy), root="class")["added"]
    assert teacher.upload("学生一.docx", copy)["added"]


def test_a_file_past_the_limits_is_listed_as_not_checked(teacher, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_ESSAYS_IN_FILE", 2)
    monkeypatch.setattr(uploads, "MAX_CHARACTERS", 5)
    (many,) = teacher.upload("a.zip", zipped({f"{n}.txt": "你好。" for n in range(3)}))["added"]
    (long,) = teacher.upload("a.txt", ESSAY.encode())["added"]
    assert "limit of 2 essays" in many["reason"]
    assert "limit of 5 characters" in long["reason"]
