"""The network's edits: answers for the tagger's spans, and the character head's own."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, repeat
from pathlib import Path

import numpy as np

from cged.diagnosis.edit import Edit
from cged.diagnosis.lexicon import Lexicon
from cged.diagnosis.lexicon.words import Words
from cged.diagnosis.model_folder.config import ModelConfig
from cged.diagnosis.proposers.tagger.answers import Answers, Question
from cged.diagnosis.proposers.tagger.candidates import Candidate, Prediction, answer_query
from cged.diagnosis.proposers.tagger.characters import Characters, Tokenwise
from cged.diagnosis.proposers.tagger.features import ANSWER, SPAN, TAGGED, add_features
from cged.text.features import Vocabularies

_LEAST_PIVOT_SHARE = 0.05


class Tagger:
    """Its edits count offsets in `Prediction.text`, so they hold wherever the sentence stands."""

    def __init__(
        self,
        config: ModelConfig,
        characters: Characters,
        answers: Answers | None,
        words: Words | None,
    ) -> None:
        """With `words` it proposes freely, for a reranker. Without, no spans that clash."""
        self._bonuses, self.characters = config.answer_bonuses, characters
        self.answers, self.words, self._search = answers, words, config.search

    @classmethod
    def read(
        cls, folder: Path, config: ModelConfig, vocabularies: Vocabularies, *, freely: bool
    ) -> Tagger:
        answers, words = Answers.read(folder, vocabularies, config), freely and Words.read(folder)
        return cls(config, Characters(vocabularies["tokens"]), answers, words or None)

    @property
    def lexicon(self) -> Lexicon:
        if not (self.answers and self.answers.counts and self.words):
            raise ValueError("a reranker needs answers, counts and words")
        return Lexicon(self.answers.confusions, self.answers.counts, self.words)

    def doubts(self, predictions: Sequence[Prediction]) -> list[float]:
        """For each sentence, the highest probability of a span or of a wrong character."""
        tokens = Tokenwise(predictions, self.characters)
        characters = np.maximum.reduceat(tokens.doubts(), tokens.offsets).tolist()
        spans = [p.candidates[0].probability if p.candidates else 0.0 for p in predictions]
        return list(map(max, characters, spans))

    def propose(self, predictions: Sequence[Prediction]) -> list[list[Edit]]:
        """For each sentence. The edits of one span stand together, the likeliest first."""
        spans = [p.candidates if self.words else p.apart() for p in predictions]
        ranked = self._ranked_answers(predictions, spans)
        proposed = [
            [edit for span in each for edit in self._edits(prediction, span, ranked)]
            for prediction, each in zip(predictions, spans, strict=True)
        ]
        if not (self.words and self.answers and predictions):
            return proposed
        tokens = Tokenwise(predictions, self.characters)
        least, if_alike = self._search.least_character, self._search.least_alike_character
        for row, at, written, right, score in tokens.others(min(least, if_alike)):
            if score >= least or self.answers.confusions.between(written, right):
                span = Candidate(at, at + 1, "S", 0.0)
                proposed[row].append(self._edit(predictions[row], span, right, 0.0))
        proposed = [_merged(edits) for edits in _widened(proposed, self.words)]
        add_features(predictions, proposed, tokens)
        return proposed

    def _ranked_answers(
        self, predictions: Sequence[Prediction], spans: Sequence[Sequence[Candidate]]
    ) -> Iterator[dict[str, float]]:
        if not self.answers:
            return repeat({})
        questions = [
            Question.about(
                p.sentence.tokens.forms,
                first,
                end,
                answer_query(p.outputs["answer_states"], first, end),
            )
            for p, each in zip(predictions, spans, strict=True)
            for first, end, kind, _ in each
            if kind in "SM"
        ]
        shortlists = self.answers.shortlists(questions, self._search.answers)
        return chain.from_iterable(each.best(self._bonuses) for each in shortlists)

    def _edits(
        self, prediction: Prediction, span: Candidate, ranked: Iterator[dict[str, float]]
    ) -> list[Edit]:
        if span.type in "SM":
            least = self._search.least_runner_up / span.probability if self.words else 0.0
            listed = enumerate(next(ranked).items())
            answers = {
                answer: share for rank, (answer, share) in listed if share >= least or not rank
            }
        else:
            answers = {"": 1.0} if span.type == "R" else _swaps(prediction, span, bool(self.words))
        found = [self._edit(prediction, span, *answer) for answer in answers.items()]
        return found or [self._edit(prediction, span, None, 1.0)]

    def _edit(
        self, prediction: Prediction, span: Candidate, answer: str | None, share: float
    ) -> Edit:
        start, end = prediction.bounds[span.first], prediction.bounds[span.end]
        edit = Edit(prediction.text, start, end, span.type, answer, "tagger", chance=None)
        edit.confidence, edit.sentence_probability = span.probability, prediction.probability
        edit.features = {SPAN: span.probability, ANSWER: share, TAGGED: span.probability > 0}
        edit.features["size"] = span.log_size
        confusions = self.answers.confusions if self.answers and span.type == "S" else None
        if confusions and confusions.between(edit.removed, edit.added):
            edit.label = "wrong-character"
        return edit


def _swaps(prediction: Prediction, span: Candidate, with_runner_up: bool) -> dict[str, float]:
    if span.type != "W" or "pivots" not in prediction.outputs:
        return {}
    scores = prediction.outputs["pivots"][span.first : span.end].tolist()
    best, *others = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
    odds = [math.exp(score - scores[best]) for score in scores]
    total, text = sum(odds), prediction.text
    likely = [at for at in others[:with_runner_up] if odds[at] / total >= _LEAST_PIVOT_SHARE]
    start, *pivots, end = prediction.bounds[span.first : span.end + 1]
    # The span's own first token stands for "no swap corrects it".
    return {
        text[pivots[at - 1] : end] + text[start : pivots[at - 1]]: odds[at] / total
        for at in (best, *likely)
        if at
    }


def _widened(proposed: Sequence[Sequence[Edit]], words: Words) -> list[list[Edit]]:
    """A wrong character's mark covers its word, as the shared task's do."""
    narrow = [e for e in chain(*proposed) if e.label or not e.features[TAGGED]]
    firsts = words.around([(edit.applied(), edit.at) for edit in narrow])
    lasts = words.around([(edit.applied(), edit.until - 1) for edit in narrow])
    wide = {}
    for edit, (start, _), (_, end) in zip(narrow, firsts, lasts, strict=True):
        if start < edit.start or end > edit.end:
            start, end = min(start, edit.start), max(end, edit.end)
            wide[edit] = replace(edit, start=start, end=end, replacement=edit.applied(start, end))
    return [[wide.get(edit, edit) for edit in edits] for edits in proposed]


def _merged(proposed: Sequence[Edit]) -> list[Edit]:
    edits: dict[tuple[object, ...], Edit] = {}
    for edit in proposed:
        own = edit.features
        if not (own[TAGGED] or edit.label) and edit.end - edit.start > 1:
            # One character of another word is half a fix.
            continue
        same = edits.setdefault((edit.start, edit.end, edit.type, edit.replacement), edit)
        if same is not edit and own[TAGGED]:
            kept = same.features
            # The tagger divided its belief between the character and the word.
            belief = kept[SPAN] * kept[ANSWER] + own[SPAN] * own[ANSWER]
            kept[SPAN] = min(kept[SPAN] + own[SPAN], 1.0)
            kept[ANSWER] = min(belief / kept[SPAN], 1.0)
    return list(edits.values())
