from hypothesis import given

from cged.reports.quoting.markup import paragraphs
from cged.reports.quoting.printable import printable
from tests.reports.essays import documents, essay


@given(documents())
def test_each_character_is_drawn_once_under_exactly_its_marks(document):
    runs = [run for paragraph in paragraphs(document) for run in paragraph.runs]
    assert "".join(run.text for run in runs) == printable(document.text)
    assert [set(run.kinds) for run in runs for _ in run.text] == [
        {m.type for m in document.mistakes if m.start <= i < m.end}
        for i in range(len(document.text))
    ]


@given(documents())
def test_each_number_stands_where_its_mark_ends_beside_its_note(document):
    position, numbers = 0, []
    for paragraph in paragraphs(document):
        ended = []
        for run in paragraph.runs:
            position += len(run.text)
            assert all(mistake.end == position for _, mistake in run.ending)
            ended += [number for number, _ in run.ending]
        assert sorted(ended) == [number for number, _ in paragraph.notes]
        numbers += sorted(ended)
    assert numbers == list(range(1, len(document.mistakes) + 1))


def test_paragraphs_part_at_line_breaks_outside_marks():
    found = paragraphs(essay("a", "题目\r\n\r\n我{学\n校去|W}{|M}\n完\n"))
    assert [len(paragraph.notes) for paragraph in found] == [0, 2, 0]
