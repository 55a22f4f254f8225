"""An essay in Markdown, read as it looks once rendered."""

from __future__ import annotations

import re

from cged.errors import InputError
from cged.intake import limits
from cged.intake.essays import plain_text
from cged.intake.markup import html
from cged.intake.submission import Found, ReadOptions, Submission
from cged.messages import Message

_FRONT_MATTER = re.compile(r"\A\s*---\r?\n(?:[\w-]+:.*\n(?:[ \t-]+[^-\s].*\n)*)+---\r?\n")
# An essay holds no code: what stands in a fence, or on the fence's own line, is prose.
_FENCE = re.compile(r"^[ \t]*(?:`{3,}|~{3,})[ \t]*[A-Za-z]*[ \t]*(?=\r?$)|`{3,}", re.MULTILINE)
# As markup, a row of tildes or a note such as `[注]: 我…` would hide its line.
_MEANT_AS_TEXT = re.compile(r"~{3,}|^\[(?=[^\]\n]{1,100}\]:\s*[^\x00-\x7f])", re.MULTILINE)
# A student who types <script> means the word; as a tag it would hide the rest of the essay.
_UNKNOWN_TAG = re.compile(
    r"<(?=/?[a-z?]|!\[)(?!https?:|/?(a|b|br|center|del|div|em|font|h\d|i|img|li|mark|ol|p|r[pt]|ruby"
    r"|span|strong|su[bp]|table|t[dhr]|tbody|thead|u|ul)[\s/>])",
    re.IGNORECASE,
)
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
    yield file.essay(html.text_of(root), pictures=html.has_pictures(root))


def _as_prose(source: str) -> str:
    source = _FRONT_MATTER.sub("", _FENCE.sub("", source))
    source = _MEANT_AS_TEXT.sub(lambda marks: "".join(f"\\{mark}" for mark in marks[0]), source)
    closed, end, rest = _UNKNOWN_TAG.sub("&lt;", source).rpartition("-->")
    return closed + end + rest.replace("<!--", "&lt;!--")
