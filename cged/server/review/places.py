"""A mark's place: its words, its fix and its neighbours, by which it is known in any essay."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from cged.text import tokens

_REACH = 20
_SENTENCE_ENDS = ("。", "！", "？")
_PAUSE = re.compile("(?<=[一-鿿])[，。！？、；：](?=[一-鿿]|$)")
"""No word crosses one, so what lies beyond need not be divided into words."""


class Place(NamedTuple):
    """All as written, since a fix holds only for its own script and spacing."""

    before: str
    """Empty at the start of a sentence."""
    written: str
    fix: str | None
    after: str

    @property
    def wording(self) -> str:
        return self.before + self.written + self.after

    def starts_in(self, text: str) -> Iterator[int]:
        wording = self.wording
        found = text.find(wording) if wording else -1
        while found >= 0:
            start = found + len(self.before)
            end = start + len(self.written)
            if _before(text, start) == self.before and _after(text, end) == self.after:
                yield start
            found = text.find(wording, found + 1)


def neighbours(text: str, start: int, end: int) -> tuple[str, str]:
    """The word or punctuation mark on each side, with any space between."""
    return _before(text, start), _after(text, end)


def _before(text: str, start: int) -> str:
    left = text[max(0, start - _REACH) : start].rpartition("\n")[2]
    left = left[max((pause.start() for pause in _PAUSE.finditer(left)), default=0) :]
    words = tokens.joined_into_words(tokens.characters(left))
    return "" if not words or words.forms[-1] in _SENTENCE_ENDS else left[words.starts[-1] :]


def _after(text: str, end: int) -> str:
    right = text[end : end + _REACH].partition("\n")[0]
    right = right[: pause.end()] if (pause := _PAUSE.search(right)) else right
    words = tokens.joined_into_words(tokens.characters(right))
    return right[: words.ends[0]] if words else ""
