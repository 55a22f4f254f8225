"""The steps from predictions to marks, with what a model folder knows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress
from pathlib import Path

from cged.annotation import Mistake
from cged.diagnosis.arrays import Columns, Table
from cged.diagnosis.edit import Edit
from cged.diagnosis.model_folder.config import ModelConfig
from cged.diagnosis.model_folder.versions import read_reranker
from cged.diagnosis.proposers import Proposer, proposers_for
from cged.diagnosis.proposers.rewrites import Comparison
from cged.diagnosis.proposers.tagger.candidates import Prediction
from cged.diagnosis.proposers.tagger.proposing import Tagger
from cged.diagnosis.proposers.tagger.second_pass import Predict, second_pass
from cged.diagnosis.reranking.reranker import Reranker, calibrate
from cged.diagnosis.selecting import Wanted, select, shortlist
from cged.errors import InputError
from cged.grammar.acceptable import is_acceptable
from cged.grammar.explaining import with_points
from cged.text.batching import in_portions
from cged.text.features import Vocabularies

_SPANS_AT_ONCE = 1024
"""Nonsense has several at each character, and the edits for a whole window would fill memory."""


class Pipeline:
    def __init__(self, folder: Path, config: ModelConfig, vocabularies: Vocabularies) -> None:
        self._point, self._chinese = config.operating_point, config.text.language == "zh"
        reranks = self._point.sure_threshold is not None
        self._tagger = Tagger.read(folder, config, vocabularies, freely=reranks)
        self._proposers, self._reranker = proposers_for(config), None
        if reranks:
            try:
                self._reranker = Reranker(read_reranker(folder, config), self._tagger.lexicon)
            except (KeyError, ValueError) as error:
                raise InputError(folder, "has a damaged reranker") from error

    def edits(
        self, predictions: Sequence[Prediction], wanted: Wanted, predict: Predict
    ) -> list[list[Edit]]:
        """For each sentence, the tagger's reranked edits that can bear on its marks."""
        doubted = predictions
        if (
            self._point.least_doubt
            and predictions
            and wanted == Wanted(every_edit=wanted.every_edit)
        ):
            doubted = list(compress(predictions, self._are_doubted(predictions)))
        found = {}
        for portion in in_portions(doubted, lambda p: len(p.candidates) + 1, _SPANS_AT_ONCE):
            proposed = self._tagger.propose(portion)
            self._rerank(portion, proposed, predict)
            for prediction, edits in zip(portion, proposed, strict=True):
                kept = edits if wanted.every_edit else shortlist(edits, self._point, wanted)
                found[prediction] = kept
                for edit in kept:
                    edit.features.clear()
        return [found.get(prediction, []) for prediction in predictions]

    def _are_doubted(self, predictions: Sequence[Prediction]) -> Iterator[bool]:
        point = self._point
        for prediction, doubt in zip(predictions, self._tagger.doubts(predictions), strict=True):
            yield prediction.probability >= point.sentence_threshold or doubt >= point.least_doubt

    def _rerank(
        self, predictions: Sequence[Prediction], proposed: Sequence[list[Edit]], predict: Predict
    ) -> None:
        edits = list(chain.from_iterable(proposed))
        owners = [p for p, own in zip(predictions, proposed, strict=True) for _ in own]

        def again(chosen: list[int]) -> tuple[Columns, Table]:
            own, before = [edits[at] for at in chosen], [owners[at] for at in chosen]
            return second_pass(own, before, predict, self._tagger.characters)

        if not self._reranker:
            for edit in edits:
                calibrate(edit, self._point.calibration)
        elif edits:
            self._reranker.rerank(edits, again)

    def marks(self, text: str, tagged: Iterable[Edit], wanted: Wanted) -> list[Mistake]:
        """`tagged` are the tagger's edits, placed in the text."""
        if not self._chinese:
            return select(tagged, self._point, wanted)
        marks = select(with_other_edits(text, tagged, self._proposers), self._point, wanted)
        return list(with_points(text, marks))

    def compare(
        self, text: str, tagged: Iterable[Edit], rewrite: str, wanted: Wanted
    ) -> Comparison:
        ours = with_other_edits(text, tagged, self._proposers)
        return Comparison(text, ours, rewrite, self._point, wanted)


def with_other_edits(
    text: str, tagged: Iterable[Edit], proposers: Iterable[Proposer]
) -> list[Edit]:
    """And without those of the tagger's that would change what is known to be good Chinese."""
    fit = (e for e in tagged if not is_acceptable(text, e.start, e.end, e.replacement or ""))
    return [*chain.from_iterable(propose(text) for propose in proposers), *fit]
