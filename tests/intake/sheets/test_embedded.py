import pytest

from tests.intake import essay_files as files
from tests.intake.essay_files import ESSAY, OTHER, THIRD, paragraph, table_of, texts, upload

HEADER, FIRST, SECOND = ["姓名", "作文"], ["林晓舟", ESSAY], ["白若川", OTHER]
CLASS = dict([FIRST, SECOND])


def form(name, essay):
    return table_of([["姓名", name, "班级", "一班"], ["作文", essay]])


CLASSES = {
    "header": table_of([HEADER, FIRST, SECOND]),
    "title": paragraph("一班作文。请写周末。") + table_of([["第一次"], HEADER, FIRST, SECOND]),
    "no header": table_of([FIRST, SECOND]),
    "other columns": table_of(
        [["序号", "Name", "我的周末", "评语"], ["1", *FIRST, THIRD], ["2", *SECOND, ESSAY]]
    ),
    "two pages": table_of([HEADER, FIRST]) + paragraph("") + table_of([SECOND]),
    "a form each": form(*FIRST) + paragraph("") + form(*SECOND),
}
ESSAYS = {
    "one form": form(*FIRST),
    "a heading": table_of([["姓名", "学号"], ["林晓舟", "1"], [ESSAY]]),
    "an outline": table_of([["姓名", "林晓舟"], ["开头", ESSAY], ["结尾", OTHER]]),
    "English labels": table_of([["First Paragraph", ESSAY], ["Second Paragraph", OTHER]]),
    "a timetable": table_of([["序号", "内容"], ["1", ESSAY], ["2", OTHER]]),
    "a dialogue": table_of([FIRST, SECOND] * 2),
    "a table in a long essay": paragraph(THIRD * 20) + table_of([HEADER, FIRST, SECOND]),
}


@pytest.mark.parametrize("body", CLASSES.values(), ids=CLASSES)
def test_a_class_table_gives_an_essay_a_row(body, caplog):
    documents = upload("a.docx", files.word_file(body))
    assert {document.student.name: document.text for document in documents} == CLASS
    # A student's copy must not be the whole class's file.
    assert not any(document.origin.word_file for document in documents)
    assert "a.docx: read as a table" in caplog.text


@pytest.mark.parametrize("body", ESSAYS.values(), ids=ESSAYS)
def test_one_essay_may_have_a_table(body):
    assert list(texts(upload("a.docx", files.word_file(body)))) == ["a.docx"]


def test_the_layout_can_be_overruled():
    (document,) = upload("a.docx", files.word_file(CLASSES["no header"]), layout="essay")
    assert document.text.split() == FIRST + SECOND


def test_a_row_may_hold_a_photo_or_nothing():
    body = table_of([HEADER, FIRST, ["白若川", files.PICTURE], ["孟星禾", ""]])
    causes = [d.cause and d.cause.code for d in upload("a.docx", files.word_file(body))]
    assert causes == [None, "picture", "not-submitted"]


def test_pages_and_markdown_have_class_tables_too():
    rows = [HEADER, FIRST, SECOND]
    page = "<table>" + "".join(f"<tr><td>{name}<td>{essay}" for name, essay in rows)
    markdown = "\n".join(f"|{name}|{essay}|" for name, essay in [HEADER, "--", FIRST, SECOND])
    assert texts(upload("a.html", page)) == texts(upload("a.md", markdown)) == CLASS
