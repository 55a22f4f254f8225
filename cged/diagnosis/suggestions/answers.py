"""The words that a model can suggest, and the evidence that ranks them for a span."""

from __future__ import annotations

import math
import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from cged.diagnosis.folder import (
    ANSWER_TABLE,
    READINGS,
    AnswerBonuses,
    ModelConfig,
    read_arrays,
    read_json,
)
from cged.diagnosis.suggestions.counts import CONTEXT, Counts, spelt
from cged.errors import InputError
from cged.text.features import RESERVED, Forms, Ids, Vocabularies, Vocabulary
from cged.text.likeness import blurred, look_alikes
from cged.text.script import HAN

MOST, LONGEST = 3, 4
_MARGIN = math.exp(-4)
"""A runner-up fifty times less likely than the best is only noise to a teacher."""
_SHORTLIST = 40
_QUESTIONS_AT_ONCE = 128
_BLAS_SETTING = threading.Lock()


class Question(NamedTuple):
    """A span that needs an answer, with the network's vector for it."""

    query: NDArray[np.float32]
    before: str
    written: str
    after: str

    @classmethod
    def about(cls, forms: Forms, first: int, end: int, query: NDArray[np.float32]) -> Question:
        before, after = forms[max(first - CONTEXT, 0) : first], forms[end : end + CONTEXT]
        return cls(query, spelt(before), "".join(forms[first:end]), spelt(after))


class Shortlist(NamedTuple):
    answers: list[str]
    evidence: NDArray[np.float64]
    """A row for each answer, and a column for each field of `AnswerBonuses`."""

    def best(self, bonuses: AnswerBonuses) -> dict[str, float]:
        """The likeliest answers in order, each with its probability among them all."""
        scores = (self.evidence * [weight for _, weight in bonuses]).sum(1)
        shares = np.exp(scores - scores.max(initial=-np.inf))
        order, total = np.argsort(-scores, kind="stable")[:MOST], float(shares.sum())
        return {
            self.answers[at]: float(shares[at]) / total for at in order if shares[at] >= _MARGIN
        }


def read_answer_table(folder: Path) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """A vector and a bias for each answer."""
    table, scale, bias = read_arrays(folder / ANSWER_TABLE, "table", "scale", "bias")
    return table * scale[:, None], bias


class Answers:
    def __init__(
        self,
        vocabulary: Vocabulary,
        table: NDArray[np.float32],
        bias: NDArray[np.float32],
        readings: Mapping[str, Sequence[str]],
        counts: Counts | None = None,
    ) -> None:
        self._entries = vocabulary.entries[len(RESERVED) :]
        self._indices = {answer: index for index, answer in enumerate(self._entries)}
        self._codes = _code_points(self._entries, LONGEST)
        self._table, self._bias = table[len(RESERVED) :], bias[len(RESERVED) :]
        self._libraries = ThreadpoolController()
        self._readings: dict[str, set[str]] = defaultdict(set)
        for reading, characters in readings.items():
            for character in characters:
                self._readings[character].add(reading)
        self._blurred = {c: set(map(blurred, sounds)) for c, sounds in self._readings.items()}
        self.counts = counts
        self._by_sound: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for index, answer in enumerate(self._entries):
            for sound in self._sounds(answer):
                self._by_sound[sound].append(index)
        self._replacements = counts.replacements if counts else {}
        self._trigrams = counts.trigrams if counts else None
        self._spellings = np.zeros_like(self._codes)
        if counts:
            self._spellings[self._codes > 0] = counts.trigrams.ids("".join(self._entries))

    @classmethod
    def read(cls, folder: Path, vocabularies: Vocabularies, config: ModelConfig) -> Answers | None:
        if not (vocabulary := vocabularies.get("answers")):
            return None
        readings = read_json(folder / READINGS)
        if not all(isinstance(characters, str) for characters in readings.values()):
            raise InputError(folder / READINGS, "is damaged")
        counts = Counts.read(folder) if config.format_version > 1 else None
        return cls(vocabulary, *read_answer_table(folder), readings, counts)

    def sound_the_same(self, written: str, answer: str) -> bool:
        """Whether they differ only by characters of the same syllable, whatever the tone."""
        return _differ_only_by(self._readings, written, answer)

    def sound_alike(self, written: str, answer: str) -> bool:
        return _differ_only_by(self._blurred, written, answer)

    def look_alike(self, written: str, answer: str) -> bool:
        shapes = look_alikes()
        return len(written) == len(answer) and all(
            a == b or a in shapes.get(b, "") or b in shapes.get(a, "")
            for a, b in zip(written, answer, strict=True)
        )

    def is_miswriting(self, written: str, answer: str) -> bool:
        """Whether the writer likely meant the answer, and took a wrong character for it."""
        alike = self.sound_alike(written, answer) or self.look_alike(written, answer)
        return alike and written != answer

    def _sounds(self, word: str) -> Iterator[tuple[str, ...]]:
        if 0 < len(word) <= LONGEST:
            yield from product(*(self._readings.get(character, ()) for character in word))

    def shortlists(self, questions: Sequence[Question]) -> Iterator[Shortlist]:
        """The likeliest answers, homophones of what was written, and what has replaced it."""
        for start in range(0, len(questions), _QUESTIONS_AT_ONCE):
            yield from self._shortlists(questions[start : start + _QUESTIONS_AT_ONCE])

    def _shortlists(self, questions: Sequence[Question]) -> Iterator[Shortlist]:
        queries = np.stack([question.query for question in questions])
        # numpy's own threads would go on spinning afterwards, on the cores that run the network.
        with _BLAS_SETTING, self._libraries.limit(limits=1, user_api="blas"):
            scores = queries @ self._table.T + self._bias
        listed, alike = np.zeros((2, *scores.shape), dtype=bool)
        replaced = np.zeros_like(scores)
        count = min(_SHORTLIST, len(self._entries))
        for row, (_, _, written, _) in enumerate(questions):
            if count:
                listed[row, np.argpartition(scores[row], -count)[-count:]] = True
            for sound in self._sounds(written):
                alike[row, self._by_sound.get(sound, [])] = True
            for answer, times in self._replacements.get(written, {}).items():
                if answer in self._indices:
                    replaced[row, self._indices[answer]] = times
        listed |= alike | (replaced > 0)
        for row, question in enumerate(questions):
            if question.written in self._indices:
                listed[row, self._indices[question.written]] = False

        rows, columns = np.nonzero(listed)
        written_codes = _code_points([q.written for q in questions], 2 * LONGEST)[rows]
        codes, same_sound = self._codes[columns], alike[rows, columns]
        length, written_length = (codes > 0).sum(1), (written_codes > 0).sum(1)
        shared = (codes[..., None] == written_codes[:, None]) & (codes[..., None] > 0)
        evidence = {
            "network": scores[rows, columns],
            "same_sound": same_sound,
            "same_sound_word": same_sound & (length > 1),
            "shared_character": shared.any((1, 2)),
            "same_length": length == written_length,
            "length": length,
            "past_replacements": np.log1p(replaced[rows, columns]),
            "fluency": self._fluency(questions, rows, columns),
        }
        table = np.stack([evidence[name] for name in AnswerBonuses.model_fields], 1, dtype=float)
        cuts = np.searchsorted(rows, np.arange(1, len(questions)))
        for indices, part in zip(np.split(columns, cuts), np.split(table, cuts), strict=True):
            yield Shortlist([self._entries[index] for index in indices.tolist()], part)

    def _fluency(
        self, questions: Sequence[Question], rows: Ids, columns: Ids
    ) -> NDArray[np.float64]:
        if self._trigrams is None:
            return np.zeros(len(rows))
        around = np.array([self._trigrams.around(q.before, q.after) for q in questions])
        return self._trigrams.fluency(around[rows], self._spellings[columns])


def _differ_only_by(sounds: Mapping[str, set[str]], written: str, answer: str) -> bool:
    return len(written) == len(answer) and all(
        a == b or (a in sounds and not sounds[a].isdisjoint(sounds.get(b, ())))
        for a, b in zip(written, answer, strict=True)
    )


def _code_points(words: Sequence[str], width: int) -> Ids:
    """[words, width], cut short or padded with 0."""
    return np.array(words, dtype=f"U{width}").view(np.uint32).reshape(-1, width).astype(np.int64)


def can_be_suggested(answer: str) -> bool:
    return 0 < len(answer) <= LONGEST and all(HAN.match(c) or c in "，。、；：？！" for c in answer)
