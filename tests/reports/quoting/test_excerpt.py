import pytest

from cged.annotation import Mistake
from cged.reports.quoting.excerpt import Lines, excerpt
from tests.reports.essays import essay


@pytest.mark.parametrize(
    ("marked_up", "expected"),
    [
        ("你好！他问：“去了{了|R}吗？”我说没有。", ("他问：“去了", "了", "吗？”")),
        ("好.我买了3.5斤{果苹|W}.很甜", ("我买了3.5斤", "果苹", ".")),
        ("题目\n　　我{|M}学生\n第二段", ("我", "", "学生")),
        ("好。你去。{|M}\n对", ("你去。", "", "")),
        ("好。{|M}去学校。", ("", "", "去学校。")),
        ("我{学\n校去|W}了", ("我", "学 校去", "了")),
        ("天" * 99 + "{了|R}" + "地" * 99, ("…" + "天" * 40, "了", "地" * 40 + "…")),
        ("At last. Mr. Li {go|E}, e.g. by bus. So", ("Mr. Li ", "go", ", e.g. by bus.")),
        (
            "abcdef " * 9 + "{go|E}" + " abcdef" * 9,
            ("…" + " abcdef" * 5 + " ", "go", " abcdef" * 5 + " …"),
        ),
        ("{" + "天" * 99 + "|W}", ("", "天" * 20 + "…" + "天" * 20, "")),
    ],
)
def test_a_mistake_is_quoted_in_its_sentence(marked_up, expected):
    document = essay("a", marked_up)
    assert excerpt(document.text, document.mistakes[0]) == expected


def test_a_gap_at_the_very_end_is_quoted():
    assert excerpt("你好", Mistake(2, 2, "M")) == ("你好", "", "")


def test_lines_end_in_any_way_and_columns_count_code_points():
    text = "一\r\n二\r三\n😀𠮷四"
    places = [Lines(text).locate(text.index(character)) for character in "一二三四"]
    assert places == [(1, 1), (2, 1), (3, 1), (4, 3)]
