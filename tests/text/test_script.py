import pytest
from hypothesis import given
from hypothesis import strategies as st

from cged.text.script import fold_radicals, han_only, is_traditional, simplify, to_traditional


@pytest.mark.parametrize(
    ("text", "simple"),
    [
        ("我們昨天去了了學校。", "我们昨天去了了学校。"),
        ("他看著原著。电脑坏了。", "他看着原著。电脑坏了。"),
        ("成绩显著，著名作家", "成绩显著，著名作家"),
        ("妳\0們的頭髮很乾淨", "你\0们的头发很干净"),
        ("⼀⻓⻢⼾\uf900", "一长马户岂"),
    ],
)
def test_simplify(text, simple):
    assert simplify(text) == simple


@given(st.text(st.characters(min_codepoint=0x2E80, max_codepoint=0xFAFF)) | st.text())
def test_conversions_move_no_character(text):
    assert len(simplify(text)) == len(to_traditional(text)) == len(fold_radicals(text)) == len(text)


def test_every_kangxi_radical_is_a_han_character():
    assert len(han_only("".join(map(chr, range(0x2F00, 0x2FD6))))) == 214


def test_han_only():
    assert han_only("我們 3 個人，⻓大了!") == "我们个人长大了"


@pytest.mark.parametrize(
    ("text", "traditional"),
    [
        ("我們去學校", True),
        ("皇后在台北說話", True),
        ("我们去学校", False),
        ("我们去学校看書", False),
        ("他在山上", False),
    ],
)
def test_is_traditional(text, traditional):
    assert is_traditional(text) == traditional
