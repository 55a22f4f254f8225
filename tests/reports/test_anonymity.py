from dataclasses import replace

import pytest

from cged.annotation import Document
from cged.reports.anonymity import anonymised
from tests.intake.essay_files import upload
from tests.reports.essays import essay, unchecked


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("张三", "我是张三。三月到了。", "我是○○。三月到了。"),
        ("张 三", "張\n三来了", "○\n○来了"),
        ("某小明", "大家叫我小明。", "大家叫我○○。"),
        ("20230017_张三_作文1", "张三 ２０２３００１７ 写了1篇作文", "○○ ○○○○○○○○ 写了1篇作文"),
        ("张三难忘旅行", "张三很高兴", "○○很高兴"),
        ("Jane Doe_123_assignsubmission_file_", "我是JANE，Janet的file", "我是○○○○，Janet的file"),
        ("JaneDoe", "Doe, Jane", "○○○, ○○○○"),
        ("nguyen", "我是Nguyễn。", "我是○○○○○○。"),
        ("홍길동", "我是홍길동。", "我是○○○。"),
        ("S12", "我是s12，12岁", "我是○○○，12岁"),
        ("a", "2024年，我是B2024017。", "2024年，我是○○○○○○○○。"),
        ("007", "007号，1007年", "○○○号，1007年"),
        ("a", "姓名：李四　学号：12345\n李四是我。", "姓名：○○　学号：○○○○○\n○○是我。"),
        ("a", "我叫李四，我叫他来。", "我叫○○，我叫他来。"),
        ("a", "My name is Jane Doe and I swim.", "My name is ○○○○ ○○○ and I swim."),
    ],
)
def test_names_and_numbers_are_masked_in_place(name, text, expected):
    (found,) = anonymised([essay(name, text)])
    assert (found.id, found.text, found.origin) == ("Essay 1", expected, None)


def test_classmates_causes_and_suggestions_give_no_name_away():
    documents = [
        essay("张三", "我和{去李四|W|李四去}了{了|R}，{他|S|张三}很高兴。"),
        replace(unchecked("李四", "李四.doc: 李四 sent an old file"), corrections=("李四",)),
    ]
    found = anonymised(documents, "zh")
    assert not set("张三李四") & set(repr(found))
    checked = next(document for document in found if document.checked)
    assert [(m.start, m.suggestions) for m in checked.mistakes] == [
        (2, ()),
        (6, ("",)),
        (8, ("○○",)),
    ]


def test_the_order_does_not_follow_the_class_list():
    documents = [Document(str(n), "好" * n) for n in range(1, 20)]
    found = anonymised(documents)
    assert found == anonymised(reversed(documents))
    assert [d.text for d in found] != [d.text for d in documents]


def test_a_cause_keeps_its_own_words_and_loses_what_it_quotes():
    stock = unchecked("old", "an old Word file (.doc); save it as .docx")
    quoting = unchecked("sheet", "worksheet 张三: no column of essays, from A “李四”, B")
    assert {document.reason for document in anonymised([stock, quoting])} == {
        stock.reason,
        "worksheet …: no column of essays, from A “…”, B",
    }


@pytest.mark.parametrize(
    ("header", "options"),
    [
        ("学号,姓名,英文名,作文\n", {"id_column": "学号"}),
        ("学号,姓名,英文名,作文\n", {"id_column": "英文名"}),
        ("学号,姓名,微信昵称,作文\n", {}),
        ("id,同学,name,作文\n", {}),
        ("", {}),
    ],
)
def test_whatever_names_a_student_in_a_sheet_is_masked(header, options):
    rows = "2017,张三,Jane,今天张三和Tom去了公园。\n2018,李四,Tom,李四是2018号，他认识Jane。\n"
    found = anonymised(upload("a.csv", header + rows, **options))
    assert {d.text for d in found} == {"今天○○和○○○去了公园。", "○○是○○○○号，他认识○○○○。"}
    assert "张三" not in repr(found)
