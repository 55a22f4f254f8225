"""Sheets as quizzes, forms and school platforms export them."""

import csv
import io

import pytest
import xlsxwriter
import xlwt

from tests.intake import essay_files as files
from tests.intake.essay_files import ESSAY, OTHER, THIRD, texts, upload, workbook

TASK = "请写一篇作文：我的周末"
REMARKS = ["写得不错，请注意“了”的用法。", "内容太短了，下次多写几句。"]
PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d4948445200000001000000010802000000907753de0000000049454e44ae426082"
)


def as_csv(rows):
    csv.writer(output := io.StringIO()).writerows(rows)
    return upload("a.csv", output.getvalue())


def edited(rows, edit):
    with xlsxwriter.Workbook(output := io.BytesIO(), {"in_memory": True}) as book:
        book.add_worksheet("空")
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        edit(sheet)
    return upload("a.xlsx", output.getvalue())


@pytest.mark.parametrize(
    ("essays", "teachers"),
    [
        (TASK, [f"Points - {TASK}", f"Feedback - {TASK}"]),
        (TASK, [f"Feedback   {TASK}"]),
        (TASK, [f"反馈 - {TASK}"]),
        (TASK, [f"意見反應 - {TASK}"]),
        (TASK, [f"Punkte - {TASK}", f"Rückmeldung - {TASK}"]),
        (TASK, [f"{TASK} [Score]", f"{TASK} [Feedback]"]),
        ("Essay (10 points)", ["Essay - teacher's comments", "essay_feedback"]),
        ("Response 1", ["Question 1", "Right answer 1"]),
        ("Answer", ["Model answer", "Correct answer", "Answer key", "Sample essay"]),
        ("答案1", ["试题1", "正确答案1", "標準答案"]),
        ("作文（满分100）", ["作文（评语）"]),
    ],
)
def test_only_the_students_answers_are_read(essays, teachers):
    rows = [
        ["Name", essays, *teachers],
        ["甲", ESSAY, *REMARKS[:1] * len(teachers)],
        ["乙", OTHER, *REMARKS[1:] * len(teachers)],
        ["Overall average"],
    ]
    assert texts(as_csv(rows)) == {"甲": ESSAY, "乙": OTHER}


def test_a_column_that_is_the_same_in_every_row_is_not_the_essays(caplog):
    rows = [["Name", "Antwort 1", "Richtige Antwort 1"], ["甲", ESSAY, THIRD], ["乙", OTHER, THIRD]]
    assert texts(as_csv(rows)) == {"甲": ESSAY, "乙": OTHER}
    assert "not read as essays: “Richtige Antwort 1”" in caplog.text


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (f"<p>{ESSAY}</p><p>{OTHER}<br></p>", f"{ESSAY}\n\n{OTHER}"),
        (f'<div dir="ltr"><style>p{{}}</style><o:p>{ESSAY}</o:p></div>', ESSAY),
        (f"<p>1 &lt; 2，{ESSAY}", f"1 < 2，{ESSAY}"),
        (f"{ESSAY}<BR/>我会写<script>。", f"{ESSAY}\n我会写<script>。"),
        ("我<b>很</b>喜欢<ruby>汉<rt>hàn</rt></ruby>语。", "我很喜欢汉语。"),
        ("他说：&ldquo;好&rdquo;。", "他说：“好”。"),
        (f'<p>{ESSAY}<img src="a.png"></p>', ESSAY),
        *[
            (plain, plain)
            for plain in ("a<b，b>c，对吧。", "<三国演义>很好看。", "我会写<b>和<p>。")
        ],
        ("<script>好</script> R&D &copy", "<script>好</script> R&D &copy"),
    ],
)
def test_a_cell_reads_as_a_browser_shows_it(cell, text):
    rows = [["姓名", "作文"], ["甲", cell]]
    assert texts(as_csv(rows)) == texts(upload("a.xlsx", workbook(rows))) == {"甲": text}


@pytest.mark.parametrize(
    "picture",
    [
        lambda sheet: sheet.write_formula(
            "B3", '_xlfn.DISPIMG("ID_1",1)', None, '=DISPIMG("ID_1",1)'
        ),
        lambda sheet: sheet.write_formula("B3", '_xlfn.IMAGE("a")'),
        lambda sheet: sheet.write_string("B3", '=DISPIMG("ID_1",1)'),
        lambda sheet: sheet.write_string("B3", '<p><img src="a.png"></p>'),
        lambda sheet: sheet.write_string("B3", "https://example.org/upload/1.JPG?key=1"),
        lambda sheet: sheet.embed_image("B3", "a.png", {"image_data": io.BytesIO(PNG)}),
        lambda sheet: sheet.insert_image("B3", "a.png", {"image_data": io.BytesIO(PNG)}),
    ],
    ids=["WPS", "formula", "as text", "HTML", "address", "in the cell", "over the cell"],
)
def test_a_picture_in_a_cell_is_not_checked(picture):
    documents = edited([["姓名", "作文"], ["甲", ESSAY], ["乙"], ["丙"]], picture)
    assert [d.cause and d.cause.code for d in documents] == [None, "picture", "not-submitted"]


def test_a_picture_beside_an_essay_or_a_name_changes_nothing():
    def illustrate(sheet):
        for cell in ("A1", "A2", "B2"):
            sheet.insert_image(cell, "a.png", {"image_data": io.BytesIO(PNG)})

    assert texts(edited([["姓名", "作文"], ["甲", ESSAY]], illustrate)) == {"甲": ESSAY}


MERGED = [["姓名", "作文"], ["甲", ESSAY], ["", OTHER], ["", THIRD]]


def merged_in_xlsx():
    return edited(MERGED, lambda sheet: sheet.merge_range("A2:A3", "甲"))


def merged_in_xls():
    sheet = (book := xlwt.Workbook()).add_sheet("a", cell_overwrite_ok=True)
    for number, row in enumerate(MERGED):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    sheet.write_merge(1, 2, 0, 0, "甲")
    book.save(output := io.BytesIO())
    return upload("a.xls", output.getvalue())


def merged_in_html():
    rows = f"<tr><td>姓名<td>作文<tr><td rowspan=2>甲<td>{ESSAY}<tr><td>{OTHER}<tr><td><td>{THIRD}"
    return upload("a.xls", f"<table>{rows}</table>")


def merged_in_word():
    top, below = '<w:vMerge w:val="restart"/>', "<w:vMerge/>"
    rows = [MERGED[0], [("甲", top), ESSAY], [("", below), OTHER], MERGED[3]]
    return upload("a.docx", files.word_file(files.table_of(rows)))


@pytest.mark.parametrize("read", [merged_in_xlsx, merged_in_xls, merged_in_html, merged_in_word])
def test_a_merged_name_is_the_student_of_just_its_rows(read):
    first, second, third = documents = read()
    assert [document.text for document in documents] == [ESSAY, OTHER, THIRD]
    assert first.student.name == "甲"
    assert first.student.key
    assert first.student == second.student
    assert third.student.name.endswith(":4")


def test_an_essay_merged_with_its_name_comes_once():
    def merge(sheet):
        sheet.merge_range("A2:A4", "甲")
        sheet.merge_range("B2:B4", ESSAY)

    assert texts(edited([["姓名", "作文"], [], [], [], ["乙", OTHER]], merge)) == {
        "甲": ESSAY,
        "乙": OTHER,
    }


def test_a_student_number_tells_a_second_essay_from_a_namesakes():
    rows = [["姓名", "学号", "作文"], ["甲", 1, ESSAY], ["甲", 1, OTHER], ["甲", 2, THIRD]]
    first, second, third = (document.student.key for document in as_csv(rows))
    assert first == second != third


@pytest.mark.parametrize("cell", ["[图片]", "【圖片】【圖片】", "IMG 2031.jpg"])
def test_a_pictures_stand_in_is_no_essay(cell):
    _, second = upload("a.csv", f"姓名,作文\n林晓舟,{ESSAY}\n何雨桐,{cell}\n")
    assert (second.text, second.cause.code) == (None, "picture")


def test_markup_that_was_escaped_again_is_still_markup():
    (document,) = upload("a.csv", f"姓名,作文\n林晓舟,&lt;p&gt;{ESSAY}&lt;/p&gt;\n")
    assert document.text == ESSAY


@pytest.mark.parametrize(
    ("header", "cells"),
    [("ID,名稱", "1,Mara Lind"), ("ID,Nom", "1,Mara Lind"), ("Vorname,Nachname", "Mara,Lind")],
)
def test_the_name_is_found_in_other_languages(header, cells):
    (document,) = upload("a.csv", f"{header},作文\n{cells},{ESSAY}\n")
    assert document.student.name == "Mara Lind"
