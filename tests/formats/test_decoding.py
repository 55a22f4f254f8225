import io
import re
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cged.errors import InputError
from cged.formats import decoding
from cged.formats.decoding import decode, read_lines, split_lines

SIMPLIFIED = "我昨天去了了学校，可是老师没有来上课。\n所以我们在教室里自己复习了生词。\n"
TRADITIONAL = "我昨天去了了學校，可是老師沒有來上課。\n所以我們在教室裡自己複習了生詞。\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(SIMPLIFIED, name) for name in ("utf-8", "utf-8-sig", "utf-16", "gbk")]
    + [(TRADITIONAL, "big5"), (TRADITIONAL, "gbk"), ("", "utf-8"), ("我\0\x1d\x1b好", "utf-8")],
)
def test_encodings_give_the_same_text(text, encoding):
    assert decode(text.encode(encoding), "a.txt") == text


def test_a_few_broken_bytes_get_a_notice_with_their_line(caplog):
    data = "\ufffd".encode() + (SIMPLIFIED * 3).encode() + b"\xe5\x88" + SIMPLIFIED.encode()
    assert decode(data, "a.txt") == f"\ufffd{SIMPLIFIED * 3}\ufffd{SIMPLIFIED}"
    assert caplog.messages == ["a.txt:7: broken bytes were read as U+FFFD (1 in all)"]


def test_a_replacement_character_in_the_file_is_no_fault(caplog):
    assert decode("我\ufffd好".encode(), "a.txt") == "我\ufffd好"
    assert not caplog.messages


def test_much_that_is_undecodable_is_refused_by_name():
    with pytest.raises(InputError, match=r"a\.txt:3: over 1%"):
        decode(SIMPLIFIED.encode() + b"\xff\x80" * 20, "a.txt")


@given(st.text("a\r\n\x1d\u2028").map("我们的学校".__add__), st.integers(16, 24))
def test_lines_break_only_at_cr_and_lf_wherever_the_blocks_end(text, block):
    expected = re.split("\r\n|\r|\n", text)
    expected = expected if expected[-1] else expected[:-1]
    with patch.object(decoding, "_BLOCK", block):
        streamed = list(decoding.stream_lines(io.BytesIO(text.encode("utf-8-sig")), "a"))
    assert list(split_lines(text)) == streamed == expected


def test_a_stream_names_the_line_of_its_first_broken_byte(monkeypatch, caplog):
    monkeypatch.setattr(decoding, "_BLOCK", 301)
    data = (SIMPLIFIED * 40).encode() + b"\xff" + SIMPLIFIED.encode()
    assert list(decoding.stream_lines(io.BytesIO(data), "a"))[80].startswith("\ufffd我")
    assert caplog.messages == ["a:81: broken bytes were read as U+FFFD (1 in all)"]


def test_a_character_may_straddle_two_blocks(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(decoding, "_BLOCK", 301)
    (tmp_path / "a").write_text(SIMPLIFIED * 40, encoding="utf-8")
    assert list(read_lines(tmp_path / "a")) == SIMPLIFIED.splitlines() * 40
    assert not caplog.messages


def test_an_absent_file_is_named(tmp_path):
    with pytest.raises(InputError, match="nowhere: cannot be read"):
        list(read_lines(tmp_path / "nowhere"))
