import pytest

from cged.annotation import Document, Mistake
from cged.formats import jsonl


@pytest.mark.parametrize("marks", [0, 1000, 1001, 2000, 2500])
def test_a_line_is_the_same_whole_or_in_pieces(marks):
    mistakes = tuple(Mistake(at, at + 1, "R", suggestions=("",)) for at in range(marks))
    document = Document('"mistakes": [', '"mistakes": [' + "了" * 2500, mistakes)
    pieces = list(jsonl.render_pieces(document))
    assert "".join(pieces) == jsonl.as_line(jsonl.as_record(document))
    assert (len(pieces) > 1) == (marks > 1000)
