"""The steps from readings to marks, with what a model folder knows. Tuning runs them too."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from cged.diagnosis.fixes.choosing import Mark, Wanted, choose
from cged.diagnosis.fixes.evidence import Knowledge
from cged.diagnosis.fixes.fix import Fix
from cged.diagnosis.fixes.proposing import Proposer
from cged.diagnosis.fixes.weighing import Weigher
from cged.diagnosis.folder import ModelConfig
from cged.diagnosis.spans.candidates import Reading
from cged.diagnosis.suggestions.answers import Answers
from cged.diagnosis.suggestions.words import Words
from cged.errors import InputError
from cged.text.features import Vocabularies


def read_knowledge(folder: Path, config: ModelConfig, vocabularies: Vocabularies) -> Knowledge:
    answers = Answers.read(folder, vocabularies, config)
    if not answers or not answers.counts:
        raise InputError(folder, "weighs its fixes but has no answers, so it is damaged")
    return Knowledge(vocabularies["tokens"], answers, answers.counts, Words.read(folder))


class Marker:
    def __init__(self, folder: Path, config: ModelConfig, vocabularies: Vocabularies) -> None:
        self._point, self._weighing = config.operating_point, None
        if self._point.sure_threshold is None:
            self._answers, words = Answers.read(folder, vocabularies, config), None
        else:
            knows = read_knowledge(folder, config, vocabularies)
            self._weighing = Weigher.read(folder), knows
            self._answers, words = knows.answers, knows.words
        self._proposer = Proposer(
            vocabularies["tokens"], self._answers, config.answer_bonuses, words
        )

    def marks(self, readings: Sequence[Reading], wanted: Wanted) -> list[list[Mark]]:
        """For each sentence."""
        if self._weighing:
            weigher, knows = self._weighing
            proposed = self._proposer.propose(readings)
            weigher.weigh(proposed, knows)
        else:
            proposed = self._calibrated(readings, wanted.min_confidence)
        return [choose(fixes, self._point, wanted) for fixes in proposed]

    def _calibrated(self, readings: Sequence[Reading], least: float | None) -> list[list[Fix]]:
        """Without a weigher the span alone decides, so only those to be shown need answers."""
        point = self._point
        proposed = self._proposer.propose(
            [
                r.with_candidates([c for c in r.apart() if c.is_shown(point, least)])
                for r in readings
            ]
        )
        for fix in (fix for fixes in proposed for fix in fixes):
            fix.confidence = fix.span.confidence(point)
            if self._answers and fix.answer:
                fix.miswritten = self._answers.is_miswriting(fix.written, fix.answer)
        return proposed
