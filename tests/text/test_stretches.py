import pytest
from hypothesis import given
from hypothesis import strategies as st

from cged.text.stretches import stretches


def cut(text, longest):
    return [text[start:end] for start, end in stretches(text, longest)]


@given(st.text("我好。，“”\n A.", max_size=80), st.integers(1, 20))
def test_they_make_up_the_text_and_none_is_too_long(text, longest):
    found = cut(text, longest)
    assert "".join(found) == text
    assert max(map(len, found)) <= longest
    assert all(found) or not text


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("好。\n我来。你去。他走。", "好。\n"),
        ("好。我来。你，去他走了吗。", "好。我来。"),
        ("好。说：“来。去。走吧。”", "好。"),
        ("好。你来了吗吗吗吗。”好", "好。"),
        ("Go. I ran. We", "Go. "),
        ("好，好好好好好好好好好好", "好，"),
        ("好" * 12, "好" * 10),
    ],
)
def test_a_cut_is_at_the_last_best_end_outside_a_quotation(text, first):
    assert cut(text, 10)[0] == first
