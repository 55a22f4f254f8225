"""An essay in Markdown, read as it looks once rendered."""

from __future__ import annotations

import re

from cged.errors import InputError
from cged.intake import limits
from cged.intake.essays import plain_text, web_page
from cged.intake.markup import html
from cged.intake.submission import Found, ReadOptions, Submission
from cged.messages import Message

_FRONT_MATTER = re.compile(r"\A\s*---\r?\n(?:[\w-]+:.*\n(?:[ \t-]+[^-\s].*\n)*)+---\r?\n")
# An essay holds no code: what stands in a fence, or on the fence's own line, is prose.
_FENCE = re.compile(r"^[ \t]*(?:`{3,}|~{3,})[ \t]*[A-Za-z]*[ \t]*(?=\r?$)|`{3,}", re.MULTILINE)
# As markup, a row of tildes or a note such as `[注]: 我…` would hide its line.
_MEANT_AS_TEXT = re.compile(r"~{3,}|^\[(?=[^\]\n]{1,100}\]:\s*[^\x00-\x7f])", re.MULTILINE)
# Struck-out text, and the bold that CommonMark does not see next to Chinese punctuation.
_LEFTOVER = re.compile(r"<s>[^<]*</s>|(?<!\*)\*\*(?!\*)")


def read(file: Submission, options: ReadOptions) -> Found:
    from markdown_it import MarkdownIt

    if options.layout in ("lines", "list"):
        yield from plain_text.read(file, options)
        return
    # Chinese paragraphs are indented, which would make them code.
    renderer = MarkdownIt("commonmark", {"breaks": True, "maxNesting": limits.MARKDOWN_DEPTH})
    renderer.enable(["table", "strikethrough"]).disable(["code", "fence"])
    tokens = renderer.parse(_as_prose(file.text(limits.MARKDOWN_BYTES)))
    # The parser drops whatever lies deeper, without a word.
    if any(token.level >= limits.MARKDOWN_DEPTH - 1 for token in tokens):
        raise InputError(file.source, Message("lists-too-deep"))
    markup = renderer.renderer.render(tokens, renderer.options, {})
    root = html.parse(_LEFTOVER.sub("", markup), file.source)
    yield from web_page.essays_in(root, file, options)


def _as_prose(source: str) -> str:
    source = _FRONT_MATTER.sub("", _FENCE.sub("", source))
    source = _MEANT_AS_TEXT.sub(lambda marks: "".join(f"\\{mark}" for mark in marks[0]), source)
    return html.typed_tags_kept(source)
