"""Turning tokens into the arrays that a network takes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate, repeat
from operator import add

import numpy as np
from numpy.typing import NDArray

from cged.text.word_pieces import word_pieces

Ids = NDArray[np.int64]
Forms = Sequence[str]

PADDING, UNKNOWN, START, END = range(4)
RESERVED = ("<pad>", "<unk>", "<s>", "</s>")
TOKENIZER = "tokenizer"
"""The vocabulary that goes with "pieces". Its last entry is the tokenizer's JSON."""

_ZEROS = str.maketrans("123456789", "0" * 9)
_MOST_LETTERS = 24


class Vocabulary:
    """Entries in the order of their ids. The reserved ones come first."""

    def __init__(self, entries: Iterable[str]) -> None:
        self.entries = list(dict.fromkeys([*RESERVED, *entries]))
        self._ids = {entry: index for index, entry in enumerate(self.entries)}

    def __len__(self) -> int:
        return len(self.entries)

    def __contains__(self, entry: str) -> bool:
        return entry in self._ids

    def ids(self, entries: Iterable[str]) -> list[int]:
        return [*map(self._ids.get, entries, repeat(UNKNOWN))]


Vocabularies = Mapping[str, Vocabulary]


def plain(forms: Forms) -> list[str]:
    """Lower-cased, with every digit a 0. Chinese has neither."""
    return [form if form >= "\u2000" else form.lower().translate(_ZEROS) for form in forms]


def _bigrams(forms: Forms) -> list[str]:
    return [*map(add, forms, [*forms[1:], RESERVED[END]])]


ENTRIES: dict[str, Callable[[Forms], Iterable[str]]] = {
    "tokens": plain,
    "bigrams": _bigrams,
    "letters": "".join,
}
"""For each vocabulary that is counted from the data, what a sentence looks up in it."""


def padded(rows: Sequence[Sequence[int]], filler: int = PADDING) -> Ids:
    array = np.full((len(rows), max(map(len, rows))), filler, dtype=np.int64)
    for target, row in zip(array, rows, strict=True):
        target[: len(row)] = row
    return array


def encode(batch: Sequence[Forms], vocabularies: Vocabularies) -> dict[str, Ids]:
    """The inputs that the vocabularies call for. Sentences get <s> and </s>."""
    arrays = {"lengths": np.array([len(forms) + 2 for forms in batch], dtype=np.int64)}
    for name in ("tokens", "bigrams"):
        if name in vocabularies:
            rows = [[START, *vocabularies[name].ids(ENTRIES[name](forms)), END] for forms in batch]
            arrays[name] = padded(rows)
    if "letters" in vocabularies:
        arrays |= _spellings(batch, vocabularies["letters"])
    if "pieces" in vocabularies:
        arrays |= _word_pieces(batch, vocabularies["pieces"], vocabularies[TOKENIZER].entries[-1])
    return arrays


def positions(forms: Forms, vocabularies: Vocabularies) -> int:
    """How many the encoder reads."""
    if "pieces" in vocabularies:
        return encode([forms], vocabularies)["pieces"].size
    return len(forms) + 2


def _spellings(batch: Sequence[Forms], letters: Vocabulary) -> dict[str, Ids]:
    """Each distinct word is spelt once; `spelling_of` says which row a token has."""
    words = Vocabulary(form for forms in batch for form in forms)
    spelt = [[reserved] for reserved in range(len(RESERVED))]
    spelt += [letters.ids(word[:_MOST_LETTERS]) for word in words.entries[len(RESERVED) :]]
    return {
        "spellings": padded(spelt),
        "spelling_lengths": np.array([len(word) for word in spelt], dtype=np.int64),
        "spelling_of": padded([[START, *words.ids(forms), END] for forms in batch]),
    }


def _word_pieces(batch: Sequence[Forms], pieces: Vocabulary, tokenizer: str) -> dict[str, Ids]:
    rows, firsts = [], []
    for forms in batch:
        split = (pieces.ids(own) or [UNKNOWN] for own in word_pieces(forms, tokenizer))
        words = [[START], *split, [END]]
        rows.append([piece for word in words for piece in word])
        firsts.append(list(accumulate(map(len, words[:-1]), initial=0)))
    return {"pieces": padded(rows), "first_pieces": padded(firsts)}
