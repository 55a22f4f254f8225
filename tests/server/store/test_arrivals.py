import io

import docx
import pytest

from tests.intake.essay_files import zipped
from tests.server.support import AMBIGUOUS_SHEET, ESSAY, Teacher

OTHER = "今天天气非常好，我们去公园散步。"


def sheet(*rows):
    return "\n".join(["姓名,作文", *rows]).encode()


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("a.csv", sheet(f"甲,{ESSAY}", "乙,"), sheet(f"丙,{OTHER}", "丁,")),
        ("a.csv", sheet(f"1,{ESSAY}", "2,"), sheet(f"1,{OTHER}", "2,")),
        (
            "a.zip",
            zipped({"甲.txt": ESSAY, "乙.wps": "?"}),
            zipped({"丙.txt": OTHER, "乙.wps": "!"}),
        ),
        ("a.csv", AMBIGUOUS_SHEET, AMBIGUOUS_SHEET.replace("学生".encode(), "同学".encode())),
        ("作文.wps", b"?", b"!"),
    ],
    ids=["sheet", "numbered rows", "archive", "ambiguous sheet", "one file"],
)
def test_a_second_class_in_a_file_of_the_same_name_loses_nobody(teacher, name, first, second):
    teacher.upload(name, first)
    before = teacher.essays()
    teacher.upload(name, second)
    assert teacher.essays()[: len(before)] == before
    assert len(teacher.essays()) == 2 * len(before)


def test_a_sheet_exported_again_adds_only_what_is_new(teacher):
    teacher.upload("a.csv", sheet(f"甲,{ESSAY}", "乙,", "丙,"))
    teacher.upload("a.csv", sheet(f"甲,{ESSAY}", "乙,", f"丙,{OTHER}"))
    *before, late = teacher.essays()
    assert [essay["student"] for essay in before] == ["甲", "乙", "丙"]
    assert late["resembles"] == before[2]["id"]


def test_a_file_that_never_came_gives_way_to_itself(teacher):
    teacher.call("POST", f"{teacher.path}/unread", json={"name": "班/甲.txt", "root": "班"})
    teacher.upload("班/甲.txt", ESSAY.encode(), root="班")
    assert [(e["reason"], e["resembles"]) for e in teacher.essays()] == [(None, None)]


@pytest.mark.parametrize(
    ("name", "text", "same_text"),
    [
        ("late/copy.txt", ESSAY, True),
        ("甲.txt", OTHER, False),
        ("late/甲.md", OTHER, False),
        ("final.txt", ESSAY.replace("了了", "了") + "再见。", False),
        ("wrapped.txt", ESSAY.replace("买", "\n买"), False),
    ],
)
def test_an_essay_that_may_be_there_already_raises_a_question(teacher, name, text, same_text):
    (first,) = teacher.upload("甲.txt", ESSAY.encode())["added"]
    (second,) = teacher.upload(name, text.encode())["added"]
    assert (second["resembles"], second["same_text"]) == (first["id"], same_text)


def test_other_essays_raise_none(client, teacher):
    question = "请写一写你的周末。"
    teacher.upload("a.csv", sheet(f"甲,{question}{ESSAY}", f"乙,{question}{ESSAY}"))
    teacher.paste(question + OTHER, "丙")
    elsewhere = Teacher(client, "Week 4")
    elsewhere.paste(question + OTHER, "丙")
    assert {essay["resembles"] for essay in teacher.essays() + elsewhere.essays()} == {None}


def test_a_word_file_with_the_same_text_replaces_the_stored_one(teacher):
    for bold in (False, True):
        document, buffer = docx.Document(), io.BytesIO()
        document.add_paragraph().add_run("我吃了了饭。").bold = bold
        document.save(buffer)
        teacher.upload("甲.docx", buffer.getvalue())
        (essay,) = teacher.essays()
        if not bold:
            teacher.decide(essay["id"], 0, "accepted", "过")
    assert teacher.decisions(essay["id"]) == ["过"]
    copy = docx.Document(io.BytesIO(teacher.download("word-copies").content))
    assert copy.paragraphs[0].runs[0].bold
