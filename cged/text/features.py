"""Turning tokens into the arrays that a network takes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int64]
Forms = Sequence[str]

PADDING, UNKNOWN, START, END = range(4)
RESERVED = ("<pad>", "<unk>", "<s>", "</s>")


class Vocabulary:
    """Entries in the order of their ids. The reserved ones come first."""

    def __init__(self, entries: Iterable[str]) -> None:
        self.entries = list(dict.fromkeys([*RESERVED, *entries]))
        self._ids = {entry: index for index, entry in enumerate(self.entries)}

    def __len__(self) -> int:
        return len(self.entries)

    def ids(self, entries: Iterable[str]) -> list[int]:
        return [self._ids.get(entry, UNKNOWN) for entry in entries]


Vocabularies = Mapping[str, Vocabulary]


def _bigrams(forms: Forms) -> list[str]:
    return [first + second for first, second in pairwise([*forms, RESERVED[END]])]


FEATURES: dict[str, Callable[[Forms], Forms]] = {
    "tokens": lambda forms: forms,
    "bigrams": _bigrams,
}
"""Each input that an encoder may ask for: what to look up at each token."""


def padded(rows: Sequence[Sequence[int]], filler: int = PADDING) -> Ids:
    array = np.full((len(rows), max(map(len, rows))), filler, dtype=np.int64)
    for target, row in zip(array, rows, strict=True):
        target[: len(row)] = row
    return array


def encode(batch: Sequence[Forms], vocabularies: Vocabularies) -> dict[str, Ids]:
    """A [batch, tokens + 2] array for each feature that has a vocabulary, and the lengths."""
    arrays = {
        name: padded([[START, *vocabularies[name].ids(feature(forms)), END] for forms in batch])
        for name, feature in FEATURES.items()
        if name in vocabularies
    }
    return {**arrays, "lengths": np.array([len(forms) + 2 for forms in batch], dtype=np.int64)}
