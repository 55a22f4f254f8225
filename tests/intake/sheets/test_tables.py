import csv
import io

import pytest

from tests.intake.essay_files import ESSAY, OTHER, THIRD, refusal, texts, upload, workbook

CLASS = {"甲": ESSAY, "乙": OTHER}
ROWS = [["甲", ESSAY], ["乙", OTHER]]
SURVEY = [
    ["序号", "提交答卷时间", "所用时间", "来源", "来源详情", "来自IP",
     "1、您的姓名：", "2、请写一篇短文，介绍你的周末。"],
    [1, "2024/3/1 9:00", "95秒", "微信", "N/A", "192.0.2.1(某省-某市)", "甲", ESSAY],
    [2, "2024/3/1 9:05", "12秒", "微信", "N/A", "192.0.2.2(某省-某市)", "乙", "(空)"],
    [3, "2024/3/1 9:09", "10秒", "微信", "N/A", "192.0.2.3(某省-某市)", "丙", "(跳过)"],
]  # fmt: skip


@pytest.fixture(params=["xlsx", "csv"])
def sheet(request):
    def read(rows, **options):
        if request.param == "xlsx":
            return upload("a.xlsx", workbook(rows), **options)
        csv.writer(output := io.StringIO()).writerows(rows)
        return upload("a.csv", output.getvalue(), **options)

    return read


@pytest.mark.parametrize(
    "above",
    [
        [],
        [["姓名", "作文"]],
        [[" 姓 名 ", "作文内容（300字）"]],
        [["學生", "寫作"]],
        [["NAME", "Essay_Text"]],
        [["同学", "我的周末"]],
        [["三班作文"], [], ["姓名", "作文"], ["", " "]],
        [["请大家在周五以前写完，不要迟交。"], ["姓名", "作文"]],
        [["作文题目", "我的周末"], ["班级", "三班"], ["姓名", "作文"]],
        [["Exported", "2024-03-01"], ["姓名", "作文"]],
        [["三班第一次作文"]],
    ],
    ids=str,
)
def test_whatever_stands_above_the_essays_they_are_the_same(sheet, above):
    assert texts(sheet(above + ROWS)) == CLASS


def test_empty_rows_repeated_headers_and_totals_are_no_essays(sheet):
    rows = [["姓名", "作文"], ["-", ""], ROWS[0], [], ["姓名", "作文"], ROWS[1], ["合计", 2]]
    assert texts(sheet(rows)) == CLASS


def test_without_a_header_no_row_is_lost(sheet):
    rows = [["甲", "我很好"], ["乙", "我的作文"], ["丙", ESSAY], ["丁", OTHER]]
    assert texts(sheet(rows)) == dict(rows)
    assert [d.text for d in sheet([[ESSAY], [OTHER]])] == [ESSAY, OTHER]


def test_numeric_ids_read_as_typed(sheet):
    documents = sheet([["学号", "作文"], [20240001, ESSAY], ["007", OTHER]])
    assert texts(documents) == {"20240001": ESSAY, "007": OTHER}


def test_titles_and_the_teachers_comments_are_not_essays(sheet):
    rows = [
        ["姓名", "作文题目", "作文", "老师评语", "作文分数"],
        ["甲", "我的周末", ESSAY, THIRD, 90],
    ]
    assert texts(sheet(rows)) == {"甲": ESSAY}


def test_an_ambiguous_sheet_lists_its_columns_and_names_the_option(sheet):
    rows = [["姓名", "周一", "周二"], ["甲", ESSAY, OTHER]]
    cause = refusal(sheet(rows))
    assert all(word in cause for word in ("姓名", "周一", "周二", "--column"))
    for column in ("周二", "c", "3"):
        assert texts(sheet(rows, column=column)) == {"甲": OTHER}
    assert texts(sheet(rows, column="周一，周二")) == {"甲/周一": ESSAY, "甲/周二": OTHER}
    assert "周一" in refusal(sheet(rows, column="周三"))


def test_the_id_column_can_be_chosen(sheet):
    rows = [["姓名", "代号", "作文"], ["甲", "x1", ESSAY]]
    (document,) = sheet(rows, id_column="代号")
    assert (document.id, document.student.name) == ("x1", "x1")
    assert "--id-column" in refusal(sheet(rows, id_column="学号"))


def test_a_survey_export_gives_names_and_essays_and_nothing_else(sheet):
    documents = sheet(SURVEY)
    assert texts(documents) == {"甲": ESSAY, "乙": "", "丙": ""}
    assert [bool(document.reason) for document in documents] == [False, True, True]
    assert "192.0.2" not in repr(documents)
    assert list(texts(sheet(SURVEY, column="2、请写一篇短文，介绍你的周末。"))) == [
        "甲",
        "乙",
        "丙",
    ]


def test_an_anonymous_survey_is_numbered(sheet):
    assert list(texts(sheet([row[:6] + row[7:] for row in SURVEY]))) == ["1", "2", "3"]


def test_both_essay_columns_are_read(sheet):
    documents = sheet([["姓名", "作文一", "作文二"], ["甲", ESSAY, OTHER]])
    assert texts(documents) == {"甲/作文一": ESSAY, "甲/作文二": OTHER}
    assert {document.student.name for document in documents} == {"甲"}


def test_prose_that_is_left_out_gets_a_notice(sheet, caplog):
    assert texts(sheet([["姓名", "作文", "周一"], ["甲", ESSAY, OTHER]])) == {"甲": ESSAY}
    assert "周一" in caplog.text


def test_a_line_typed_in_a_cell_cannot_pass_for_a_wrap(sheet):
    (document,) = sheet([["姓名", "作文"], ["甲", f"我的周末\n{ESSAY}\n{OTHER}"]])
    assert document.text == f"我的周末\n\n{ESSAY}\n{OTHER}"


def test_namesakes_are_told_apart_by_their_numbers(sheet):
    rows = [["学号", "姓名", "作文"], [1, "甲", ESSAY], [2, "甲", OTHER], [3, "乙", THIRD]]
    assert texts(sheet(rows)) == {"甲 1": ESSAY, "甲 2": OTHER, "乙": THIRD}


def test_a_name_in_two_columns_is_joined(sheet):
    rows = [["Last name", "First name", "Email address", "Response 1"], ["A", "B", "a@b", ESSAY]]
    assert texts(sheet(rows)) == {"A B": ESSAY}


def test_any_id_stays_one_step_below_its_file(sheet):
    names = ["A/B", "../x", "..", "/x", "CON", "Li", "li"]
    documents = sheet([["姓名", "作文"]] + [[name, ESSAY] for name in names])
    assert list(texts(documents)) == names
    assert {str(document.origin.path.parent) for document in documents} == {"a"}
    assert all(document.origin.path.name != ".." for document in documents)


def test_a_roster_has_no_essays(sheet):
    assert "no column of essays" in refusal(sheet([["姓名", "成绩"], ["甲", 90]]))


def test_one_column_under_a_title(sheet):
    rows = [["三班作文"], ["作文"], [ESSAY], ["我爱写作文"], [OTHER]]
    assert [document.text for document in sheet(rows)] == [ESSAY, "我爱写作文", OTHER]


def test_too_many_columns_are_refused(sheet):
    assert "1,000 columns" in refusal(sheet([["姓名"] + ["作文"] * 1000, ["甲", ESSAY]]))
