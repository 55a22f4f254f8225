import io

import pytest
import xlwt

from cged.intake import limits
from tests.intake import essay_files as files
from tests.intake.essay_files import ESSAY, OTHER, THIRD, refusal, texts, upload, workbook

HEADER = ["姓名", "作文"]


def test_every_worksheet_is_read_and_one_without_essays_gets_a_notice(caplog):
    data = workbook(
        一班=[HEADER, ["甲", ESSAY]],
        二班=[HEADER, ["甲", OTHER], ["乙", THIRD]],
        成绩=[["姓名", "分数"], ["甲", 90]],
        空白=[],
        旧的=[HEADER, ["丙", ESSAY]],
        hidden=["旧的"],
    )
    assert texts(upload("a.xlsx", data)) == {"甲": ESSAY, "二班/甲": OTHER, "乙": THIRD}
    assert "worksheet 成绩" in caplog.text
    assert "hidden worksheet 旧的" in caplog.text


def test_rows_and_columns_are_counted_as_the_spreadsheet_shows_them():
    data = workbook([[ESSAY, OTHER]], corner=(4, 2))
    assert texts(upload("a.xlsx", data, column="D")) == {"a.xlsx:5": OTHER}


def test_an_old_workbook():
    book = xlwt.Workbook()
    sheet = book.add_sheet("一班")
    for row, cells in enumerate([["三班作文"], ["学号", "作文"], [20240001, ESSAY]]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(output := io.BytesIO())
    assert texts(upload("a.xls", output.getvalue())) == {"20240001": ESSAY}


@pytest.mark.parametrize(
    "content",
    [f"姓名\t作文\n甲\t{ESSAY}", f"<table><tr><th>姓名<th>作文<tr><td>甲<td><p>{ESSAY}</table>"],
)
def test_exports_that_are_xls_only_in_name(content):
    assert texts(upload("a.xls", content)) == {"甲": ESSAY}


@pytest.mark.parametrize("address", [b"XFD1048576", b"xfd1048576"])
def test_a_far_off_cell_is_refused_before_the_gap_is_filled(address):
    parts = files.unzipped(workbook([HEADER, ["甲", ESSAY]]))
    name = "xl/worksheets/sheet1.xml"
    parts[name] = parts[name].replace(b'r="B2"', b'r="%b"' % address)
    assert "stray cells" in refusal(upload("a.xlsx", files.zipped(parts)))


def test_far_off_formatting_is_no_obstacle():
    parts = files.unzipped(workbook([HEADER, ["甲", ESSAY]]))
    name, end = "xl/worksheets/sheet1.xml", b"</sheetData>"
    parts[name] = parts[name].replace(
        end, b'<row r="1048576"><c r="XFD1048576" s="0"/></row>' + end
    )
    assert texts(upload("a.xlsx", files.zipped(parts))) == {"甲": ESSAY}


def test_one_string_repeated_past_the_limit_is_refused():
    rows = [["好" * 25_000] * 10] * (limits.SHEET_CHARACTERS // 250_000 + 1)
    assert "characters" in refusal(upload("a.xlsx", workbook(rows)))


def test_a_far_off_cell_in_an_old_workbook_is_refused_unopened(monkeypatch):
    monkeypatch.setattr("python_calamine.CalamineWorkbook", None)
    book = xlwt.Workbook()
    sheet = book.add_sheet("一班")
    sheet.write(0, 0, ESSAY)
    sheet.write(65535, 255, "x")
    book.save(output := io.BytesIO())
    assert "stray cells" in refusal(upload("a.xls", output.getvalue()))
