from dataclasses import replace
from pathlib import PurePosixPath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cged.annotation import Mistake
from cged.intake.markup.office import Package
from cged.intake.markup.word_text import WordText
from cged.intake.own_output import recognise
from cged.intake.submission import Submission
from cged.reports.word.copy import marked_copy
from tests.intake import essay_files as files
from tests.intake.essay_files import ESSAY, OTHER, THIRD, paragraph, table_of, upload

PARAGRAPHS = ["我的周末", ESSAY + OTHER, THIRD]
TEXT = "\n\n".join(PARAGRAPHS)


def lines(paragraphs=PARAGRAPHS, width=10, blank=""):
    rows = []
    for text in paragraphs:
        squares = [blank, blank, *text]
        squares += [blank] * (-len(squares) % width)
        rows += [squares[start : start + width] for start in range(0, len(squares), width)]
    return rows


def read(*blocks):
    (document,) = upload("a.docx", files.word_file(*blocks))
    return document.text


ROWS = lines()
PAPERS = {
    "plain": table_of([*ROWS, [""] * 10]),
    "spaces in blank squares": table_of(lines(blank="\u3000")),
    "spacer rows": table_of([row for line in ROWS for row in (line, [""])]),
    "counts between lines": table_of([*ROWS[:2], ["100字"], *ROWS[2:]]),
    "a title row": table_of([["我的周末"], *ROWS[1:]]),
    "a table a page": table_of(ROWS[:2]) + paragraph("") + table_of(ROWS[2:]),
    "a table a line": "".join(table_of([row]) for row in ROWS),
    "in a frame": f"<w:tbl><w:tr><w:tc>{table_of(ROWS)}</w:tc></w:tr></w:tbl>",
    "vertical": table_of(list(zip(*reversed(ROWS), strict=True))),
}


@pytest.mark.parametrize("body", PAPERS.values(), ids=PAPERS)
def test_squared_paper_reads_as_running_text(body):
    assert read(paragraph("前"), body, paragraph("后")) == f"前\n\n{TEXT}\n\n后"


def test_a_square_may_hold_a_mark_or_two_digits_too():
    rows = [
        ["我", "20", "26", "年", "来"],
        ["了", "中", "国", "学", "习。"],
        ["好", "", "", "", ""],
    ]
    assert read(table_of(rows)) == "我2026年来了中国学习。好"


def test_a_table_of_words_or_figures_is_not_paper():
    for row in (["星期一", "星期二", "星期三", "星期四", "星期五"], list("12345")):
        assert read(table_of([row])) == "\n\n".join(row)


@settings(max_examples=30, derandomize=True)
@given(
    st.lists(st.text("我去了学校，", min_size=3, max_size=30), min_size=1, max_size=4),
    st.integers(8, 20),
)
def test_every_character_is_found_again_in_its_cell(paragraphs, width):
    content = WordText(
        Package(files.word_file(table_of(lines(["我的周末" * 9, *paragraphs], width))), "a")
    )
    assert content.text.split() == ["我的周末" * 9, *paragraphs]
    assert all(content.text[piece.start] == piece.first.text for piece in content.pieces)


@pytest.mark.parametrize("paper", ["plain", "vertical"])
def test_a_copy_keeps_the_paper_with_a_mark_over_a_line_end(paper):
    (essay,) = upload("a.docx", files.word_file(PAPERS[paper]))
    start = TEXT.index("学校，看")
    mark = Mistake(start, start + 4, "W", 0.9, ("看，学校",))
    copy = marked_copy(replace(essay, checked=True, mistakes=(mark,)))
    body = files.unzipped(copy)["word/document.xml"].decode()
    assert body.index("<w:tbl>") < body.index("commentRangeStart") < body.index("commentRangeEnd")
    assert upload("a.docx", copy)[0].text == TEXT
    assert recognise(Submission.of_bytes(PurePosixPath("a.docx"), "a", copy)) == "copy"
