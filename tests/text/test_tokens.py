from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cged.text.tokens import FOREIGN, LATIN, NUMBER, characters, joined_into_words

MIXED = st.text("我們去了學校看著⻓𠮷😀 \n\u200b\0\u0301\ud800aZ3３.,…—“”のＡ") | st.text()
UNSEEN = [" ", "\u3000", "\t", "\u200b", "\ufeff", "\u2060", "\xa0", "\xad", "\0", "\x1d", "😀"]


def as_given(text, tokens):
    return [text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)]


@given(MIXED, st.booleans())
def test_tokens_lie_in_the_text_in_order(text, words):
    tokens = joined_into_words(characters(text)) if words else characters(text)
    edges = [edge for span in zip(tokens.starts, tokens.ends, strict=True) for edge in span]
    assert all(a <= b for a, b in pairwise([0, *edges, len(text)]))
    assert all(as_given(text, tokens))
    assert all(tokens.forms)


@given(st.lists(st.text(st.sampled_from(UNSEEN), max_size=2), min_size=10, max_size=10))
def test_spaces_and_invisible_characters_change_only_offsets(gaps):
    plain = "我昨天去了了学校。"
    text = "".join(gap + character for gap, character in zip(gaps, [*plain, ""], strict=True))
    tokens = characters(text)
    assert tokens.forms == as_given(text, tokens) == list(plain)


@pytest.mark.parametrize(
    ("text", "forms", "given_as"),
    [
        ("2023年买iPhone 15。", [NUMBER, "年", "买", LATIN, "。"], "2023|年|买|iPhone 15|。"),
        ("２０２３年买ｉＰａｄ", [NUMBER, "年", "买", LATIN], "２０２３|年|买|ｉＰａｄ"),
        ("3.5斤.好!", [NUMBER, "斤", "。", "好", "！"], "3.5|斤|.|好|!"),
        ("1,000元涨5%", [NUMBER, "元", "涨", NUMBER], "1,000|元|涨|5%"),
        ("😀𠮷我", ["𠮷", "我"], "𠮷|我"),
        ("好……他——走...", ["好", "…", "他", "—", "走", "…"], "好|……|他|——|走|..."),
        ("问：「哪？」", ["问", "：", "“", "哪", "？", "”"], "问|：|「|哪|？|」"),
        ("说nǐ hǎo吧", ["说", LATIN, "吧"], "说|nǐ hǎo|吧"),
        ("读ma\u0304吧", ["读", LATIN, "吧"], "读|ma\u0304|吧"),
        ("叫さくら和지민", ["叫", FOREIGN, "和", FOREIGN], "叫|さくら|和|지민"),
        ("⼀⻓們", ["一", "长", "们"], "⼀|⻓|們"),
    ],
)
def test_forms_and_their_places(text, forms, given_as):
    tokens = characters(text)
    assert tokens.forms == forms
    assert as_given(text, tokens) == given_as.split("|")


def test_words_keep_the_places_of_their_characters():
    text = "我們 昨\n天買了iPad。"
    tokens = joined_into_words(characters(text))
    assert tokens.forms == ["我们", "昨天", "买", "了", LATIN, "。"]
    assert as_given(text, tokens) == ["我們", "昨\n天", "買", "了", "iPad", "。"]
