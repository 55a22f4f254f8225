import pytest

from cged.server.review.terms import term_around


@pytest.mark.parametrize(
    ("marked", "term"),
    [
        ("他叫[阿卜]杜拉。", "阿卜杜拉"),
        ("😀他叫阿卜\n[杜]\u200b拉。", "阿卜杜拉"),
        ("他跑[的]很快。", "跑的很快"),
        ("我們去圖[書]館。", "圖書館"),
        ("好，我[]朋友来了。", "我朋友"),
        ("I met [Li  Wei] there.", "Li Wei"),
        ("，[]。", ""),
    ],
)
def test_a_term_is_whole_words_and_never_one_character(marked, term):
    start, end = marked.index("["), marked.index("]") - 1
    assert term_around(marked.replace("[", "").replace("]", ""), start, end) == term
