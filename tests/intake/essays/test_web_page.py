import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.intake.essay_files import ESSAY, refusal, upload


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<H1>题目</H1><p>我<b>去</b>学校<p>再见", "题目\n\n我去学校\n\n再见"),
        ("<title>甲</title><style>p{}</style><script>乙</script>正<!-- 丙 -->文", "正文"),
        ("<p>一<br>\n  二</p>", "一\n二"),
        ("<p>我去学\n    校 and\n home</p>", "我去学校 and home"),
        ("<p>&lt;b&gt;&#x4E2D;&amp;</p>", "<b>中&"),
        ("<ruby>学<rp>(<rt>xué<rp>)</ruby>校", "学校"),
        ("我<del>来</del><ins>去</ins><i hidden>藏</i><i style='display: none'>藏</i>了", "我去了"),
        ("<table><tr><td>左<td>右</table>", "左\n\n右"),
        ("<pre>一\n二</pre>", "一\n二"),
        ("<html><body>一</body></html><p>二", "一\n\n二"),
        ('<?xml version="1.0" encoding="gbk"?><meta charset="big5"><p>中文</p>', "中文"),
    ],
)
def test_the_text_is_what_a_browser_shows(markup, text):
    assert upload("a.html", markup)[0].text == text


@given(st.lists(st.text("我去学校。<>&\"'😀", min_size=1), min_size=1))
def test_paragraphs_come_back_exactly(paragraphs):
    markup = "".join(f"<p>{html.escape(paragraph)}</p>\n" for paragraph in paragraphs)
    assert upload("a.html", markup)[0].text == "\n\n".join(paragraphs)


@pytest.mark.parametrize(
    ("markup", "cause"), [("<p><img src=a.jpg>", "picture"), ("<p><br>", "empty")]
)
def test_a_page_without_text_is_not_checked(markup, cause):
    assert cause in upload("a.html", markup)[0].reason


def test_deep_nesting_is_refused_rather_than_cut_short():
    assert upload("a.html", "<div>" * 500 + ESSAY)[0].text == ESSAY
    assert "nested" in refusal(upload("a.html", "开头" + "<div>" * 5000 + ESSAY))
