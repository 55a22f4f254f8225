"""The words that a model can suggest, and the features that rank them for a span."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cged.diagnosis.arrays import (
    Flags,
    Floats,
    Table,
    code_point_rows,
    highest,
    leaders,
    lengths_of,
    matmul,
)
from cged.diagnosis.lexicon.confusions import Confusions
from cged.diagnosis.lexicon.counts import CONTEXT, Counts, spelt
from cged.diagnosis.model_folder.config import AnswerBonuses, ModelConfig
from cged.diagnosis.model_folder.files import ANSWER_TABLE, read_arrays
from cged.diagnosis.selecting import MOST_SUGGESTIONS
from cged.text.features import RESERVED, Forms, Ids, Vocabularies, Vocabulary
from cged.text.script import HAN

LONGEST = 4
_MARGIN = math.exp(-4)
"""A runner-up fifty times less likely than the best is only noise to a teacher."""
_QUESTIONS_AT_ONCE = 128
_GROUPS = 512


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


class Shortlists(NamedTuple):
    """The answers that are considered for several questions, with a row for each."""

    questions: int
    owners: Ids
    """Which question it is for. They are in order."""
    answers: NDArray[np.object_]
    features: Floats
    """A column for each field of `AnswerBonuses`."""

    def best(self, bonuses: AnswerBonuses) -> list[dict[str, float]]:
        """For each question the likeliest answers in order, with their probabilities."""
        owners = self.owners
        scores = np.einsum("ab,b->a", self.features, [weight for _, weight in bonuses])
        shares = np.exp(scores - highest(owners, scores, self.questions)[owners])
        (near,) = np.nonzero(shares >= _MARGIN)
        kept = near[leaders(owners[near], scores[near], MOST_SUGGESTIONS)]
        shares = shares[kept] / np.bincount(owners, shares)[owners[kept]]
        best: list[dict[str, float]] = [{} for _ in range(self.questions)]
        for owner, answer, share in zip(
            owners[kept].tolist(), self.answers[kept], shares.tolist(), strict=True
        ):
            best[owner][answer] = share
        return best

    def singly(self) -> Iterator[Shortlists]:
        for start, end in pairwise(np.searchsorted(self.owners, range(self.questions + 1))):
            part = slice(start, end)
            yield Shortlists(1, 0 * self.owners[part], self.answers[part], self.features[part])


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
        confusions: Confusions,
        counts: Counts | None = None,
    ) -> None:
        entries = vocabulary.entries[len(RESERVED) :]
        self._entries = np.array(entries, dtype=object)
        self._indices = {answer: index for index, answer in enumerate(entries)}
        self._codes = code_point_rows(entries, LONGEST)
        self._lengths = (self._codes > 0).sum(1)
        self._table, self._bias = table[len(RESERVED) :].T.copy(), bias[len(RESERVED) :]
        self.confusions, self.counts = confusions, counts
        self._by_sound: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for index, answer in enumerate(entries):
            for sound in self._sounds(answer):
                self._by_sound[sound].append(index)
        self._replacements = counts.replacements if counts else {}
        self._spellings = counts.trigrams.spellings(entries, LONGEST) if counts else None

    @classmethod
    def read(cls, folder: Path, vocabularies: Vocabularies, config: ModelConfig) -> Answers | None:
        if not (vocabulary := vocabularies.get("answers")):
            return None
        counts = Counts.read(folder) if config.counted else None
        return cls(vocabulary, *read_answer_table(folder), Confusions.read(folder), counts)

    def _sounds(self, word: str) -> Iterator[tuple[str, ...]]:
        return self.confusions.sounds(word) if 0 < len(word) <= LONGEST else iter(())

    def shortlists(self, questions: Sequence[Question], most: int) -> Iterator[Shortlists]:
        """The `most` likeliest answers, homophones of what was written, and what has replaced it.

        They come for a few questions at a time, so that their arrays stay small.
        """
        for start in range(0, len(questions), _QUESTIONS_AT_ONCE):
            yield self._shortlists(questions[start : start + _QUESTIONS_AT_ONCE], most)

    def _shortlists(self, questions: Sequence[Question], most: int) -> Shortlists:
        queries, befores, written, afters = zip(*questions, strict=True)
        scores = matmul(np.array(queries), self._table)
        scores += self._bias
        # A cell is a place in the flattened scores.
        width, indices = len(self._entries), self._indices
        homophones = [[self._by_sound.get(s, ()) for s in self._sounds(word)] for word in written]
        alike = _cells([list(chain(*each)) for each in homophones], width)
        pasts = [
            {indices[a]: n for a, n in self._replacements.get(word, {}).items() if a in indices}
            for word in written
        ]
        replaced = _cells([list(past) for past in pasts], width)
        listed = np.zeros(scores.size, bool)
        listed[alike] = True
        sounds_the_same = listed.copy()
        listed[replaced] = listed[_likeliest(scores, most)] = True
        listed[_cells([[indices[word]] if word in indices else [] for word in written], width)] = 0
        cells = np.flatnonzero(listed)
        rows, columns = np.divmod(cells, max(width, 1))

        times, kept = np.zeros(len(cells)), listed[replaced]
        every = np.array([n for past in pasts for n in past.values()])
        times[np.searchsorted(cells, replaced[kept])] = every[kept]
        length, same_sound = self._lengths[columns], sounds_the_same[cells]
        features = {
            "network": scores.ravel()[cells],
            "same_sound": same_sound,
            "same_sound_word": same_sound & (length > 1),
            "shared_character": self._share_a_character(written, rows, columns),
            "same_length": length == lengths_of(written)[rows],
            "length": length,
            "past_replacements": np.log1p(times),
            "fluency": self._fluency(befores, afters, rows, columns),
        }
        table = np.array([features[name] for name in AnswerBonuses.model_fields], float).T
        return Shortlists(len(questions), rows, self._entries[columns], table)

    def _share_a_character(self, written: Sequence[str], rows: Ids, columns: Ids) -> Flags:
        codes = self._codes.take(columns, 0).T.copy()
        same = np.zeros(codes.shape, bool)
        longest = min(max(map(len, written)), 2 * LONGEST)
        for character in code_point_rows(written, max(longest, 1)).T:
            same |= codes == character[rows]
        return np.asarray((same & (codes > 0)).any(0))

    def _fluency(
        self, befores: Sequence[str], afters: Sequence[str], rows: Ids, columns: Ids
    ) -> Floats:
        if self.counts is None or self._spellings is None:
            return np.zeros(len(rows))
        around = self.counts.trigrams.around(befores, afters)
        return self.counts.trigrams.fluency(around.take(rows, 0), self._spellings.take(columns, 0))


def _cells(columns: Sequence[Sequence[int]], width: int) -> Ids:
    """From the columns of each row."""
    rows = np.repeat(np.arange(len(columns)), lengths_of(columns))
    return rows * width + np.fromiter(chain.from_iterable(columns), np.int64, len(rows))


def _likeliest(scores: Table, most: int) -> Ids:
    """The cells of each row's highest scores."""
    rows, width = scores.shape
    if width <= most:
        return np.arange(scores.size)
    # The best of each group are few enough to sort, and give a bound that rules out nearly all.
    groups = min(width, max(_GROUPS, most))
    tops = scores[:, : width - width % groups].reshape(rows, -1, groups).max(1)
    cells = np.flatnonzero(scores >= np.sort(tops)[:, -most, None])
    return cells[leaders(cells // width, scores.ravel()[cells], most)]


def can_be_suggested(answer: str) -> bool:
    return 0 < len(answer) <= LONGEST and all(HAN.match(c) or c in "，。、；：？！" for c in answer)
