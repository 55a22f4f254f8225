"""A model's word list: where a word begins and ends, and how well a stretch divides into words."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from cged.diagnosis.folder import WORDS, read_arrays
from cged.errors import InputError

LONGEST_WORD = 4
_STRAY_COST = 16.0


class Words:
    def __init__(self, costs: Mapping[str, float]) -> None:
        """A word's cost is minus its log probability."""
        self._costs = costs

    @classmethod
    def read(cls, folder: Path) -> Words:
        text, costs = read_arrays(folder / WORDS, "words", "costs")
        try:
            return cls(dict(zip(text.tobytes().decode().split(), costs.tolist(), strict=True)))
        except ValueError as error:
            raise InputError(folder / WORDS, "is damaged") from error

    def __contains__(self, word: str) -> bool:
        return word in self._costs

    def divide(self, text: str) -> tuple[float, list[int]]:
        """The least cost of the text as words, and for each end the start of its last word."""
        costs, totals, starts = self._costs, [0.0], [0]
        for end in range(1, len(text) + 1):
            best, best_start = totals[-1] + costs.get(text[end - 1], _STRAY_COST), end - 1
            for start in range(max(end - LONGEST_WORD, 0), end - 1):
                if (cost := costs.get(text[start:end])) and totals[start] + cost < best:
                    best, best_start = totals[start] + cost, start
            totals.append(best)
            starts.append(best_start)
        return totals[-1], starts

    def around(self, text: str, at: int) -> tuple[int, int]:
        """The start and end of the word that holds this position."""
        offset = max(at - LONGEST_WORD, 0)
        starts = self.divide(text[offset : at + LONGEST_WORD + 1])[1]
        end = len(starts) - 1
        while starts[end] + offset > at:
            end = starts[end]
        return starts[end] + offset, end + offset
