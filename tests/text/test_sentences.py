import pytest
from hypothesis import given
from hypothesis import strategies as st

from cged.text.sentences import TextSettings, sentences

BODY = (
    "上个周末我和同屋坐了3.5个小时的火车去看海。"
    "他问：“你带了了iPhone吗？”我说没有，因为我想好好休息一下。"
)
ENGLISH = TextSettings(language="en", tokens="word")


def cut(text, settings=None, between=""):
    return [between.join(s.tokens.forms) for s in sentences(text, settings or TextSettings())]


def wrapped(text, width, ending="\n"):
    return ending.join(text[start : start + width] for start in range(0, len(text), width))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("我买了3.5斤苹果.很好吃!真的?", ["我买了<number>斤苹果。", "很好吃！", "真的？"]),
        ("他问：“去哪儿？”我没说。", ["他问：“去哪儿？”", "我没说。"]),
        ('他说"好。"我走了。"再见。"', ['他说"好。"', "我走了。", '"再见。"']),
        ("真的吗？！我想……不对", ["真的吗？！", "我想…不对"]),
        ("", []),
        (" \n\ufeff", []),
    ],
)
def test_where_sentences_end(text, expected):
    assert cut(text) == expected


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_wrapping_at_every_width_changes_nothing(ending):
    for width in range(1, len(BODY)):
        assert cut(wrapped(BODY, width, ending)) == cut(BODY), width


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("indent", ["", "\u3000\u3000"])
def test_a_title_stays_apart_from_a_wrapped_body(gap, indent):
    for width in range(10, len(BODY) + 3):
        text = "我的周末\n王小雨" + gap + wrapped(indent + BODY, width)
        assert cut(text) == ["我的周末", "王小雨", *cut(BODY)], width


def test_paragraphs_without_a_full_stop_stay_apart():
    unfinished = "\u3000\u3000我们在海边住了两天每天早上都去看日出"
    for width in range(8, 30):
        text = wrapped(unfinished, width) + "\n" + wrapped("\u3000\u3000" + BODY, width)
        assert cut(text) == [unfinished.strip(), *cut(BODY)], width


@given(st.text("我去了，", min_size=1, max_size=400) | st.integers(1, 2000).map("好".__mul__))
def test_pieces_answer_for_every_position_once(text):
    owned = []
    for sentence in sentences(text, TextSettings(max_tokens=48)):
        assert len(sentence.tokens) <= 48
        owned += [sentence.span(position, position)[0] for position in sentence.own]
    assert owned == list(range(len(text) + 1))


def test_a_piece_is_cut_at_a_pause_and_sees_past_it():
    first, second = sentences("好" * 99 + "，" + "大" * 60, TextSettings())
    assert first.own == range(100)
    assert first.tokens.forms[-1] == "大"
    assert second.tokens.forms[0] == "好"


def test_offsets_are_the_whole_texts():
    text = "题目\n\n  第一句。 第二句"
    *_, last = sentences(text, TextSettings())
    assert last.span(0, 3) == (text.index("第二"), len(text))
    assert last.span(3, 3) == (len(text), len(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I don’t know. She's late!", ["I do n't know .", "She 's late !"]),
        ("Mr. Li paid 1,000.50 at 9:30 a.m. today", ["Mr. Li paid 1,000.50 at 9:30 a.m. today"]),
        ('He said "Go." We went...', ['He said " Go . "', "We went ..."]),
        ("a well-known o'clock can't", ["a well-known o'clock ca n't"]),
    ],
)
def test_english_is_cut_as_its_corpora_are(text, expected):
    assert cut(text, ENGLISH, " ") == expected


@given(st.text("ab I.'n t,-3\n"))
def test_english_tokens_are_the_text_without_its_spaces(text):
    found = [sentence.tokens for sentence in sentences(text, ENGLISH)]
    spans = [span for t in found for span in zip(t.starts, t.ends, strict=True)]
    assert [text[start:end] for start, end in spans] == [form for t in found for form in t.forms]
    assert "".join(cut(text, ENGLISH)) == "".join(text.split())
