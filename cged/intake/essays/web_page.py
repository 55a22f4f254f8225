"""An essay in HTML, such as the onlinetext.html that Moodle makes of a typed answer."""

from __future__ import annotations

from cged.intake import limits
from cged.intake.markup import html
from cged.intake.markup.office import Element
from cged.intake.sheets import embedded
from cged.intake.submission import Found, ReadOptions, Submission


def read(file: Submission, options: ReadOptions) -> Found:
    return essays_in(html.parse(file.text(limits.MARKUP_BYTES), file.source), file, options)


def essays_in(root: Element, file: Submission, options: ReadOptions) -> Found:
    text = html.text_of(root)
    rows = embedded.read(file, html.grids(root), text, options)
    yield from rows or [file.essay(text, pictures=html.has_pictures(root))]
