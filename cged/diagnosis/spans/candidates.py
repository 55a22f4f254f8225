"""From a network's scores to the spans that might be mistakes, and the choice among them."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from cged.annotation import MistakeType
from cged.diagnosis.folder import Decoder, OperatingPoint
from cged.diagnosis.spans.crf import Crf
from cged.text.features import Vocabulary
from cged.text.sentences import Sentence
from cged.text.tokens import PLACEHOLDERS

Outputs = Mapping[str, NDArray[np.float32]]

PROBABILITY_FLOOR = 0.02
"""Spans less likely than this are never offered, at any confidence."""


class Candidate(NamedTuple):
    first: int
    end: int
    """Token positions; equal for a missing word."""
    type: MistakeType
    probability: float
    sentence_probability: float
    query: NDArray[np.float32] | None = None
    """For S and M, what to compare the answers with."""
    pivot: int | None = None
    """For W, the token that should come first, if a swap of two parts mends it."""

    @property
    def evidence(self) -> tuple[float, ...]:
        size = math.log(max(self.end - self.first, 1))
        return 1.0, _logit(self.probability), _logit(self.sentence_probability), size

    def confidence(self, point: OperatingPoint) -> float:
        weights = point.calibration.get(self.type)
        if weights is None:
            return self.probability
        return _sigmoid(sum(w * x for w, x in zip(weights, self.evidence, strict=True)))

    def is_flagged(self, point: OperatingPoint, min_confidence: float | None = None) -> bool:
        """Lowering `min_confidence` only ever adds flags."""
        least = min_confidence or 0.0
        if min_confidence is None or min_confidence >= min(point.thresholds.values(), default=0.0):
            if self.sentence_probability < point.sentence_threshold:
                return False
            # A type that the development set never showed gets the strictest threshold.
            strictest = max(point.thresholds.values(), default=0.5)
            least = max(least, point.thresholds.get(self.type, strictest))
        return self.confidence(point) >= least


def _logit(probability: float) -> float:
    bounded = min(max(probability, 1e-3), 1 - 1e-3)
    return math.log(bounded / (1 - bounded))


def _sigmoid(score: float) -> float:
    return 0.5 + 0.5 * math.tanh(score / 2)


class CandidateFinder:
    def __init__(self, labels: Sequence[str], decoder: Decoder, known: Vocabulary) -> None:
        self._known = known
        self._types = [cast(MistakeType, label[2:]) for label in labels]
        self._crf = Crf(labels, decoder.start, decoder.transitions, decoder.end)
        self._best_path_only = decoder.choice == "best-path"
        self._spans_vote = decoder.spans_vote

    def find(self, batch: Sequence[Sentence], outputs: Outputs) -> list[list[Candidate]]:
        """For each sentence, its likeliest spans that do not overlap."""
        scores, lengths = outputs["emissions"], np.array([len(s.tokens) + 1 for s in batch])
        if self._best_path_only:
            spans = self._crf.on_best_path(self._crf.spans(scores, lengths, 1e-4), scores, lengths)
        else:
            spans = self._crf.spans(scores, lengths, PROBABILITY_FLOOR)
        order = np.argsort(-spans.probabilities, kind="stable")
        found: list[list[Candidate]] = [[] for _ in batch]
        for row, first, last, tag, probability in zip(
            *(array[order].tolist() for array in spans), strict=True
        ):
            kind = self._types[tag]
            end = first if kind == "M" else last + 1
            sentence = batch[row]
            if first not in sentence.own or end > len(sentence.tokens):
                continue
            if any(first <= max(c.end - 1, c.first) and c.first <= last for c in found[row]):
                continue
            if kind == "R" and any(_is_twin(sentence, first, end, c) for c in found[row]):
                continue
            # A title or a greeting has no subject by nature.
            if kind == "M" and first == 0 and not sentence.has_stop:
                continue
            if kind in "RS" and all(map(self._is_opaque, sentence.tokens.forms[first:end])):
                continue
            found[row].append(Candidate(first, end, kind, probability, 1.0))
        return [
            _completed(candidates, self._any_mistake(candidates, outputs, row), outputs, row)
            for row, candidates in enumerate(found)
        ]

    def _any_mistake(self, candidates: list[Candidate], outputs: Outputs, row: int) -> float:
        if "sentence" not in outputs:
            return 1 - math.prod(1 - candidate.probability for candidate in candidates)
        score = float(outputs["sentence"][row])
        if self._spans_vote and candidates:
            score = (score + _logit(candidates[0].probability)) / 2
        return _sigmoid(score)

    def _is_opaque(self, form: str) -> bool:
        """The model sees only a placeholder for a number, a foreign word or a rare character."""
        return form in PLACEHOLDERS or (len(form) == 1 and form not in self._known)


def _is_twin(sentence: Sentence, first: int, end: int, other: Candidate) -> bool:
    """Either copy of a doubled word may go, but not both."""
    forms = sentence.tokens.forms
    beside = other.type == "R" and (other.end == first or other.first == end)
    return beside and forms[first:end] == forms[other.first : other.end]


def _completed(
    candidates: list[Candidate], any_mistake: float, outputs: Outputs, row: int
) -> list[Candidate]:
    """Add what the other heads say, where the model has them."""
    completed = []
    for first, end, kind, probability, *_ in sorted(candidates):
        query = pivot = None
        if kind in "SM" and "answer_states" in outputs:
            query = answer_query(outputs["answer_states"][row], first, end)
        elif kind == "W" and "pivots" in outputs:
            # The span's own first token stands for "no swap mends it".
            best = int(outputs["pivots"][row, first:end].argmax())
            pivot = first + best if best else None
        completed.append(Candidate(first, end, kind, probability, any_mistake, query, pivot))
    return completed


def answer_query(states: NDArray[np.float32], first: int, end: int) -> NDArray[np.float32]:
    """Each position has three vectors: as a span's first token, as its last, and as a gap."""
    return np.array(states[first, 2] if first == end else states[first, 0] + states[end - 1, 1])
