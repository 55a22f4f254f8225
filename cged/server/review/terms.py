"""The term to offer for the ignore list."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right

from cged.text import tokens
from cged.text.script import HAN

_REACH = 20


def term_around(text: str, start: int, end: int) -> str:
    """The words that a span touches. A lone character, such as 的, takes its neighbours too."""
    offset = max(0, start - _REACH)
    near, start, end = text[offset : end + _REACH], start - offset, end - offset
    if not HAN.search(near):
        touched = (w for w in re.finditer(r"[\w'’-]+", near) if start < w.end() and w.start() < end)
        return " ".join(word[0] for word in touched)
    words = tokens.joined_into_words(tokens.characters(near))
    first, last = bisect_right(words.ends, start), bisect_left(words.starts, end)
    if sum(map(len, words.forms[first:last])) < 2:
        if first > 0 and HAN.match(words.forms[first - 1]):
            first -= 1
        if last < len(words) and HAN.match(words.forms[last]):
            last += 1
    spans = zip(words.starts[first:last], words.ends[first:last], strict=True)
    written = "".join(near[a:b] for a, b in spans)
    return "".join(filter(str.isprintable, written))
