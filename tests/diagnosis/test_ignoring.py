import pytest

from cged.annotation import Mistake
from cged.diagnosis.ignoring import IgnoreList

TEXT = "我的同屋叫阿卜杜拉。"


def silenced(terms, text, start, end, kind="S"):
    return not IgnoreList(terms).without_ignored(text, [Mistake(start, end, kind)])


@pytest.mark.parametrize(
    ("start", "end", "kind", "expected"),
    [
        (6, 7, "S", True),
        (4, 6, "R", True),
        (7, 7, "M", True),
        (5, 9, "W", True),
        (2, 7, "W", True),
        (4, 5, "S", False),
        (5, 5, "M", False),
        (9, 9, "M", False),
        (4, 9, "W", False),
    ],
)
def test_only_what_would_change_the_term_is_silenced(start, end, kind, expected):
    assert silenced(["阿卜杜拉"], TEXT, start, end, kind) == expected


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("张伟", "張偉来了"),
        ("張偉", "张伟来了"),
        ("张伟", "张\n伟来了"),
        ("iphone", "ｉＰｈｏｎｅ坏了"),
        ("New York", "new york很大"),
        ("C++", "C++很难"),
    ],
)
def test_a_term_matches_however_it_is_written(term, text):
    assert silenced([term], text, 0, 1)


def test_a_term_does_not_match_inside_a_latin_word():
    assert not silenced(["Li"], "Like it", 0, 4, "E")
    assert silenced(["Li", "Li K"], "Li Kai", 0, 2, "E")


def test_overlapping_terms_both_count():
    assert silenced(["北京", "京剧院"], "北京剧院", 3, 4)


def test_blank_terms_silence_nothing_and_one_string_is_one_term():
    assert not silenced(["", " ", ".*"], TEXT, 0, 1)
    assert not silenced("我们", TEXT, 0, 1)
