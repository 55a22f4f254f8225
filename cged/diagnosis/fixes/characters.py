"""What the character head makes of each token of a batch of sentences."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cged.diagnosis.arrays import Alphabet, Floats, code_points, lengths_of, offsets_of
from cged.diagnosis.spans.candidates import Reading
from cged.text.features import UNKNOWN, Ids, Vocabulary
from cged.text.script import HAN


class Characters:
    """The vocabulary from which the head names characters."""

    def __init__(self, tokens: Vocabulary) -> None:
        self.entries = tokens.entries
        self.is_han = np.array([bool(HAN.match(entry)) for entry in self.entries])
        self.alphabet = Alphabet(self.entries, UNKNOWN)


class Tokenwise:
    """The readings' tokens in one run, each sentence with one more for its last gap."""

    def __init__(self, readings: Sequence[Reading], characters: Characters) -> None:
        self._readings, self._characters = readings, characters
        self.lengths = lengths_of([reading.text for reading in readings])
        self.offsets = offsets_of(self.lengths + 1)
        text = "".join([f"{reading.text}\0" for reading in readings])
        self.written = characters.alphabet.ids(code_points(text))
        self.wrong = np.concatenate([r.wrong[: len(r.text) + 1] for r in readings])
        self.has_head = "characters" in readings[0].outputs
        if self.has_head:
            self._ids, self._scores = self._joined("characters"), self._joined("character_scores")

    def _joined(self, output: str) -> NDArray[Any]:
        return np.concatenate([r.outputs[output][: len(r.text) + 1] for r in self._readings])

    def score_of(self, places: Ids, ids: Ids) -> Floats:
        """The head's log probability, or its last one for a character that it does not name."""
        named = self._ids[places] == ids[:, None]
        named[:, -1] = True
        return np.asarray(self._scores[places, named.argmax(1)], np.float64)

    def others(self, least_score: float | Floats) -> Iterator[tuple[int, int, str, str, float]]:
        """For each Han character that the head would replace: row, position, both, and the score.

        The least score may be one for each token.
        """
        if not self.has_head:
            return
        is_han, entries = self._characters.is_han, self._characters.entries
        likely = np.flatnonzero(self._scores >= np.reshape(least_score, (-1, 1)))
        places, ids = likely // self._ids.shape[1], self._ids.ravel()[likely]
        kept = (ids != self.written[places]) & is_han[ids] & is_han[self.written[places]]
        rows = np.searchsorted(self.offsets, places[kept], side="right") - 1
        columns = (
            rows,
            places[kept] - self.offsets[rows],
            ids[kept],
            self._scores.flat[likely[kept]],
        )
        for row, at, index, score in zip(*(column.tolist() for column in columns), strict=True):
            reading = self._readings[row]
            if at in reading.sentence.own:
                yield row, at, reading.text[at], entries[index], score
