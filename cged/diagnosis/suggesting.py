"""What to write in place of a mistake."""

from __future__ import annotations

import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cged.annotation import Label
from cged.diagnosis.candidates import Candidate
from cged.diagnosis.folder import ANSWER_TABLE, READINGS, AnswerBonuses, read_json
from cged.errors import InputError
from cged.text.features import RESERVED, Vocabulary
from cged.text.script import HAN, to_traditional
from cged.text.sentences import Sentence

MOST, LONGEST = 3, 4
_MARGIN = 3.0
"""A runner-up twenty times less likely than the best is only noise to a teacher."""
_SHORTLIST = 20
_QUERIES_AT_ONCE = 128
_CONTEXT = 3

Shortlist = Sequence[tuple[str, float]]


def read_answer_table(folder: Path) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """A vector and a bias for each answer."""
    try:
        with np.load(folder / ANSWER_TABLE, allow_pickle=False) as arrays:
            return arrays["table"] * arrays["scale"][:, None], arrays["bias"]
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise InputError(folder / ANSWER_TABLE, "is missing or damaged") from error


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
        self._by_sound: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for index, answer in enumerate(self._entries):
            for sound in self._sounds(answer):
                self._by_sound[sound].append(index)

    @classmethod
    def read(cls, folder: Path, vocabulary: Vocabulary) -> Answers:
        readings = read_json(folder / READINGS)
        if not all(isinstance(characters, str) for characters in readings.values()):
            raise InputError(folder / READINGS, "is damaged")
        return cls(vocabulary, *read_answer_table(folder), readings)

    def sound_the_same(self, written: str, answer: str) -> bool:
        """Whether they differ only by characters of the same syllable, whatever the tone."""
        return len(written) == len(answer) and all(
            a == b or not self._readings.get(a, set()).isdisjoint(self._readings.get(b, ()))
            for a, b in zip(written, answer, strict=True)
        )

    def shortlists(
        self, queries: Sequence[NDArray[np.float32]], written: Sequence[str]
    ) -> Iterator[Shortlist]:
        """The likeliest answers, and those that sound like what was written, however rare."""
        count = min(_SHORTLIST, len(self._entries))
        for start in range(0, len(queries), _QUERIES_AT_ONCE):
            batch = np.stack(queries[start : start + _QUERIES_AT_ONCE])
            scores = batch @ self._table.T + self._bias
            for position, row in enumerate(scores, start):
                best = np.argpartition(row, -count)[-count:].tolist() if count else []
                alike = (self._by_sound.get(sound, ()) for sound in self._sounds(written[position]))
                yield [(self._entries[i], float(row[i])) for i in sorted(set(best).union(*alike))]

    def _sounds(self, word: str) -> Iterator[tuple[str, ...]]:
        if 0 < len(word) <= LONGEST:
            yield from product(*(self._readings.get(character, ()) for character in word))

    def ranked(self, written: str, shortlist: Shortlist, bonuses: AnswerBonuses) -> list[str]:
        for_sound = bonuses.same_sound + bonuses.same_sound_word * (len(written) > 1)

        def score(option: tuple[str, float]) -> float:
            answer, base = option
            return (
                base
                + for_sound * self.sound_the_same(written, answer)
                + bonuses.shared_character * any(character in answer for character in written)
            )

        options = sorted(((score(o), o[0]) for o in shortlist if o[0] != written), reverse=True)
        return [answer for value, answer in options[:MOST] if value >= options[0][0] - _MARGIN]


class Flag(NamedTuple):
    text: str
    traditional: bool
    sentence: Sentence
    candidate: Candidate

    @property
    def written(self) -> str:
        return "".join(self.sentence.tokens.forms[self.candidate.first : self.candidate.end])


class Advice(NamedTuple):
    suggestions: tuple[str, ...] = ()
    label: Label | None = None


class Suggester:
    def __init__(self, answers: Answers | None, bonuses: AnswerBonuses) -> None:
        self._answers, self._bonuses = answers, bonuses

    def advise(self, flags: Sequence[Flag]) -> Iterator[Advice]:
        queries = [flag.candidate.query for flag in flags if flag.candidate.query is not None]
        written = [flag.written for flag in flags if flag.candidate.query is not None]
        shortlists = self._answers.shortlists(queries, written) if self._answers else iter(())
        for flag in flags:
            if flag.candidate.type == "R":
                yield Advice(("",))
            elif flag.candidate.pivot is not None:
                yield _swapped(flag, flag.candidate.pivot)
            elif self._answers and flag.candidate.query is not None:
                yield self._answered(flag, self._answers, next(shortlists))
            else:
                yield Advice()

    def _answered(self, flag: Flag, answers: Answers, shortlist: Shortlist) -> Advice:
        first, end = flag.candidate.first, flag.candidate.end
        written = flag.written
        best = answers.ranked(written, shortlist, self._bonuses)
        miswritten = bool(best) and answers.sound_the_same(written, best[0])
        if flag.traditional:
            as_given = _as_given(flag, range(first, end))
            best = [a for a in (_in_traditional(answer, flag) for answer in best) if a != as_given]
        return Advice(tuple(dict.fromkeys(best)), "wrong-character" if miswritten else None)


def _as_given(flag: Flag, positions: Iterable[int]) -> str:
    tokens = flag.sentence.tokens
    return "".join(flag.text[tokens.starts[at] : tokens.ends[at]] for at in positions)


def _swapped(flag: Flag, pivot: int) -> Advice:
    first, end = flag.candidate.first, flag.candidate.end
    swapped = _as_given(flag, [*range(pivot, end), *range(first, pivot)])
    return Advice(() if swapped == _as_given(flag, range(first, end)) else (swapped,))


def _in_traditional(answer: str, flag: Flag) -> str:
    """Converted between its neighbours, which decide between forms such as 發 and 髮."""
    forms, first, end = flag.sentence.tokens.forms, flag.candidate.first, flag.candidate.end
    before, after = (
        "".join(forms[max(first - _CONTEXT, 0) : first]),
        "".join(forms[end:][:_CONTEXT]),
    )
    return to_traditional(before + answer + after)[len(before) : len(before) + len(answer)]


def can_be_suggested(answer: str) -> bool:
    return 0 < len(answer) <= LONGEST and all(HAN.match(c) or c in "，。、；：？！" for c in answer)
