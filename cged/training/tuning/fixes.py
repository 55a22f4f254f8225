"""Learning which fixes to show and which are sure, by the steps that diagnosis takes."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import accumulate

import numpy as np

from cged.annotation import Document, corrected
from cged.datasets.align import align_document
from cged.diagnosis.fixes.advice import Advice, Setting
from cged.diagnosis.fixes.choosing import Mark, Wanted, contenders, decide, is_helpful, standing
from cged.diagnosis.fixes.evidence import evidence
from cged.diagnosis.fixes.fix import Fix
from cged.diagnosis.fixes.knowledge import Knowledge
from cged.diagnosis.fixes.leads import all_leads
from cged.diagnosis.fixes.proposing import propose
from cged.diagnosis.fixes.weighing import assign
from cged.diagnosis.folder import WEIGHER, OperatingPoint
from cged.scoring.counts import Counts, ratio
from cged.scoring.edits.scores import score_edits
from cged.scoring.helping import helps, helps_alone
from cged.text.script import is_traditional
from cged.text.sentences import sentences
from cged.training.parts import Draft
from cged.training.preset import ExportSettings
from cged.training.tuning.thresholds import Offered, best_thresholds
from cged.training.tuning.weigher import FOLDS, fit_weigher

_ALIGNED_WEIGHT = 0.3
"""Spans from alignment count for less than the annotators'."""
_FIRST_SET_WEIGHT = 3.0
"""It is the one that is like what users write."""


@dataclass
class Unit:
    """A development text, with whichever of its spans and corrections are known."""

    document: Document
    fold: int
    span_weight: float
    help_weight: float = 1.0
    fixes: list[list[Fix]] = field(default_factory=list)
    """For each sentence."""

    @cached_property
    def traditional(self) -> bool:
        return is_traditional(self.document.text or "")

    @cached_property
    def contending(self) -> list[list[Mark]]:
        """For each sentence, once its fixes are weighed."""
        return [contenders(fixes) for fixes in self.fixes]

    @property
    def is_correct(self) -> bool:
        return self.document.checked and not (self.document.mistakes or self.document.corrections)

    @property
    def shows_what_helps(self) -> bool:
        return self.is_correct or bool(self.document.corrections)

    def setting(self, fix: Fix) -> Setting:
        return Setting(fix.reading.sentence, self.document.text or "", self.traditional)

    def is_exact(self, fix: Fix) -> bool:
        span = (*fix.place, fix.span.type)
        return any(span == (m.start, m.end, m.type) for m in self.document.mistakes)

    def is_helped_by(self, fix: Fix, test: Callable[..., bool] = helps) -> bool:
        text = self.document.text or ""
        answer = self.document.corrections and self.setting(fix).suggestion(fix.span, fix)
        start, end = fix.place
        return isinstance(answer, str) and test(
            text, text[:start] + answer + text[end:], self.document.corrections
        )


def tune_fixes(
    draft: Draft, annotated: Sequence[Document], sets: Mapping[str, Sequence[Document]]
) -> None:
    """Thresholds are chosen on chances from weighers that have not seen those sentences."""
    exam = [Unit(document, _fold(document), 1.0) for document in annotated if document.checked]
    aside = [Unit(document, _fold(document), 1.0) for document in draft.held_aside]
    pairs = [(list(_as_written(found)), list(_as_corrected(found))) for found in sets.values()]
    units = [*exam, *aside, *(unit for pair in pairs for part in pair for unit in part)]
    (written, right), settings = pairs[0], draft.preset.export
    for unit in (*written, *right):
        unit.help_weight = _FIRST_SET_WEIGHT
    _weigh(draft, units)

    point = OperatingPoint(
        helpful_threshold=settings.least_help_shown,
        miswriting_threshold=settings.least_miswriting_shown,
        correcting_threshold=_correcting_threshold(written),
    )
    judged = [*exam, *(unit for unit in written if unit.span_weight)]
    offered = [
        Offered(at, fix.span, standing(fix, point), unit.is_exact(fix), is_helpful(fix, point))
        for at, unit in enumerate(judged)
        for fix in _best_fixes(unit)
    ]
    correct = [at < len(exam) and unit.is_correct for at, unit in enumerate(judged)]
    gold = sum(len(unit.document.mistakes) for unit in judged)
    chosen = best_thresholds(offered, correct, gold, settings).point
    point = point.model_copy(update=chosen.model_dump(exclude_unset=True))
    point = _with_sure_threshold(point, written, right, settings)
    draft.config = draft.config.model_copy(update={"operating_point": point})
    draft.scores |= {"development": _position(exam, point), "sure": _sure(written, right, point)}


def _fold(document: Document) -> int:
    return zlib.crc32((document.text or "").encode()) % FOLDS


def _as_written(documents: Sequence[Document]) -> Iterator[Unit]:
    for document in documents:
        aligned = align_document(document)
        spans = replace(document, mistakes=aligned.mistakes) if aligned else document
        yield Unit(spans, _fold(document), _ALIGNED_WEIGHT * bool(aligned))


def _as_corrected(documents: Sequence[Document]) -> Iterator[Unit]:
    for document in (d for d in documents if d.corrections):
        yield Unit(Document(document.id, document.corrections[0]), _fold(document), _ALIGNED_WEIGHT)


def _weigh(draft: Draft, units: Sequence[Unit]) -> None:
    knows = Knowledge.read(draft.folder, draft.config, draft.vocabularies)
    cut = [list(sentences(unit.document.text or "", draft.preset.text)) for unit in units]
    readings = draft.runner.read([sentence for each in cut for sentence in each])
    proposed = propose(all_leads(readings, knows), knows, draft.config.answer_bonuses)
    for unit, each, end in zip(units, cut, accumulate(map(len, cut)), strict=True):
        unit.fixes = proposed[end - len(each) : end]
    rows = [(unit, fix) for unit in units for fixes in unit.fixes for fix in fixes]
    labels = [(unit.is_exact(fix), unit.is_helped_by(fix, helps_alone)) for unit, fix in rows]
    weights = [
        (unit.span_weight, unit.help_weight * (fix.suggests and unit.shows_what_helps))
        for unit, fix in rows
    ]
    weigher, chances = fit_weigher(
        *evidence(proposed, knows),
        np.array(labels, np.float32),
        np.array(weights, np.float32),
        np.array([unit.fold for unit, _ in rows]),
    )
    np.savez_compressed(draft.folder / WEIGHER, **asdict(weigher))
    assign(proposed, chances)


def _best_fixes(unit: Unit) -> list[Fix]:
    return [mark.best for marks in unit.contending for mark in marks]


def _with_sure_threshold(
    point: OperatingPoint, written: Sequence[Unit], right: Sequence[Unit], limits: ExportSettings
) -> OperatingPoint:
    """The lowest at which enough sure fixes help, and few corrected sentences get one."""
    for percent in range(30, 101):
        point = point.model_copy(update={"sure_threshold": percent / 100})
        found = _sure(written, right, point)
        helpful = found["helping"] >= limits.sure_share * found["marks"]
        if helpful and found["false_alarms"] <= limits.most_sure_alarms:
            break
    return point


def _correcting_threshold(units: Sequence[Unit]) -> float:
    """The one that gives the best F0.5 of edits."""
    gold = [unit.document for unit in units]
    offered = [
        [
            (mark.best.helps or 0.0, unit.setting(mark.best).mistake(Advice.of(mark)))
            for marks in unit.contending
            for mark in marks
        ]
        for unit in units
    ]

    def merit(threshold: float) -> float:
        kept = ([mistake for chance, mistake in marks if chance >= threshold] for marks in offered)
        return score_edits(gold, [*map(corrected, (d.text or "" for d in gold), kept)]).edits.f05

    return max((step / 50 for step in range(8, 40)), key=merit)


def _shown(unit: Unit, point: OperatingPoint, *, sure: bool = False) -> list[Fix]:
    marks = (mark for each in unit.contending for mark in decide(each, point, Wanted()))
    return [mark.best for mark in marks if mark.sure or not sure]


def _position(units: Sequence[Unit], point: OperatingPoint) -> dict[str, float]:
    exact = [unit.is_exact(fix) for unit in units for fix in _shown(unit, point)]
    gold = sum(len({(m.start, m.end, m.type) for m in u.document.mistakes}) for u in units)
    alarms = [bool(_shown(unit, point)) for unit in units if unit.is_correct]
    f1, fpr = Counts(sum(exact), len(exact), gold).f1, ratio(sum(alarms), len(alarms))
    return {"position_f1": round(f1, 4), "fpr": round(fpr, 4)}


def _sure(
    written: Sequence[Unit], right: Sequence[Unit], point: OperatingPoint
) -> dict[str, float]:
    helped = [unit.is_helped_by(f) for unit in written for f in _shown(unit, point, sure=True)]
    alarms = [bool(_shown(unit, point, sure=True)) for unit in right]
    return {
        "marks": len(helped),
        "helping": sum(helped),
        "false_alarms": round(ratio(sum(alarms), len(alarms)), 4),
    }
