import pytest

from cged.text.language import reason_not_checked


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (" \n\u3000", "empty"),
        ("。。。！", "no Chinese"),
        ("I went to school.", "no Chinese"),
        ("私は昨日学校へ行きました。", "Japanese"),
        ("他の学生も来ました。", "Japanese"),
        ("我々の授業は終了しました。", "Japanese"),
        ("是非また来てください。", "Japanese"),
        ("나는 어제 학교에 갔다.", "no Chinese"),
        ("나는 어제 學校에 갔다.", "Korean"),
    ],
)
def test_what_is_not_chinese_is_not_checked(text, cause):
    assert cause in reason_not_checked(text, "zh")


@pytest.mark.parametrize(
    "text",
    [
        "好",
        "⻓",
        "他叫さくら。",
        "我喜欢说ありがとうございます。",
        "韩国人说안녕하세요。",
        "了解他人",
    ],
)
def test_chinese_may_quote_other_languages(text):
    assert reason_not_checked(text, "zh") is None


def test_an_english_model_needs_english():
    assert reason_not_checked("She walk.", "en") is None
    assert "no English" in reason_not_checked("她走了。", "en")
