"""An essay in Markdown, read as it looks once rendered."""

from __future__ import annotations

import re

from markdown_it import MarkdownIt

from cged.formats import limits, plain_text, web_page
from cged.formats.submission import Found, ReadOptions, Submission

_FRONT_MATTER = re.compile(r"\A---\r?\n(?:[\w-]+:.*\n(?:[ \t-]+[^-\s].*\n)*)+---\r?\n")


def read(file: Submission, options: ReadOptions) -> Found:
    if options.layout in ("lines", "list"):
        yield from plain_text.read(file, options)
        return
    # Chinese paragraphs are indented, which would make them code.
    renderer = MarkdownIt("commonmark", {"breaks": True, "maxNesting": 100})
    renderer.enable(["table", "strikethrough"]).disable("code")
    source = _FRONT_MATTER.sub("", file.text(limits.MARKDOWN_BYTES))
    root = web_page.parse(renderer.render(source), file.source)
    yield file.essay(web_page.text_of(root), pictures=web_page.has_pictures(root))
