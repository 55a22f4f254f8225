"""What the training text says of an answer: how well it fits, and how often it was right."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pydantic import PositiveInt, TypeAdapter, ValidationError

from cged.diagnosis.folder import REPLACEMENTS, TRIGRAMS, read_arrays, read_json
from cged.errors import InputError
from cged.text.features import Forms, Ids
from cged.text.tokens import PLACEHOLDERS

CONTEXT = 2
"""Characters that an answer is read with, on each side."""
EDGE, _UNKNOWN, FIRST_LETTER = 1, 2, 3
"""Ids. 0 is no character, so that one table holds runs of one, two and three."""


def spelt(forms: Forms) -> str:
    """With one character for each placeholder."""
    return "".join("#" if form in PLACEHOLDERS else form for form in forms)


@dataclass(frozen=True)
class Trigrams:
    alphabet: str
    keys: Ids
    """Sorted. A run's ids are the digits of its key."""
    counts: NDArray[np.uint32]

    @classmethod
    def read(cls, folder: Path) -> Trigrams:
        alphabet, gaps, counts = read_arrays(folder / TRIGRAMS, "alphabet", "gaps", "counts")
        if not 0 < len(gaps) == len(counts):
            raise InputError(folder / TRIGRAMS, "is damaged")
        return cls(str(alphabet), gaps.cumsum(out=gaps), counts)

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {character: at for at, character in enumerate(self.alphabet, FIRST_LETTER)}

    @cached_property
    def _singles(self) -> NDArray[np.float64]:
        return self._count(np.arange(FIRST_LETTER + len(self.alphabet)))

    def ids(self, characters: Iterable[str]) -> list[int]:
        return [self._ids.get(character, _UNKNOWN) for character in characters]

    def around(self, before: str, after: str) -> list[int]:
        """The ids of the characters that an answer between these two is read with."""
        left, right = self.ids(before[-CONTEXT:]), self.ids(after[:CONTEXT])
        return [*[EDGE] * (CONTEXT - len(left)), *left, *right, *[EDGE] * (CONTEXT - len(right))]

    def fluency(self, around: Ids, answers: Ids) -> NDArray[np.float64]:
        """For each row, the log probability of the answer, padded with 0, and of what follows."""
        rows, lengths = np.arange(len(answers)), (answers > 0).sum(1)
        runs = np.hstack([around[:, :CONTEXT], answers, 0 * around[:, CONTEXT:]])
        for step in range(CONTEXT, 2 * CONTEXT):
            runs[rows, lengths + step] = around[:, step]
        rows, places = np.nonzero(runs[:, CONTEXT:])
        first, second, third = (runs[rows, places + step] for step in range(3))
        base, singles = len(self._singles), self._singles
        pair = first * base + second
        chance = (singles[third] + 0.5) / singles.sum()
        chance = _smoothed(self._count(second * base + third), singles[second], chance)
        chance = _smoothed(self._count(pair * base + third), self._count(pair), chance)
        return np.bincount(rows, np.log(chance), len(answers)).astype(np.float64)

    def _count(self, keys: Ids) -> NDArray[np.float64]:
        # In order, the searches stay in the cache.
        distinct, places = np.unique(keys, return_inverse=True)
        at = np.searchsorted(self.keys, distinct).clip(max=len(self.keys) - 1)
        counts: NDArray[np.float64] = np.where(self.keys[at] == distinct, self.counts[at], 0.0)
        return counts[places]


def _smoothed(
    count: NDArray[np.float64], history: NDArray[np.float64], fallback: NDArray[np.float64]
) -> NDArray[np.float64]:
    # Witten and Bell's rule, with Heaps's law in place of counting a history's distinct sequels.
    novel = 3 + history**0.75
    return (count + novel * fallback) / (history + novel)


@dataclass(frozen=True)
class Counts:
    trigrams: Trigrams
    replacements: Mapping[str, Mapping[str, int]]
    """For what a learner wrote, how often each answer replaced it."""

    @classmethod
    def read(cls, folder: Path) -> Counts:
        adapter, path = TypeAdapter(dict[str, dict[str, PositiveInt]]), folder / REPLACEMENTS
        try:
            return cls(Trigrams.read(folder), adapter.validate_python(read_json(path)))
        except ValidationError as error:
            raise InputError(path, "is damaged") from error
