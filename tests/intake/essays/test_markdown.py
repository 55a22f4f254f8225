import pytest

from tests.intake.essay_files import refusal, upload


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("# 题目\n我**去**了[学校](b.html)。\n\n- 一\n- 二", "题目\n\n我去了学校。\n\n一\n\n二"),
        ("---\ntitle: 周末\ntags:\n  - a\n---\n正文", "正文"),
        ("    我去了*学校*。", "我去了学校。"),
        ("我去学\r\n校。", "我去学\n校。"),
        ("| 左 | 右 |\n|---|---|\n| 一 | 二 |", "左\n\n右\n\n一\n\n二"),
        ("我~~来~~去了。", "我去了。"),
        ("他说**“你好”**就走了。", "他说“你好”就走了。"),
        ("我写了<script>这个词。\n\n再见。", "我写了<script>这个词。\n\n再见。"),
        ("```我去了学校。\n```", "我去了学校。"),
        ("```我去了学校。```", "我去了学校。"),
        ("```text\r\n我去了学校。\r\n```\r\n", "我去了学校。"),
        ("```markdown\n---\ntitle: a\n---\n# 题目\n我**去**了<a1>。\n```", "题目\n\n我去了<a1>。"),
        ("~~~\n我去了学校。", "我去了学校。"),
        ("~~~我的周末~~~\n\n真开心~~~", "~~~我的周末~~~\n\n真开心~~~"),
        ("[注]: 我去了[学校][1]。\n\n[1]: b.html", "[注]: 我去了学校。"),
        ("<!-- 提示 -->\n\n<!--我去了学校。", "<!--我去了学校。"),
        ("<?我去了学校。", "<?我去了学校。"),
        ("一<br>二<u>三</u>", "一\n二三"),
    ],
)
def test_markup_is_left_out(source, text):
    assert upload("a.md", source)[0].text == text


def test_deep_nesting_is_refused_rather_than_dropped():
    assert "nested" in refusal(upload("a.md", "开头\n\n" + ">" * 200 + "正文"))
