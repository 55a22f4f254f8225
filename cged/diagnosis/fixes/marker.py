"""The steps from readings to marks, with what a model folder knows. Tuning runs them too."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from cged.diagnosis.fixes.choosing import Mark, Wanted, choose
from cged.diagnosis.fixes.fix import Fix
from cged.diagnosis.fixes.knowledge import Knowledge
from cged.diagnosis.fixes.leads import Leads, all_leads, strong_leads
from cged.diagnosis.fixes.proposing import propose, tagged_fixes
from cged.diagnosis.fixes.weighing import Weigher
from cged.diagnosis.folder import ModelConfig
from cged.diagnosis.spans.candidates import Reading
from cged.diagnosis.suggestions.answers import Answers
from cged.text.batching import in_portions
from cged.text.features import Vocabularies

_ALLOWANCE = 0.7
"""A fix may seem less likely to help when it is weighed without the weaker ones."""
_LEADS_AT_ONCE = 1024
"""Nonsense has several at each character, and the fixes for a whole window would fill memory."""


class Marker:
    def __init__(self, folder: Path, config: ModelConfig, vocabularies: Vocabularies) -> None:
        self._point, self._bonuses = config.operating_point, config.answer_bonuses
        self._weighing, self._answers = None, None
        if self._point.sure_threshold is None:
            self._answers = Answers.read(folder, vocabularies, config)
        else:
            self._weighing = Knowledge.read(folder, config, vocabularies), Weigher.read(folder)

    def marks(self, readings: Sequence[Reading], wanted: Wanted) -> list[list[Mark]]:
        """For each sentence."""
        if self._weighing:
            clean = self._clean(readings, *self._weighing) if wanted == Wanted() else set()
            leads = all_leads([r for r in readings if r not in clean], self._weighing[0])
            proposed = self._weighed(leads, *self._weighing)
        else:
            proposed = zip(readings, self._calibrated(readings, wanted.min_confidence), strict=True)
        marks = {r: choose(fixes, self._point, wanted) for r, fixes in proposed if fixes}
        return [marks.get(reading, []) for reading in readings]

    def _weighed(
        self, leads: Sequence[Leads], knows: Knowledge, weigher: Weigher
    ) -> Iterator[tuple[Reading, list[Fix]]]:
        for portion in in_portions(leads, lambda s: len(s.spans) + len(s.rivals), _LEADS_AT_ONCE):
            proposed = propose(portion, knows, self._bonuses)
            weigher.weigh(proposed, knows)
            yield from zip((each.reading for each in portion), proposed, strict=True)

    def _clean(
        self, readings: Sequence[Reading], knows: Knowledge, weigher: Weigher
    ) -> set[Reading]:
        """Those that would get no mark at the usual settings.

        A sentence under its threshold gets only a fix that is likely to help. Its few strong leads
        tell whether it has one, and most do not.
        """
        under = [r for r in readings if r.probability < self._point.sentence_threshold]
        if (least := self._point.helpful_threshold) is None:
            return set(under)
        weighed = self._weighed(strong_leads(under, knows, least), knows, weigher)
        return {
            reading
            for reading, fixes in weighed
            if all((fix.helps or 0.0) < _ALLOWANCE * least for fix in fixes)
        }

    def _calibrated(self, readings: Sequence[Reading], least: float | None) -> list[list[Fix]]:
        """Without a weigher the span alone decides, so only those to be shown need answers."""
        point, answers = self._point, self._answers
        shown = [Leads(r, [c for c in r.apart() if c.is_shown(point, least)]) for r in readings]
        proposed = tagged_fixes(shown, answers, self._bonuses)
        for fix in chain.from_iterable(proposed):
            fix.confidence = fix.span.confidence(point)
            if answers and fix.answer:
                fix.likeness = answers.likeness.between(fix.written, fix.answer)
        return proposed
