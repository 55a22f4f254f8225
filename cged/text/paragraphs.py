"""Telling the line breaks that end a paragraph from those that only wrap it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

_LINE = re.compile(r"([^\r\n\v\f\x85\u2028\u2029]*)(?:\r\n|.|\Z)", re.DOTALL)
_INVISIBLE = re.compile("[\ufeff\u200b\u200c\u200d\u2060]")
_CANNOT_END = tuple("，、,（(“‘《「『")
_CANNOT_START = tuple("，。、；：！？,;!?）)”’》」』")

_FULL_SHARE = 0.75
"""A wrapped line is at least this share of the longest line in its block."""
_SURELY_BODY_COLUMNS = 30


class _Line(NamedTuple):
    start: int
    end: int
    text: str
    indent: int

    @property
    def columns(self) -> int:
        return 2 * len(self.text) - len(self.text.encode("ascii", errors="ignore"))


def paragraphs(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each paragraph or title."""
    if text.isprintable() and text.strip():  # one line, as in a corpus
        yield 0, len(text)
        return
    lines = [_line(found) for found in _LINE.finditer(text)]
    widest = max(line.columns for line in lines)
    for filled, group in groupby(lines, key=lambda line: bool(line.text)):
        if filled:
            yield from _split_block(list(group), widest)


def _line(found: re.Match[str]) -> _Line:
    visible = _INVISIBLE.sub("", found[1])
    return _Line(*found.span(1), visible.strip(), len(visible) - len(visible.lstrip()))


def _split_block(block: list[_Line], widest_in_text: int) -> Iterator[tuple[int, int]]:
    columns = max(line.columns for line in block)
    characters = max(len(line.text) for line in block)
    margin = min(line.indent for line in block)
    # A title and a name above the essay form a narrow block, whose first line only looks full.
    is_body = columns >= min(_SURELY_BODY_COLUMNS, _FULL_SHARE * widest_in_text)

    def wraps(line: _Line, following: _Line) -> bool:
        if line.text.endswith(_CANNOT_END) or following.text.startswith(_CANNOT_START):
            return True
        indent = min(line.indent - margin, 2)
        full = (
            line.columns + 2 * indent >= _FULL_SHARE * columns
            or len(line.text) + indent >= _FULL_SHARE * characters
        )
        return is_body and full and following.indent == margin

    start = block[0].start
    for line, following in pairwise(block):
        if not wraps(line, following):
            yield start, line.end
            start = following.start
    yield start, block[-1].end
