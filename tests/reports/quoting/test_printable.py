import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from cged.reports.quoting.printable import one_line, printable


@given(st.text(st.characters(max_codepoint=0xFF) | st.characters(codec=None)))
def test_no_control_is_left_and_no_offset_moves(text):
    shown = one_line(text)
    assert len(shown) == len(printable(text)) == len(text)
    assert not {unicodedata.category(c) for c in shown} & {"Cc", "Cs", "Zl", "Zp"}


def test_controls_become_visible_and_line_breaks_stay_single():
    assert printable("𠮷\x1b[2J\u202e\t一\r\n二\r三") == "𠮷␛[2J\ufffd\t一\u200b\n二\n三"
