"""A corrected version beside the essay is not the student's writing."""

import pytest

from tests.intake.essay_files import ESSAY, OTHER, refusal, texts, upload, workbook

REWORKED = [
    *[
        "修改后的作文",
        "修改後的作文",
        "老师修改后的作文",
        "批改后的作文",
        "改后作文",
        "改过的句子",
        "订正后的作文2",
    ],
    *[
        "作文修改",
        "作文修改稿",
        "修改版作文",
        "作文（修改后）",
        "作文【润色版】",
        "作文-改后",
        "作文_修正",
    ],
    *[
        "AI润色后的全文",
        "优化后的文章",
        "作文（老师改）",
        "作文（教师版）",
        "学生作文（老师修改后）",
    ],
    *["学生作文修改稿", "3、修改后的作文：", "添削後の作文", "请写一篇作文：我的周末（修改后）"],
    *["作文翻译", "作文的英文翻译", "作文（拼音）", "作文点评", "作文中的错误", "作文错误分析"],
    "Revised essay",
    "Essay (corrected)",
    "Essay 1 - edited by teacher",
    "Teacher’s corrected version of the essay",
    "Essay with corrections",
    "improved_text",
    "Essay after revision",
    "English translation of the text",
]
STUDENTS = [
    *[
        "作文二",
        "终稿",
        "修改前的作文",
        "未修改的作文",
        "待批改作文",
        "批改前的作文",
        "作文（未经修改）",
    ],
    *["需要修改的句子", "学生修改后的作文", "作文（自己修改）", "作文：一次翻译经历", "错误句子"],
    *["作文：我的改进计划", "作文：正确的选择", "请写一篇作文：改变"],
    "Unedited essay",
    "Essay before revision",
    "Essay (not edited)",
    "Essay - self-corrected",
    "Essay: a fixed idea",
]


def read(header, *cells, **options):
    return upload("a.xlsx", workbook([["姓名", *header], ["甲", *cells]]), **options)


@pytest.mark.parametrize("header", REWORKED)
def test_it_is_left_out_on_either_side_filled_or_not(header, caplog):
    assert texts(read([header, "作文"], OTHER, ESSAY)) == {"甲": ESSAY}
    assert header in caplog.text
    assert texts(read(["作文", header], ESSAY, "")) == {"甲": ESSAY}


@pytest.mark.parametrize("header", STUDENTS)
def test_what_the_student_wrote_is_read(header):
    assert list(texts(read(["作文", header], ESSAY, OTHER)).values()) == [ESSAY, OTHER]


def test_it_is_read_alone_or_when_it_is_asked_for():
    assert texts(read(["修改后的作文"], OTHER)) == {"甲": OTHER}
    assert texts(read(["作文", "修改后的作文"], ESSAY, OTHER, column="C")) == {"甲": OTHER}


def test_beside_prose_with_an_unknown_header():
    assert texts(read(["原句", "修改后"], ESSAY, OTHER)) == {"甲": ESSAY}
    # This could as well be an exercise, with the students' answers on the right.
    assert "修改后的句子" in refusal(read(["病句", "修改后的句子"], ESSAY, OTHER))
