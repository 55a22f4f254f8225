"""An essay in HTML, such as the onlinetext.html that Moodle makes of a typed answer."""

from __future__ import annotations

from cged.intake import limits
from cged.intake.markup import html, squared_paper
from cged.intake.markup.office import Element
from cged.intake.sheets import embedded
from cged.intake.submission import Found, ReadOptions, Submission


def read(file: Submission, options: ReadOptions) -> Found:
    return essays_in(html.parse(file.text(limits.MARKUP_BYTES), file.source), file, options)


def essays_in(root: Element, file: Submission, options: ReadOptions) -> Found:
    _join_squares(root)
    text = html.text_of(root)
    rows = embedded.read(file, html.grids(root), text, options)
    yield from rows or [file.essay(text, pictures=html.has_pictures(root))]


def _join_squares(root: Element) -> None:
    for table, grid in zip(html.tables(root), html.grids(root), strict=True):
        if text := squared_paper.running_text(grid.rows):
            table.clear(keep_tail=True)
            table.tag, table.text = "pre", text
