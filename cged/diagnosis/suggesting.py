"""What to write in place of a mistake."""

from __future__ import annotations

import zipfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cged.diagnosis.candidates import Candidate
from cged.diagnosis.folder import ANSWER_TABLE, READINGS, AnswerBonuses, read_json
from cged.errors import InputError
from cged.text.features import RESERVED, Vocabulary
from cged.text.script import HAN, to_traditional
from cged.text.sentences import Sentence

MOST = 3
_SHORTLIST = 40
_CONTEXT = 3


class Answers:
    """The words that a model can suggest, each with a vector to compare with a span's."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        table: NDArray[np.float32],
        bias: NDArray[np.float32],
        readings: Mapping[str, Sequence[str]],
    ) -> None:
        self._entries = vocabulary.entries[len(RESERVED) :]
        self._table, self._bias = table[len(RESERVED) :], bias[len(RESERVED) :]
        self._readings: dict[str, set[str]] = defaultdict(set)
        for reading, characters in readings.items():
            for character in characters:
                self._readings[character].add(reading)

    @classmethod
    def read(cls, folder: Path, vocabulary: Vocabulary) -> Answers:
        try:
            with np.load(folder / ANSWER_TABLE, allow_pickle=False) as arrays:
                table, bias = arrays["table"] * arrays["scale"][:, None], arrays["bias"]
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise InputError(folder / ANSWER_TABLE, "is missing or damaged") from error
        return cls(vocabulary, table, bias, read_json(folder / READINGS))

    def sound_the_same(self, written: str, answer: str) -> bool:
        """Whether they differ only by characters of the same syllable, whatever the tone."""
        return len(written) == len(answer) and all(
            a == b or not self._readings.get(a, set()).isdisjoint(self._readings.get(b, ()))
            for a, b in zip(written, answer, strict=True)
        )

    def shortlists(self, queries: NDArray[np.float32]) -> list[list[tuple[str, float]]]:
        if not self._entries:
            return [[] for _ in queries]
        scores = queries @ self._table.T + self._bias
        count = min(_SHORTLIST, len(self._entries))
        return [
            [(self._entries[index], float(row[index])) for index in best]
            for row, best in zip(scores, np.argpartition(scores, -count)[:, -count:], strict=True)
        ]

    def ranked(
        self, written: str, shortlist: Sequence[tuple[str, float]], bonuses: AnswerBonuses
    ) -> list[str]:
        def score(option: tuple[str, float]) -> float:
            answer, base = option
            return (
                base
                + bonuses.same_sound * self.sound_the_same(written, answer)
                + bonuses.shared_character * any(character in answer for character in written)
            )

        options = sorted(shortlist, key=score, reverse=True)
        return [answer for answer, _ in options if answer != written][:MOST]


def swapped(text: str, sentence: Sentence, candidate: Candidate, pivot: int) -> str:
    """The span with its two parts exchanged, in the writer's own characters."""
    tokens = sentence.tokens
    order = [*range(pivot, candidate.end), *range(candidate.first, pivot)]
    return "".join(text[tokens.starts[position] : tokens.ends[position]] for position in order)


def in_traditional(answer: str, sentence: Sentence, candidate: Candidate) -> str:
    """Converted between its neighbours, which decide between forms such as 發 and 髮."""
    forms = sentence.tokens.forms
    before = "".join(forms[max(candidate.first - _CONTEXT, 0) : candidate.first])
    after = "".join(forms[candidate.end : candidate.end + _CONTEXT])
    return to_traditional(before + answer + after)[len(before) : len(before) + len(answer)]


def can_be_suggested(answer: str) -> bool:
    return 0 < len(answer) <= 4 and all(HAN.match(c) or c in "，。、；：？！" for c in answer)
