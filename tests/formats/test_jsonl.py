import pytest

from cged.annotation import Document, Mistake
from cged.formats import jsonl

KEYS = '"text": "", "mistakes": ['


@pytest.mark.parametrize("marks", [0, 1000, 1001, 2500])
@pytest.mark.parametrize("length", [20_000, 20_001, 40_000])
def test_a_line_is_the_same_whole_or_in_pieces(marks, length):
    mistakes = tuple(Mistake(at, at + 1, "R", suggestions=("",)) for at in range(marks))
    document = Document(KEYS, (f"{KEYS}了\\\n\u2028\ud800𠀀" * length)[:length], mistakes)
    pieces = list(jsonl.render_pieces(document))
    assert "".join(pieces) == jsonl.as_line(jsonl.as_record(document))
    assert (len(pieces) > 1) == (length > 20_000)
