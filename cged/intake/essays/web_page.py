"""An essay in HTML, such as the onlinetext.html that Moodle makes of a typed answer."""

from __future__ import annotations

from cged.intake import limits
from cged.intake.markup import html
from cged.intake.submission import Found, ReadOptions, Submission


def read(file: Submission, options: ReadOptions) -> Found:
    root = html.parse(file.text(limits.MARKUP_BYTES), file.source)
    yield file.essay(html.text_of(root), pictures=html.has_pictures(root))
