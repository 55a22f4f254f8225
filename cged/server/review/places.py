"""A mark's place: its words, its fix and its neighbours, by which it is known in any essay."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cged.text import tokens

_REACH = 20
_SENTENCE_ENDS = ("。", "！", "？")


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
            if neighbours(text, start, start + len(self.written)) == (self.before, self.after):
                yield start
            found = text.find(wording, found + 1)


def neighbours(text: str, start: int, end: int) -> tuple[str, str]:
    """The word or punctuation mark on each side, with any space between."""
    left = text[max(0, start - _REACH) : start].rpartition("\n")[2]
    right = text[end : end + _REACH].partition("\n")[0]
    earlier, later = (tokens.joined_into_words(tokens.characters(side)) for side in (left, right))
    opens_sentence = not earlier or earlier.forms[-1] in _SENTENCE_ENDS
    return "" if opens_sentence else left[earlier.starts[-1] :], right[
        : later.ends[0]
    ] if later else ""
