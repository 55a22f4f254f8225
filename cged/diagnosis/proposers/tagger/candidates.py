"""From a network's scores to the spans that might be mistakes."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from cged.annotation import MistakeType
from cged.diagnosis.arrays import logit, sigmoid
from cged.diagnosis.lexicon.counts import spelt
from cged.diagnosis.model_folder.config import Decoder, Search
from cged.diagnosis.proposers.tagger.crf import Crf
from cged.text.features import Forms, Vocabulary
from cged.text.sentences import Sentence
from cged.text.tokens import PLACEHOLDERS

Outputs = Mapping[str, NDArray[np.float32]]


class Candidate(NamedTuple):
    first: int
    end: int
    """Token positions; equal for a missing word."""
    type: MistakeType
    probability: float

    @property
    def log_size(self) -> float:
        return math.log(max(self.end - self.first, 1))


@dataclass(slots=True, eq=False)
class Prediction:
    """What the network makes of one sentence."""

    sentence: Sentence
    candidates: list[Candidate]
    """The likeliest first. They may overlap."""
    probability: float
    """That it holds any mistake."""
    wrong: NDArray[np.float64]
    """For each token, and the gap after the last, the probability of any tag but O."""
    outputs: Outputs
    """This sentence's row of each head's output."""
    text: str = field(init=False)
    bounds: Sequence[int] = field(init=False)

    def __post_init__(self) -> None:
        self.text = spelt(self.sentence.tokens.forms)
        self.bounds = bounds_of(self.sentence.tokens.forms, self.text)

    def apart(self) -> list[Candidate]:
        """The likeliest candidates that do not clash, in the order of the sentence."""
        return _apart(self.candidates, self.sentence.tokens.forms)


def bounds_of(forms: Forms, text: str) -> Sequence[int]:
    """Where each token starts in the sentence's text, and where the last one ends."""
    if len(text) == len(forms):
        return range(len(text) + 1)
    return list(accumulate((len(spelt([form])) for form in forms), initial=0))


def _apart(candidates: Sequence[Candidate], forms: Forms) -> list[Candidate]:
    kept: list[Candidate] = []
    for candidate in candidates:
        if not any(_clash(candidate, other, forms) for other in kept):
            kept.append(candidate)
    return sorted(kept)


def _clash(one: Candidate, other: Candidate, forms: Forms) -> bool:
    """Whether they want the same token, or would delete both copies of a doubled word."""
    if one.first < max(other.end, other.first + 1) and other.first < max(one.end, one.first + 1):
        return True
    beside = one.type == other.type == "R" and (other.end == one.first or other.first == one.end)
    return beside and forms[one.first : one.end] == forms[other.first : other.end]


class CandidateFinder:
    def __init__(
        self, labels: Sequence[str], decoder: Decoder, known: Vocabulary, search: Search
    ) -> None:
        self._known, self._least_span = known, search.least_span
        self._types = [cast(MistakeType, label[2:]) for label in labels]
        self._crf = Crf(labels, decoder.start, decoder.transitions, decoder.end)
        self._best_path_only = decoder.choice == "best-path"
        self._spans_vote = decoder.spans_vote

    def find(self, batch: Sequence[Sentence], outputs: Outputs) -> list[Prediction]:
        scores, lengths = outputs["emissions"], np.array([len(s.tokens) + 1 for s in batch])
        posterior = self._crf.posterior(scores, lengths)
        if self._best_path_only:
            spans = self._crf.on_best_path(self._crf.spans(posterior, 1e-4), scores, lengths)
        else:
            spans = self._crf.spans(posterior, self._least_span)
        order = np.argsort(-spans.probabilities, kind="stable")
        found: list[list[Candidate]] = [[] for _ in batch]
        for row, first, last, tag, probability in zip(
            *(array[order].tolist() for array in spans), strict=True
        ):
            kind = self._types[tag]
            end = first if kind == "M" else last + 1
            if self._can_be_marked(first, end, kind, batch[row]):
                found[row].append(Candidate(first, end, kind, probability))
        predictions = []
        for row, wrong in enumerate(1 - posterior.marginals[..., 0]):
            own = {name: rows[row] for name, rows in outputs.items()}
            chance = self._any_mistake(found[row], batch[row], own)
            predictions.append(Prediction(batch[row], found[row], chance, wrong, own))
        return predictions

    def _can_be_marked(self, first: int, end: int, kind: MistakeType, sentence: Sentence) -> bool:
        forms = sentence.tokens.forms
        if first not in sentence.own or end > len(forms):
            return False
        if kind == "M":
            # A title or a greeting has no subject by nature.
            return first > 0 or sentence.has_stop
        if kind not in "RS" or not self._is_opaque(forms[first]):
            return True
        return not all(map(self._is_opaque, forms[first:end]))

    def _any_mistake(self, spans: list[Candidate], sentence: Sentence, outputs: Outputs) -> float:
        if "sentence" not in outputs:
            apart = _apart(spans, sentence.tokens.forms)
            return 1 - math.prod(1 - candidate.probability for candidate in apart)
        score = float(outputs["sentence"])
        if self._spans_vote and spans:
            score = (score + logit(spans[0].probability)) / 2
        return sigmoid(score)

    def _is_opaque(self, form: str) -> bool:
        """The model sees only a placeholder for a number, a foreign word or a rare character."""
        return form in PLACEHOLDERS or (len(form) == 1 and form not in self._known)


def answer_query(states: NDArray[np.float32], first: int, end: int) -> NDArray[np.float32]:
    """`states` are [positions, 3, size]: as a span's first token, as its last, and as a gap."""
    return np.asarray(states[first, 2] if first == end else states[first, 0] + states[end - 1, 1])
