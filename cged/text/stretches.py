"""Cutting a text far longer than any essay where the cut is least felt."""

from __future__ import annotations

import re
from collections.abc import Iterator

_ENDS = (
    re.compile(r'\n\r?\n|[。！？.!?][”」"]?[^\S\n]*\n'),
    re.compile(r"[。！？](?=\w)|[.!?] (?=[A-Z])"),
    re.compile(r"[，,\s]"),
)
"""Of a paragraph, a sentence and a clause."""
_OPENERS, _CLOSERS, _LONGEST_QUOTATION = "“「《（", "”」》）", 1000


def stretches(text: str, longest: int) -> Iterator[tuple[int, int]]:
    """The start and end of each."""
    start = 0
    while (last := start + longest) < len(text):
        found = ([*end.finditer(text, start, last + 1)] for end in _ENDS)
        ends = (each.end() for kind in found for each in reversed(kind) if each.end() <= last)
        cut = next((at for at in ends if not _is_quoted(text, at)), last)
        yield start, cut
        start = cut
    yield start, len(text)


def _is_quoted(text: str, at: int) -> bool:
    before = text[max(at - _LONGEST_QUOTATION, 0) : at]
    return max(map(before.rfind, _OPENERS)) > max(map(before.rfind, _CLOSERS))
