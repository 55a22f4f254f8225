"""What jieba's dictionary says about a word, and where a text's words begin and end."""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import cache
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path
from sys import intern

from cged.text.caches import essay_cache
from cged.text.words import cut

_CLAUSES = re.compile(r"[^\W_]+|.|\n")

Entry = tuple[int, str]
"""A word's count and commonest part of speech."""


def _lines() -> list[bytes]:
    # Found without importing jieba, which takes a fifth of a second.
    spec = find_spec("jieba")
    assert spec and spec.origin
    return Path(spec.origin).with_name("dict.txt").read_bytes().splitlines()


def _parsed(line: bytes) -> tuple[str, Entry]:
    word, count, tag = line.decode().split()
    return word, (int(count), intern(tag))


@cache
def dictionary() -> dict[str, Entry]:
    return dict(map(_parsed, _lines()))


@cache
def _sorted_lines() -> list[bytes]:
    return sorted(_lines())


def entry(word: str, unknown: Entry = (0, "")) -> Entry:
    """For a few words, such as a class's names: it loads in a tenth of `dictionary`'s time."""
    lines = _sorted_lines()
    at = bisect_left(lines, word.encode(errors="replace") + b" ", hi=len(lines) - 1)
    found, known = _parsed(lines[at])
    return known if found == word else unknown


def is_wording(text: str) -> bool:
    """Whether there is more to it than punctuation, symbols and space."""
    return any(map(str.isalnum, text))


def boundaries(text: str) -> list[int]:
    """The offsets between words, from 0 to the text's length."""
    lengths = [length for clause in _CLAUSES.findall(text) for length in _word_lengths(clause)]
    return list(accumulate(lengths, initial=0))


# A text and its correction share most of their clauses.
@essay_cache(1024)
def _word_lengths(clause: str) -> tuple[int, ...]:
    if len(clause) == 1:
        return (1,)
    known = dictionary()
    lengths: list[int] = []
    for word in cut(clause):
        # jieba guesses that two stray characters are a new word; in learners' text they seldom are.
        guessed = word not in known and len(word) == 2 and not word.isascii()
        lengths += (1, 1) if guessed else (len(word),)
    return tuple(lengths)
